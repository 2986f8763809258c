#include "server/web/published_replays.hpp"

#include <algorithm>

#include "replays/file/lookalikes.hpp"
#include "sim/base/text.hpp"

namespace kirkwood::server {

bool PublishedReplays::shows(const std::string& name, const replays::Outline& outline) const {
  return outline.ending && sim::is_plain_text(name) &&
         (audience_ == Audience::Operator || outline.label.privacy.is_public());
}

void PublishedReplays::refresh(protocol::Time now) {
  if (now < next_look_) return;
  catalog_.list({});  // What cannot be listed is not published.
  catalog_.inspect({});
  std::vector<CatalogEntry*> entries = catalog_.entries();
  std::erase_if(entries, [&](const CatalogEntry* entry) {
    return entry->is_link || !entry->outline || !shows(entry->name, *entry->outline);
  });
  std::ranges::sort(entries, [](const CatalogEntry* a, const CatalogEntry* b) { return *b < *a; });
  // A listing takes time for each file, which this keeps to a small share of a core.
  constexpr std::size_t kFilesPerSecond = 25'000;
  next_look_ =
      now + std::chrono::seconds(std::clamp<std::size_t>(entries.size() / kFilesPerSecond, 1, 4));
  replays_.clear();
  for (const CatalogEntry* entry : entries) {
    replays_.push_back({entry->name, sim::to_plain_text(entry->outline->label.room), entry->started,
                        entry->bytes});
  }
}

ReplayPage PublishedReplays::page(std::uint64_t number, protocol::Time now) {
  const std::lock_guard lock(mutex_);
  refresh(now);
  const std::size_t size = replays_.size();
  const std::size_t first = std::min(std::min<std::uint64_t>(number - 1, size) * kPerPage, size);
  const std::size_t count = std::min(kPerPage, size - first);
  const std::span part = std::span(replays_).subspan(first, count);
  return {{part.begin(), part.end()}, number, first + count < size};
}

std::optional<std::filesystem::path> PublishedReplays::find(const std::string& name) const {
  namespace fs = std::filesystem;
  if (!sim::is_plain_text(name) || !replays::has_replay_extension(name) ||
      fs::path(name).filename() != name)
    return std::nullopt;
  const fs::path file = catalog_.folder() / name;
  if (std::error_code unknown; !fs::is_regular_file(fs::symlink_status(file, unknown)))
    return std::nullopt;
  const sim::Result<replays::Outline, replays::Fault> outline = replays::read_outline(file);
  return outline && shows(name, *outline) ? std::optional(file) : std::nullopt;
}

}  // namespace kirkwood::server
