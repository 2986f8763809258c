#pragma once

#include <string_view>

#include "client/settings/user_files.hpp"
#include "sim/base/function_ref.hpp"

namespace kirkwood::client {

constexpr std::size_t kMaxUserFileBytes = 64 * 1024;

/// The whole file, or none if it doesn't exist. The error doesn't name the file.
sim::Result<std::optional<std::string>> read_user_file(const std::filesystem::path& file);

/// Runs `update`, which reads `file` and may write it, while other games wait to do the same. Gives
/// up if one of them takes over 2 s. On a volume without locks, it runs all the same.
SaveError update_user_file(const std::filesystem::path& file, sim::FunctionRef<SaveError()> update);

enum class OldFile { Replace, KeepBeside };

/// Writes `bytes` so that a crash leaves the old file or the new one, readable by the owner alone.
/// Makes the folder, and follows a link. `KeepBeside` first moves the old one to a free
/// NAME.broken-N.
SaveError write_user_file(const std::filesystem::path& file, std::string_view bytes, OldFile old);

}  // namespace kirkwood::client
