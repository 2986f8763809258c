#include "server/web/published_replays.hpp"

#include <algorithm>
#include <set>

#include "replays/analysis/names.hpp"
#include "replays/file/lookalikes.hpp"
#include "replays/links.hpp"
#include "replays/results/excerpt.hpp"
#include "server/wall_clock.hpp"
#include "sim/base/text.hpp"

namespace kirkwood::server {
namespace {

namespace fs = std::filesystem;

/// A longer match is published in several pieces, each as long as this allows.
constexpr std::uint64_t kMaxJoinedBytes = replays::kMaxExcerptBytes / 2;

const replays::Outline& outline_in(const CatalogEntry* entry) {
  return entry->outline.value();
}

}  // namespace

bool PublishedReplays::may_show(const std::string& name, const replays::Outline& outline) const {
  return sim::is_plain_text(name) &&
         (audience_ == Audience::Operator || outline.label.privacy.is_public());
}

// Takes out the parts that a later one stands for, and notes which those are.
void PublishedReplays::join_parts(std::vector<CatalogEntry*>& entries) {
  std::map<std::uint64_t, const CatalogEntry*> by_end;
  std::vector<const CatalogEntry*> later_parts;
  for (const CatalogEntry* entry : entries) {
    const replays::Outline& outline = outline_in(entry);
    if (outline.end) by_end[link_key(outline, outline.end->hash, outline.end->part)] = entry;
    if (outline.ending && outline.label.previous) later_parts.push_back(entry);
  }
  const auto part_before = [&](const CatalogEntry* entry) -> const CatalogEntry* {
    const replays::Outline& outline = outline_in(entry);
    const std::optional<replays::PreviousPart>& link = outline.label.previous;
    if (!link || link->tick != outline.first_tick) return nullptr;
    const auto found = by_end.find(link_key(outline, link->hash, link->part));
    const bool is_earlier =
        found != by_end.end() && outline_in(found->second).label.part() < outline.label.part();
    return is_earlier ? found->second : nullptr;
  };

  std::ranges::sort(later_parts, std::greater(),
                    [](const CatalogEntry* entry) { return outline_in(entry).label.part(); });
  std::set<const CatalogEntry*> joined;
  for (const CatalogEntry* last : later_parts) {
    if (joined.contains(last)) continue;
    const auto parts = std::make_shared<Parts>(Parts{last->name});
    std::uint64_t bytes = last->bytes;
    for (const CatalogEntry* part = part_before(last);
         part != nullptr && (bytes += part->bytes) <= kMaxJoinedBytes; part = part_before(part)) {
      parts->push_back(part->name);
      joined.insert(part);
    }
    std::ranges::reverse(*parts);
    for (const std::string& name : *parts) matches_[name] = parts;
  }
  std::erase_if(entries, [&](const CatalogEntry* entry) { return joined.contains(entry); });
}

void PublishedReplays::refresh(protocol::Time now) {
  if (now < next_look_) return;
  catalog_.list({});  // What cannot be listed is not published.
  catalog_.inspect({});
  std::vector<CatalogEntry*> entries = catalog_.entries();
  std::erase_if(entries, [&](const CatalogEntry* entry) {
    return entry->is_link || !entry->outline || !may_show(entry->name, *entry->outline);
  });
  // A listing takes time for each file, which this keeps to a small share of a core.
  constexpr std::size_t kFilesPerSecond = 25'000;
  next_look_ =
      now + std::chrono::seconds(std::clamp<std::size_t>(entries.size() / kFilesPerSecond, 1, 4));
  matches_.clear();
  const std::vector<CatalogEntry*> all = entries;
  if (audience_ == Audience::Everyone) join_parts(entries);
  std::map<std::string_view, const CatalogEntry*> parts_by_name;
  for (const CatalogEntry* entry : all) {
    if (matches_.contains(entry->name)) parts_by_name[entry->name] = entry;
  }

  std::erase_if(entries, [](const CatalogEntry* entry) { return !outline_in(entry).ending; });
  std::ranges::sort(entries, [](const CatalogEntry* a, const CatalogEntry* b) { return *b < *a; });
  replays_.clear();
  for (const CatalogEntry* entry : entries) {
    PublishedReplay& replay = replays_.emplace_back(
        PublishedReplay{entry->name, sim::to_plain_text(outline_in(entry).label.room),
                        entry->started, entry->bytes});
    const auto match = matches_.find(entry->name);
    if (match == matches_.end()) continue;
    replay.started = parts_by_name.at(match->second->front())->started;
    replay.bytes = 0;
    for (const std::string& name : *match->second) replay.bytes += parts_by_name.at(name)->bytes;
  }
}

ReplayPage PublishedReplays::page(std::uint64_t number, protocol::Time now,
                                  std::string_view search) {
  const std::lock_guard lock(mutex_);
  refresh(now);
  const std::string wanted = replays::folded_name(search);
  std::vector<PublishedReplay> found;
  if (!wanted.empty()) {
    std::ranges::copy_if(replays_, std::back_inserter(found), [&](const PublishedReplay& replay) {
      return replays::folded_name(replay.room + '\'' + replay.name + '\'' +
                                  time_text(replay.started))
                 .find(wanted) != std::string::npos;
    });
  }
  const std::span<const PublishedReplay> all = wanted.empty() ? replays_ : found;
  const std::size_t size = all.size();
  const std::size_t first = std::min(std::min<std::uint64_t>(number - 1, size) * kPerPage, size);
  const std::size_t count = std::min(kPerPage, size - first);
  const std::span part = all.subspan(first, count);
  return {{part.begin(), part.end()}, number, first + count < size};
}

std::optional<replays::Outline> PublishedReplays::outline_of(const std::string& name) const {
  if (!sim::is_plain_text(name) || !replays::has_replay_extension(name) ||
      fs::path(name).filename() != name)
    return std::nullopt;
  const fs::path file = catalog_.folder() / name;
  if (std::error_code unknown; !fs::is_regular_file(fs::symlink_status(file, unknown)))
    return std::nullopt;
  sim::Result<replays::Outline, replays::Fault> outline = replays::read_outline(file);
  if (!outline || !may_show(name, *outline)) return std::nullopt;
  return std::move(*outline);
}

std::optional<fs::path> PublishedReplays::find(const std::string& name) const {
  const std::optional<replays::Outline> outline = outline_of(name);
  return outline && outline->ending ? std::optional(catalog_.folder() / name) : std::nullopt;
}

std::vector<fs::path> PublishedReplays::parts_of_match(const std::string& name,
                                                       protocol::Time now) {
  const std::optional<replays::Outline> outline = outline_of(name);
  if (!outline) return {};
  std::vector<fs::path> files;
  // Only a file that has a part before it, or may have one after it, takes a look at the folder.
  if (outline->label.previous || outline->end) {
    const std::lock_guard lock(mutex_);
    if (outline->ending && outline->label.previous && !matches_.contains(name)) next_look_ = now;
    refresh(now);
    if (const auto match = matches_.find(name); match != matches_.end()) {
      for (const std::string& part : *match->second) files.push_back(catalog_.folder() / part);
    }
  }
  if (files.empty() && outline->ending) files.push_back(catalog_.folder() / name);
  return files;
}

}  // namespace kirkwood::server
