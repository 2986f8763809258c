#include "server/storage/replay_files.hpp"

#include <algorithm>

#include "server/storage/pruner.hpp"

namespace kirkwood::server {

std::vector<ReplayFile> replay_files_in(const std::filesystem::path& folder) {
  Catalog catalog(folder);
  catalog.list({});
  std::vector<CatalogEntry*> entries = catalog.entries();
  std::ranges::sort(entries, [](const auto* a, const auto* b) { return *a < *b; });
  std::vector<ReplayFile> files;
  files.reserve(entries.size());
  for (const CatalogEntry* entry : entries) {
    files.push_back({entry->written, catalog.path_of(*entry), entry->bytes});
  }
  return files;
}

void prune_replays(const std::filesystem::path& folder, std::uint64_t most_bytes,
                   std::span<const std::filesystem::path> spared, const std::stop_token& stop) {
  Pruner(folder, most_bytes).prune(stop, spared);
}

}  // namespace kirkwood::server
