#pragma once

#include <filesystem>

#include "protocol/secure/crypto.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::server {

/// The key pair whose secret half the file holds as 64 hexadecimal digits. A missing file is made,
/// readable by its owner alone. A file that holds anything else is an error, and is left as it is.
sim::Result<protocol::KeyPair> load_or_make_key(const std::filesystem::path& path);

/// The file's one word of 16 or more printable ASCII characters.
sim::Result<std::string> load_token(const std::filesystem::path& path);
/// A missing file is made as a key file is.
sim::Result<std::string> load_or_make_token(const std::filesystem::path& path);

}  // namespace kirkwood::server
