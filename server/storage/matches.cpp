#include "server/storage/matches.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "replays/links.hpp"
#include "server/wall_clock.hpp"

namespace kirkwood::server {
namespace {

using replays::Ending;
using replays::Outline;
using replays::PreviousPart;

/// A state's hash covers its tick. The part tells a file without ticks from the one before it.
std::uint64_t key_of(const Outline& outline, const PreviousPart& previous) {
  return link_key(outline, previous.hash, previous.part);
}

std::vector<StoredMatch> join_linked_files(std::span<CatalogEntry* const> files) {
  std::vector<const Outline*> outlines(files.size());
  std::ranges::transform(files, outlines.begin(),
                         [](const CatalogEntry* file) { return &*file->outline; });
  std::vector<StoredMatch> matches;
  for (const std::vector<std::size_t>& group : replays::group_by_links(outlines)) {
    StoredMatch& match = matches.emplace_back();
    for (const std::size_t i : group) match.push_back({files[i]});
  }
  return matches;
}

/// Whether `previous`, which names a missing file, could lie on the way from this one.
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
    std::optional<PreviousPart>& furthest = unbridged_gaps[link_key(match[0].outline())];
    if (!furthest || furthest->part < gap->part) furthest = gap;
  }
  const std::chrono::sys_seconds now = wall_now();
  for (StoredMatch& match : matches) {
    for (MatchPart& part : match) {
      if (is_dated_ahead(*part.file, now) &&
          leads_towards(part.outline(), unbridged_gaps[link_key(part.outline())])) {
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

}  // namespace kirkwood::server
