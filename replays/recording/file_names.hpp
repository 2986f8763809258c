#pragma once

#include <filesystem>
#include <string_view>

namespace kirkwood::replays {

/// Such as "20250301T184502Z-main-7f3a09c1.kwr". Of the room's name, the first 32 bytes are kept,
/// with `_` for all but ASCII letters, digits and `-`.
std::filesystem::path unique_file_name(std::string_view room);

/// `first` itself for 1, and "a-2.kwr" for "a.kwr" and 2.
std::filesystem::path numbered_path(const std::filesystem::path& first, unsigned number);

}  // namespace kirkwood::replays
