#pragma once

#include <fstream>

#include "replays/inspection/junit.hpp"

namespace kirkwood::replays {

/// The report that `--junit` asks for. The errors of these have been printed, and are exit codes.
class JunitFile {
 public:
  /// Before the work, so that a bad path costs no wait and a crash leaves no earlier run's report.
  /// Without a path it does nothing. It refuses to replace one of `inputs`, or a replay.
  int open(const std::optional<std::string>& path, std::span<const std::filesystem::path> inputs);
  int write(std::string_view class_name, std::span<const TestCase> cases);

 private:
  int print_write_error() const;

  std::string path_;
  std::ofstream file_;
};

}  // namespace kirkwood::replays
