#include "server/storage/candidates.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <iterator>
#include <set>
#include <unordered_map>

#include "server/names.hpp"
#include "server/wall_clock.hpp"

namespace kirkwood::server {
namespace {

using std::chrono::sys_seconds;

/// Some files' dates, for asking whether any was begun after another file ended.
class Timeline {
 public:
  void add(const CatalogEntry& file, sys_seconds now) {
    for (const bool named_times_only : {false, true}) {
      if (named_times_only && !file.has_time_in_name) continue;
      const CatalogEntry*& latest = latest_[is_dated_ahead(file, now)][named_times_only];
      if (latest == nullptr || *latest < file) latest = &file;
    }
  }

  /// Dates from either side of a clock's jump back are not compared. Nor does a file that someone
  /// has renamed, whose date may be that of a copy, count against one that a server named.
  bool goes_on_after(const CatalogEntry& tip, sys_seconds now) const {
    const CatalogEntry* latest = latest_[is_dated_ahead(tip, now)][tip.has_time_in_name];
    return latest != nullptr && tip < *latest && latest->started >= end_of(tip);
  }

 private:
  /// Ticks tell a file's length in time even after a copy has renewed its date.
  static sys_seconds end_of(const CatalogEntry& file) {
    const replays::Outline& outline = *file.outline;
    const auto ticks = static_cast<std::uint32_t>(outline.end->tick - outline.first_tick);
    return std::min(file.started + std::chrono::seconds(ticks / sim::kTicksPerSecond),
                    file.written_at());
  }

  /// By whether they are dated ahead, then by whether only names with a time count.
  std::array<std::array<const CatalogEntry*, 2>, 2> latest_{};
};

std::u32string room_key(const MatchPart& part) {
  return name_key(sim::Name::from(part.outline().label.room).view());
}

/// When each room's matches began.
std::unordered_map<std::u32string, Timeline> timelines_by_room(std::span<const StoredMatch> matches,
                                                               sys_seconds now) {
  std::unordered_map<std::u32string, Timeline> rooms;
  for (const StoredMatch& match : matches) {
    const MatchPart& earliest = *std::ranges::min_element(
        match, [](const MatchPart& a, const MatchPart& b) { return *a.file < *b.file; });
    if (earliest.outline().ending != replays::Ending::Offline) {
      rooms[room_key(earliest)].add(*earliest.file, now);
    }
  }
  return rooms;
}

/// A match's tips, oldest first, with only the oldest of those that are copies of each other.
std::vector<MatchPart> distinct_tips(const StoredMatch& match) {
  std::vector<MatchPart> tips;
  std::ranges::copy_if(match, std::back_inserter(tips), &MatchPart::is_tip);
  if (tips.size() < 2) return tips;
  std::ranges::sort(tips, [](const MatchPart& a, const MatchPart& b) { return *a.file < *b.file; });
  std::set<std::pair<std::uint32_t, std::uint64_t>> ends;
  std::vector<MatchPart> distinct;
  for (const MatchPart& tip : tips) {
    const std::optional<replays::PreviousPart>& end = tip.outline().end;
    if (!end || ends.emplace(end->part, end->hash).second) distinct.push_back(tip);
  }
  return distinct;
}

bool starts_with_bytes_of(const std::filesystem::path& whole, const std::filesystem::path& start) {
  using Bytes = std::istreambuf_iterator<char>;
  std::ifstream longer(whole, std::ios::binary);
  std::ifstream shorter(start, std::ios::binary);
  try {
    return longer && shorter &&
           std::mismatch(Bytes(shorter), Bytes(), Bytes(longer), Bytes()).first == Bytes();
  } catch (const std::ios_base::failure&) {
    return false;
  }
}

}  // namespace

std::vector<Candidate> resume_candidates(std::span<const StoredMatch> matches) {
  const sys_seconds now = wall_now();
  auto rooms = timelines_by_room(matches, now);
  std::vector<Candidate> candidates;
  for (const StoredMatch& match : matches) {
    if (std::ranges::none_of(match, &MatchPart::is_interrupted)) continue;
    const std::vector<MatchPart> tips = distinct_tips(match);
    Timeline forks;
    for (const MatchPart& tip : tips) forks.add(*tip.file, now);
    for (const MatchPart& tip : tips) {
      const Timeline& room = rooms[room_key(tip)];
      // A file that is being written has no end yet. It is listed, so that it can be named.
      const bool outdated = tip.outline().end && (forks.goes_on_after(*tip.file, now) ||
                                                  room.goes_on_after(*tip.file, now));
      if (tip.is_interrupted() && !outdated) candidates.push_back({&match, tip.file});
    }
  }
  std::ranges::sort(candidates, [&](const Candidate& a, const Candidate& b) {
    const bool a_ahead = is_dated_ahead(*a.file, now);
    return a_ahead == is_dated_ahead(*b.file, now) ? *b.file < *a.file : !a_ahead;
  });
  return candidates;
}

bool is_partial_copy(const CatalogEntry& file, std::span<const CatalogEntry* const> others,
                     const std::filesystem::path& folder) {
  return !file.outline->ending && std::ranges::any_of(others, [&](const CatalogEntry* other) {
    return other->bytes > file.bytes &&
           starts_with_bytes_of(folder / other->name, folder / file.name);
  });
}

}  // namespace kirkwood::server
