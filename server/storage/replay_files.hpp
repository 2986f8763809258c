#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

namespace kirkwood::server {

struct ReplayFile {
  std::filesystem::file_time_type written;
  std::filesystem::path path;
  std::uint64_t bytes = 0;
};

/// The regular `.kwr` files directly in the folder, oldest first: by the time in their names,
/// which survives a copy, or else by when they were last written.
std::vector<ReplayFile> replay_files_in(const std::filesystem::path& folder);

/// Deletes the oldest replays until the folder's take at most `most_bytes`, and logs each. It
/// spares `spared`, whatever is not a replay, and for an hour any that is unfinished or was
/// interrupted: some server may be writing it, or be about to resume it. Neither spares a file
/// whose match has gone on in a later one, or it would outlive that one and be resumed again.
void prune_replays(const std::filesystem::path& folder, std::uint64_t most_bytes,
                   std::span<const std::filesystem::path> spared);

}  // namespace kirkwood::server
