#pragma once

#include <string_view>

#include "client/settings/user_files.hpp"

namespace kirkwood::client {

constexpr std::size_t kMaxUserFileBytes = 64 * 1024;

/// The whole file, or none if it doesn't exist. The error doesn't name the file.
sim::Result<std::optional<std::string>> read_user_file(const std::filesystem::path& file);

enum class OldFile { Replace, KeepBeside };

/// Writes `bytes` so that a crash leaves the old file or the new one, readable by the owner alone.
/// Makes the folder, and follows a link. `KeepBeside` first moves the old one to a free
/// NAME.broken-N.
SaveError write_user_file(const std::filesystem::path& file, std::string_view bytes, OldFile old);

}  // namespace kirkwood::client
