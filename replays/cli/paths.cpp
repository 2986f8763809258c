#include "replays/cli/paths.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "replays/file/framing.hpp"

namespace kirkwood::replays {

namespace fs = std::filesystem;

std::optional<sim::Error> check_readable(const fs::path& path) {
  std::error_code error;
  if (::access(path.c_str(), R_OK) != 0) {
    error = {errno, std::generic_category()};
    return sim::Error{"cannot read " + path.string() + ": " + error.message()};
  }
  if (!fs::is_regular_file(path, error)) return sim::Error{path.string() + " is not a file"};
  return std::nullopt;
}

sim::Result<std::vector<fs::path>> find_replays(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return std::vector{path};
  std::vector<fs::path> found;
  for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code unreadable;  // Such an entry is kept, to be reported by name.
    if (entry->path().extension() == ".kwr" && !entry->is_directory(unreadable)) {
      found.push_back(entry->path());
    }
  }
  if (error) return sim::Error{"cannot list " + path.string() + ": " + error.message()};
  if (found.empty()) return sim::Error{"no replay (*.kwr) found in " + path.string()};
  std::sort(found.begin(), found.end());
  return found;
}

std::optional<sim::Error> check_not_replay(const fs::path& report,
                                           std::span<const fs::path> replays) {
  std::error_code error;
  PreambleBytes start{};
  if (fs::is_regular_file(report, error)) {
    std::ifstream(report, std::ios::binary)
        .read(reinterpret_cast<char*>(start.data()), start.size());
  }
  const auto is_report = [&](const fs::path& path) { return fs::equivalent(path, report, error); };
  if (report.extension() == ".kwr" || has_magic(start) ||
      std::any_of(replays.begin(), replays.end(), is_report)) {
    return sim::Error{"will not write a report to " + report.string() + ", which names a replay"};
  }
  return std::nullopt;
}

}  // namespace kirkwood::replays
