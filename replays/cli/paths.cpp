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

void Search::add(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return add_file(path);
  const std::size_t before = replays.size() + missed.size();
  add_folder(path);
  if (replays.size() + missed.size() == before) {
    missed.push_back({path, "no replay (*.kwr) found in " + path.string()});
  }
}

void Search::add_file(const fs::path& path) {
  if (const std::optional<sim::Error> error = check_readable(path)) {
    missed.push_back({path, error->message});
  } else {
    replays.push_back(path);
  }
}

void Search::add_folder(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    entries.push_back(*entry);
  }
  if (error) missed.push_back({folder, "cannot list " + folder.string() + ": " + error.message()});
  std::sort(entries.begin(), entries.end());
  for (const fs::directory_entry& entry : entries) {
    if (!entry.is_directory(error)) {
      if (entry.path().extension() == ".kwr") add_file(entry.path());
    } else if (!entry.is_symlink(error)) {
      add_folder(entry.path());
    }
  }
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
