#pragma once

// Checks on the paths that a user gives. Each error is one of usage.

#include <filesystem>
#include <span>
#include <vector>

#include "replays/inspection/junit.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::replays {

/// A file that is missing or forbidden says nothing about a replay.
std::optional<sim::Error> check_readable(const std::filesystem::path& path);

/// The replays that some paths lead to, and the paths that lead to none.
class Search {
 public:
  /// The file itself, or the `.kwr` files at any depth in a folder, in order of path.
  void add(const std::filesystem::path& path);

  std::vector<std::filesystem::path> replays;
  std::vector<MissedPath> missed;

 private:
  void add_file(const std::filesystem::path& path);
  void add_folder(const std::filesystem::path& folder);
};

/// Refuses to let a report replace one of `replays`, or what looks like one by name or signature.
std::optional<sim::Error> check_not_replay(const std::filesystem::path& report,
                                           std::span<const std::filesystem::path> replays);

}  // namespace kirkwood::replays
