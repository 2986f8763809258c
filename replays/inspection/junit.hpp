#pragma once

#include "replays/inspection/batch.hpp"

namespace kirkwood::replays {

/// A path that gave no replay to verify.
struct MissedPath {
  std::filesystem::path path;
  std::string message;
};

/// One test case for each: a failure if it diverged, and an error if it is otherwise not ok.
/// The XML is well formed whatever bytes the names hold.
std::string junit_report(std::span<const FileVerdict> files, std::span<const MissedPath> missed);

}  // namespace kirkwood::replays
