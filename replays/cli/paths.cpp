#include "replays/cli/paths.hpp"

#include <algorithm>

#include "replays/file/framing.hpp"
#include "replays/file/lookalikes.hpp"
#include "sim/os/file.hpp"

namespace kirkwood::replays {

namespace fs = std::filesystem;

std::optional<sim::Error> check_readable(const fs::path& path) {
  std::optional<std::string> cause = describe_irregular(path);
  if (std::error_code error; !cause && !os::File::open(path, error)) cause = error.message();
  if (cause) return sim::Error{"cannot read " + path.string() + ": " + *cause};
  return std::nullopt;
}

std::optional<sim::Error> check_not_replay(const fs::path& report,
                                           std::span<const fs::path> replays) {
  std::error_code error;
  PreambleBytes start{};
  const std::string first_bytes = start_of(report);
  std::copy_n(first_bytes.begin(), std::min(first_bytes.size(), start.size()), start.begin());
  const auto is_report = [&](const fs::path& path) { return fs::equivalent(path, report, error); };
  if (has_replay_extension(report.filename().string()) || has_magic(start) ||
      report.extension() == ".toml" || std::any_of(replays.begin(), replays.end(), is_report)) {
    return sim::Error{"will not write a report to " + report.string() +
                      ", which names a replay or a scenario"};
  }
  return std::nullopt;
}

}  // namespace kirkwood::replays
