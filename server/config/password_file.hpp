#pragma once

#include <filesystem>
#include <string>

#include "sim/base/result.hpp"

namespace kirkwood::server {

/// The one line of a file or pipe of at most 1 KiB, without a byte order mark or its line ending.
/// Spaces are part of it. An error names the file and the cause, and never shows the contents.
/// `kind` is what the error calls the file, such as "key".
sim::Result<std::string> read_secret_file(const std::filesystem::path& path, const char* kind);

inline sim::Result<std::string> read_password_file(const std::filesystem::path& path) {
  return read_secret_file(path, "password");
}

}  // namespace kirkwood::server
