#pragma once

// Checks on the paths that a user gives. Each error is one of usage.

#include <filesystem>
#include <span>

#include "sim/base/result.hpp"

namespace kirkwood::replays {

/// A file that is missing or forbidden says nothing about a replay.
std::optional<sim::Error> check_readable(const std::filesystem::path& path);

/// Refuses to let a report replace one of `replays`, or what looks like one by name or signature.
std::optional<sim::Error> check_not_replay(const std::filesystem::path& report,
                                           std::span<const std::filesystem::path> replays);

}  // namespace kirkwood::replays
