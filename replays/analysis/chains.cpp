#include "replays/analysis/chains.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "replays/links.hpp"
#include "replays/reader.hpp"

namespace kirkwood::replays {
namespace {

using Place = std::tuple<std::uint32_t, sim::Tick, std::uint64_t>;

Place place_of(const std::optional<PreviousPart>& link) {
  return link ? Place(link->part, link->tick, link->hash) : Place();
}

std::optional<std::uint64_t> recorded_hash_at(const std::filesystem::path& path, sim::Tick tick) {
  sim::Result<Reader, Fault> reader = Reader::open(path);
  if (!reader) return std::nullopt;
  const Index index = reader->index();
  const KeyframePlace* start = index.keyframe_for(tick);
  if (start == nullptr) return std::nullopt;
  reader->seek(*start);
  for (auto item = reader->next(); item && *item != Reader::Item::End; item = reader->next()) {
    if (reader->seen().last_tick < tick) continue;
    const TickBatch& batch = reader->ticks();
    return *item == Reader::Item::Keyframe ? checksum(reader->keyframe().state)
                                           : batch.hashes[tick - batch.first_tick];
  }
  return std::nullopt;
}

/// An outline leaves out the end of a file that no server would resume unasked.
void find_end(Part& part) {
  if (part.outline.end) return;
  if (const auto hash = recorded_hash_at(part.path, part.last_tick))
    part.outline.end = as_previous_part(part.outline.label.previous, part.last_tick, *hash);
}

/// Each part's copies go to `chain.copies`, and the longest stays.
void keep_originals(std::vector<Part> parts, Chain& chain) {
  std::set<Place> followed;
  for (const Part& part : parts) followed.insert(place_of(part.outline.label.previous));
  // The longest of those that start alike comes first.
  const auto start_of = [](const Part& part) {
    return std::pair(place_of(part.outline.label.previous), part.outline.first_tick);
  };
  std::ranges::stable_sort(
      parts, {}, [&](const Part& part) { return std::pair(start_of(part), ~part.last_tick); });
  std::set<Place> ends;
  std::size_t longest = 0;
  for (Part& part : parts) {
    const std::optional<PreviousPart>& end = part.outline.end;
    const bool has_rival = !chain.parts.empty() && start_of(chain.parts[longest]) == start_of(part);
    const bool is_cut_short = has_rival && end && !followed.contains(place_of(end)) &&
                              recorded_hash_at(chain.parts[longest].path, end->tick) == end->hash;
    if (is_cut_short || (end && !ends.insert(place_of(end)).second)) {
      chain.copies.push_back(part.path);
      continue;
    }
    if (!has_rival) longest = chain.parts.size();
    chain.parts.push_back(std::move(part));
  }
}

std::string missing_parts(std::uint32_t first, std::uint32_t last) {
  return first >= last
             ? "part " + std::to_string(last) + " is missing"
             : "parts " + std::to_string(first) + " to " + std::to_string(last) + " are missing";
}

void find_gaps(Chain& chain) {
  std::map<Place, const Part*> by_end;
  for (const Part& part : chain.parts) {
    if (part.outline.end) by_end[place_of(part.outline.end)] = &part;
  }
  const Part* earlier = nullptr;  // The last with a lower number.
  for (std::size_t i = 0; i < chain.parts.size(); ++i) {
    const Part& part = chain.parts[i];
    if (i > 0 && chain.parts[i - 1].number() < part.number()) earlier = &chain.parts[i - 1];
    const std::optional<PreviousPart>& link = part.outline.label.previous;
    if (!link) continue;
    const std::string start = std::to_string(part.outline.first_tick);
    if (const auto before = by_end.find(place_of(link)); before != by_end.end()) {
      if (link->tick == part.outline.first_tick) continue;
      chain.gaps.push_back(
          {link->tick,
           {before->second->path, part.path},
           "nothing was recorded between ticks " + std::to_string(link->tick) + " and " + start});
    } else if (earlier == nullptr) {
      chain.gaps.push_back(
          {0, {part.path}, missing_parts(1, link->part) + ", before tick " + start, true});
    } else {
      std::string what =
          earlier->number() < link->part
              ? missing_parts(earlier->number() + 1, link->part)
              : "part " + std::to_string(link->part) + " is cut short, or of another branch";
      what += ", between ticks " + std::to_string(earlier->last_tick) + " and " + start;
      chain.gaps.push_back({earlier->last_tick, {earlier->path, part.path}, what});
    }
  }
  if (const Part& last = chain.parts.back(); last.outline.ending == Ending::Continued) {
    chain.gaps.push_back({last.last_tick,
                          {last.path},
                          missing_parts(last.number() + 1, last.number() + 1) + ", after tick " +
                              std::to_string(last.last_tick),
                          true});
  }
}

void find_forks(Chain& chain) {
  std::map<Place, std::vector<std::filesystem::path>> followers;
  for (const Part& part : chain.parts)
    followers[place_of(part.outline.label.previous)].push_back(part.path);
  for (auto& [place, paths] : followers) {
    if (paths.size() < 2) continue;
    const sim::Tick tick = std::get<1>(place);
    const std::string message =
        "it goes on in " + std::to_string(paths.size()) + " ways from tick " + std::to_string(tick);
    chain.forks.push_back({tick, std::move(paths), message});
  }
}

}  // namespace

sim::Result<Part, Fault> read_part(const std::filesystem::path& path) {
  sim::Result<Reader, Fault> reader = Reader::open(path);
  if (!reader) return reader.error();
  sim::Result<Outline, Fault> outline = read_outline(path);
  if (!outline) return outline.error();
  const sim::Rules& rules = reader->header().rules;
  return Part{path, std::move(*outline), reader->index().last_tick, rules.mode,
              rules.levels.front().name};
}

std::vector<std::string> describe_flaws(const Chain& chain) {
  std::vector<std::string> lines;
  for (const auto& [kind, flaws] : {std::pair("a gap", &chain.gaps), {"a fork", &chain.forks}}) {
    for (const Flaw& flaw : *flaws) {
      std::string line = std::string(kind) + ": " + flaw.message + "; see ";
      for (const std::filesystem::path& path : flaw.paths)
        line += (&path == flaw.paths.data() ? "" : " and ") + path.string();
      lines.push_back(std::move(line));
    }
  }
  return lines;
}

std::vector<Chain> find_chains(std::vector<Part> parts) {
  std::set<std::uint64_t> named;
  for (const Part& part : parts) {
    if (const auto& link = part.outline.label.previous)
      named.insert(link_key(part.outline, link->tick, link->part));
  }
  std::vector<const Outline*> outlines;
  for (Part& part : parts) {
    if (part.outline.label.previous ||
        named.contains(link_key(part.outline, part.last_tick, part.number())))
      find_end(part);
    outlines.push_back(&part.outline);
  }
  std::vector<Chain> chains;
  for (const std::vector<std::size_t>& group : group_by_links(outlines)) {
    std::vector<Part> members;
    members.reserve(group.size());
    for (const std::size_t i : group) members.push_back(std::move(parts[i]));
    Chain& chain = chains.emplace_back();
    keep_originals(std::move(members), chain);
    find_gaps(chain);
    find_forks(chain);
  }
  std::ranges::sort(
      chains, [](const Chain& a, const Chain& b) { return a.parts[0].path < b.parts[0].path; });
  return chains;
}

}  // namespace kirkwood::replays
