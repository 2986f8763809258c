#pragma once

#include <array>
#include <cstdint>

#include "client/settings/user_files.hpp"

namespace kirkwood::client {

/// The secret by which servers know this player.
using PlayerToken = std::array<std::uint8_t, 32>;

/// Makes the file, for its owner's eyes only, if it is missing. A broken one is kept beside it and
/// replaced. The token is usable even when there is a problem.
Loaded<PlayerToken> load_token(const std::filesystem::path& file);

}  // namespace kirkwood::client
