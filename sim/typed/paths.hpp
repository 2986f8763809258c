#pragma once

// Paths as people type, paste and drag them. Almost any text can be a file's name, so these look at
// the disk: a file that really has the typed name is always the one meant.

#include <filesystem>
#include <string>
#include <string_view>

#include "sim/base/result.hpp"

namespace kirkwood::sim {

/// The path that `text` means, starting from `folder` if it is relative. The file need not exist.
///
/// Unless a file has just that name, the text is unwrapped, a `file://` address is decoded, `~` and
/// `$HOME` become the home folder, and a terminal's backslashes are taken out. What would then
/// still make a stray file, such as half a pair of quotes or a `${VARIABLE}`, is an error that
/// names the cause. Blank text gives an empty path.
Result<std::string> typed_path(std::string_view text, const std::filesystem::path& folder = {});

/// Built-in levels' numbers as plain digits and commas, or else a level file's path as above.
Result<std::string> typed_level(std::string_view text, const std::filesystem::path& folder = {});

}  // namespace kirkwood::sim
