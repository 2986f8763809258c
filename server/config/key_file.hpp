#pragma once

#include <filesystem>

#include "protocol/secure/crypto.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::server {

/// The key pair whose secret half the file holds as 64 hexadecimal digits. A missing file is made,
/// readable by its owner alone. A file that holds anything else is an error, and is left as it is.
sim::Result<protocol::KeyPair> load_or_make_key(const std::filesystem::path& path);

}  // namespace kirkwood::server
