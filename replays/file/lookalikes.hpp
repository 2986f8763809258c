#pragma once

// Git, archivers and other systems leave files that are named like replays and are none. These
// tell them apart by name and by their first bytes, so that a message can say what to do.

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace kirkwood::replays {

/// How much of a file's start `describe_lookalike` wants.
constexpr std::size_t kLookalikeBytes = 512;

/// The first kLookalikeBytes of a regular file, or nothing.
std::string start_of(const std::filesystem::path& path);

/// What a file without a replay's signature is, and what to do about it.
std::string describe_lookalike(std::string_view start);

/// Whether the name ends in `.kwr`, in any letter case.
bool has_replay_extension(std::string_view file_name);

/// Whether it is a `._NAME` file, in which macOS keeps the attributes of NAME on foreign volumes.
bool is_apple_double(const std::filesystem::path& path);

/// Why a file that does not end in `.kwr` seems to stand for replays, as `a.kwr.gz` does.
std::optional<std::string> describe_stand_in(const std::filesystem::path& path);

/// Why the path leads to no regular file, such as that it is a pipe. Empty if it does lead to one.
std::optional<std::string> describe_irregular(const std::filesystem::path& path);

}  // namespace kirkwood::replays
