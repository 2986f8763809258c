#pragma once

// Single passes over a record folder, for callers that keep no `Catalog` or `Pruner`.

#include <cstdint>
#include <filesystem>
#include <span>
#include <stop_token>
#include <vector>

namespace kirkwood::server {

struct ReplayFile {
  std::filesystem::file_time_type written;
  std::filesystem::path path;
  std::uint64_t bytes = 0;
};

/// The `.kwr` files directly in the folder, oldest first: by the time in their names, which
/// survives a copy, or else by when they were last written.
std::vector<ReplayFile> replay_files_in(const std::filesystem::path& folder);

/// One pass of a new `Pruner`.
void prune_replays(const std::filesystem::path& folder, std::uint64_t most_bytes,
                   std::span<const std::filesystem::path> spared = {},
                   const std::stop_token& stop = {});

}  // namespace kirkwood::server
