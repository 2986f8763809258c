#include "server/storage/matches.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "replays/file/framing.hpp"

namespace kirkwood::server {
namespace {

using replays::Ending;
using replays::Outline;
using replays::PreviousPart;

/// A 64-bit name for some numbers within one room and seed.
std::uint64_t key_of(const Outline& outline, std::uint64_t hash = 0, std::uint32_t part = 0) {
  const std::array<std::uint64_t, 4> words = {std::hash<std::string>()(outline.label.room),
                                              outline.label.seed, hash, part};
  return replays::checksum({reinterpret_cast<const std::uint8_t*>(words.data()), sizeof words});
}

/// A state's hash covers its tick. The part tells a file without ticks from the one before it.
std::uint64_t key_of(const Outline& outline, const PreviousPart& previous) {
  return key_of(outline, previous.hash, previous.part);
}

/// Union-find over the files, joined through the hashes that they name.
class Groups {
 public:
  explicit Groups(std::size_t files) : parents_(files) {
    std::iota(parents_.begin(), parents_.end(), std::size_t{0});
  }

  void join_by(std::uint64_t key, std::size_t file) {
    const std::size_t first = first_with_key_.try_emplace(key, file).first->second;
    parents_[root_of(file)] = root_of(first);
  }

  std::size_t root_of(std::size_t file) {
    while (parents_[file] != file) file = parents_[file] = parents_[parents_[file]];
    return file;
  }

 private:
  std::vector<std::size_t> parents_;
  std::unordered_map<std::uint64_t, std::size_t> first_with_key_;
};

std::vector<StoredMatch> join_linked_files(std::span<CatalogEntry* const> files) {
  Groups groups(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    const Outline& outline = *files[i]->outline;
    if (outline.end) groups.join_by(key_of(outline, outline.end->hash), i);
    if (const std::optional<PreviousPart>& previous = outline.label.previous) {
      groups.join_by(key_of(outline, previous->hash), i);
      if (previous->origin != 0) groups.join_by(key_of(outline, previous->origin), i);
    }
  }
  std::vector<StoredMatch> matches(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) matches[groups.root_of(i)].push_back({files[i]});
  std::erase_if(matches, [](const StoredMatch& match) { return match.empty(); });
  return matches;
}

/// Whether `link`, which names a missing file, could lie on the way from this one.
bool leads_towards(const Outline& outline, const std::optional<PreviousPart>& previous) {
  return previous && outline.end && previous->part >= outline.end->part &&
         previous->tick >= outline.end->tick;
}

/// Returns the furthest link that names a missing file, if there is such a gap.
std::optional<PreviousPart> mark_followed_parts(StoredMatch& match) {
  std::unordered_set<std::uint64_t> ends;
  std::unordered_set<std::uint64_t> links;
  for (const MatchPart& part : match) {
    const Outline& outline = part.outline();
    if (outline.end) ends.insert(key_of(outline, *outline.end));
    if (outline.label.previous) links.insert(key_of(outline, *outline.label.previous));
  }
  std::optional<PreviousPart> gap;
  for (const MatchPart& part : match) {
    const std::optional<PreviousPart>& previous = part.outline().label.previous;
    if (previous && !ends.contains(key_of(part.outline(), *previous))) gap = previous;
  }
  for (MatchPart& part : match) {
    const Outline& outline = part.outline();
    const bool linked = outline.end && links.contains(key_of(outline, *outline.end));
    part.is_tip = !linked && !leads_towards(outline, gap);
  }
  return gap;
}

}  // namespace

bool MatchPart::is_interrupted() const {
  return is_tip && outline().ending != Ending::Finished && outline().ending != Ending::Offline;
}

std::vector<StoredMatch> group_into_matches(std::span<CatalogEntry* const> files) {
  std::vector<CatalogEntry*> readable(files.begin(), files.end());
  std::erase_if(readable, [](auto* file) { return !file->outline || !file->outline->has_state; });
  std::vector<StoredMatch> matches = join_linked_files(readable);

  // Release 1's links don't reach across a missing part. Dates usually settle that, but a date that
  // lies ahead can't, so there the room and the seed have to do.
  std::unordered_map<std::uint64_t, std::optional<PreviousPart>> unbridged_gaps;
  for (StoredMatch& match : matches) {
    if (match.size() == 1 && !match[0].outline().label.previous) continue;
    std::ranges::sort(match, {}, [](const MatchPart& part) { return part.outline().label.part(); });
    const std::optional<PreviousPart> gap = mark_followed_parts(match);
    if (!gap || gap->part == 1 || gap->origin != 0) continue;
    std::optional<PreviousPart>& furthest = unbridged_gaps[key_of(match[0].outline())];
    if (!furthest || furthest->part < gap->part) furthest = gap;
  }
  const std::chrono::sys_seconds now = wall_clock_now();
  for (StoredMatch& match : matches) {
    for (MatchPart& part : match) {
      if (is_dated_ahead(*part.file, now) &&
          leads_towards(part.outline(), unbridged_gaps[key_of(part.outline())])) {
        part.is_tip = false;
      }
    }
  }
  return matches;
}

bool is_dated_ahead(const CatalogEntry& file, std::chrono::sys_seconds now) {
  constexpr std::chrono::seconds kClockSlack{5};
  return file.started > now + kClockSlack;
}

std::chrono::sys_seconds wall_clock_now() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

}  // namespace kirkwood::server
