#pragma once

#include <filesystem>
#include <string>

#include "sim/base/result.hpp"

namespace kirkwood::server {

constexpr std::size_t kMaxSecretBytes = 1024;

/// The text of a file or pipe, at most 1 KiB without a byte order mark or its last line ending.
/// An error names the file and the cause, and never shows the contents. `kind` is what the error
/// calls the file, such as "key".
sim::Result<std::string> read_secret_file(const std::filesystem::path& path, const char* kind);

/// The one line of such a file. Spaces and quotes are part of it; blank lines after it are not.
sim::Result<std::string> read_password_file(const std::filesystem::path& path);

}  // namespace kirkwood::server
