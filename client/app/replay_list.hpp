#pragma once

#include <chrono>
#include <filesystem>
#include <vector>

namespace kirkwood::client {

struct ListedReplay {
  std::filesystem::path path;
  std::chrono::system_clock::time_point changed;
  bool is_broken_link = false;
};

/// The `.kwr` files, in any letter case, in `folder` and up to 8 folders below it, newest first.
/// Links are followed, and a file that has two names is listed once. What other systems leave
/// beside files is passed over: macOS's `._NAME`, and hidden folders such as a trash.
std::vector<ListedReplay> newest_replays(const std::filesystem::path& folder, std::size_t most);

}  // namespace kirkwood::client
