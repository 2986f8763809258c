#include "client/app/replay_list.hpp"

#include <algorithm>
#include <chrono>
#include <set>

#include "replays/file/lookalikes.hpp"

namespace kirkwood::client {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxDepth = 8;
/// A link may lead to a whole disk, and the menu waits for the search.
constexpr std::size_t kMostEntriesInSubfolders = 20'000;

class Search {
 public:
  void add_folder(const fs::path& folder, int depth) {
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    if (error || !seen_.insert(real).second) return;
    std::vector<fs::path> subfolders;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      if (depth > 0 && ++entries_in_subfolders_ > kMostEntriesInSubfolders) return;
      const std::string name = entry->path().filename().string();
      if (std::error_code unknown; entry->is_directory(unknown)) {
        if (!name.starts_with('.') && depth < kMaxDepth) subfolders.push_back(entry->path());
      } else if (replays::has_replay_extension(name) && !name.starts_with("._")) {
        add_file(*entry, real);
      }
    }
    for (const fs::path& subfolder : subfolders) add_folder(subfolder, depth + 1);
  }

  std::vector<ListedReplay> found;

 private:
  void add_file(const fs::directory_entry& entry, const fs::path& real_folder) {
    std::error_code error;
    const fs::path real = entry.is_symlink(error) ? fs::canonical(entry.path(), error)
                                                  : real_folder / entry.path().filename();
    const bool is_broken_link = static_cast<bool>(error);
    if (!is_broken_link && (!entry.is_regular_file(error) || !seen_.insert(real).second)) return;
    // A broken link has no date that can be asked for portably, so it takes its folder's.
    const fs::file_time_type changed =
        fs::last_write_time(is_broken_link ? real_folder : real, error);
    if (error) return;
    const auto time = std::chrono::time_point_cast<std::chrono::system_clock::duration>(
        std::chrono::file_clock::to_sys(changed));
    found.push_back({entry.path(), time, is_broken_link});
  }

  std::set<fs::path> seen_;
  std::size_t entries_in_subfolders_ = 0;
};

}  // namespace

std::vector<ListedReplay> newest_replays(const fs::path& folder, std::size_t most) {
  Search search;
  search.add_folder(folder, 0);
  std::ranges::sort(search.found, std::greater(), [](const ListedReplay& replay) {
    return std::tie(replay.changed, replay.path);
  });
  search.found.resize(std::min(search.found.size(), most));
  return std::move(search.found);
}

}  // namespace kirkwood::client
