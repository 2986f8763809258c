#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace kirkwood::replays {

/// Such as "20250301T184502Z-main-7f3a09c1.kwr". Of the room's name, the first 32 bytes are kept,
/// with `_` for all but ASCII letters, digits and `-`.
std::filesystem::path unique_file_name(std::string_view room);

/// The time at the start of such a name.
std::optional<std::chrono::sys_seconds> time_in_file_name(const std::string& name);

/// `first` itself for 1, and "a-2.kwr" for "a.kwr" and 2.
std::filesystem::path numbered_path(const std::filesystem::path& first, unsigned number);

}  // namespace kirkwood::replays
