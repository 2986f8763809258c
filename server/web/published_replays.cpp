#include "server/web/published_replays.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace kirkwood::server {

void PublishedReplays::refresh(protocol::Time now) {
  if (now < next_look_) return;
  next_look_ = now + std::chrono::seconds(1);
  catalog_.list({});  // What cannot be listed is not published.
  catalog_.inspect({});
  std::vector<CatalogEntry*> entries = catalog_.entries();
  std::erase_if(entries, [&](const CatalogEntry* entry) {
    return entry->is_link || !entry->outline || !entry->outline->ending ||
           (audience_ == Audience::Everyone && !entry->outline->label.privacy.is_public()) ||
           !sim::is_plain_text(entry->name);
  });
  std::ranges::sort(entries, [](const CatalogEntry* a, const CatalogEntry* b) { return *b < *a; });
  replays_.clear();
  for (const CatalogEntry* entry : entries) {
    replays_.push_back({entry->name, sim::to_plain_text(entry->outline->label.room), entry->started,
                        entry->bytes});
  }
}

ReplayPage PublishedReplays::page(std::uint64_t number, protocol::Time now) {
  refresh(now);
  const std::size_t size = replays_.size();
  const std::size_t first = std::min(std::min<std::uint64_t>(number - 1, size) * kPerPage, size);
  const std::size_t count = std::min(kPerPage, size - first);
  return {std::span(replays_).subspan(first, count), number, first + count < size};
}

std::optional<std::filesystem::path> PublishedReplays::find(const std::string& name,
                                                            protocol::Time now) {
  refresh(now);
  if (std::ranges::find(replays_, name, &PublishedReplay::name) == replays_.end())
    return std::nullopt;
  return catalog_.folder() / name;
}

}  // namespace kirkwood::server
