#include "replays/cli/paths.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "replays/file/framing.hpp"
#include "replays/file/lookalikes.hpp"

namespace kirkwood::replays {

namespace fs = std::filesystem;

std::optional<sim::Error> check_readable(const fs::path& path) {
  std::optional<std::string> cause = describe_irregular(path);
  if (!cause && ::access(path.c_str(), R_OK) != 0) cause = std::generic_category().message(errno);
  if (cause) return sim::Error{"cannot read " + path.string() + ": " + *cause};
  return std::nullopt;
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
  if (has_replay_extension(report.filename().string()) || has_magic(start) ||
      std::any_of(replays.begin(), replays.end(), is_report)) {
    return sim::Error{"will not write a report to " + report.string() + ", which names a replay"};
  }
  return std::nullopt;
}

}  // namespace kirkwood::replays
