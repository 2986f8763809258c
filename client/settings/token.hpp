#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "client/settings/user_files.hpp"
#include "sim/os/shared_files.hpp"

namespace kirkwood::client {

/// The secret by which servers know this player.
using PlayerToken = std::array<std::uint8_t, 32>;

/// Makes the file, for its owner's eyes only, if it is missing. A broken one is kept beside it and
/// replaced. The token is usable even when there is a problem.
Loaded<PlayerToken> load_token(const std::filesystem::path& file);

/// A token that no other running game has. Two games with one token would take each other's ships.
///
/// The first game locks the token file and uses its token. The second locks `token.2.lock` and
/// derives a token from that number, and so on, so that each reclaims its ships after a restart.
/// Beyond 8 games, or on a volume without locks, the token is random.
struct TokenLease {
  Loaded<PlayerToken> token;
  std::unique_ptr<os::ExclusiveLock> lock;
};
TokenLease lease_token(const std::filesystem::path& file);

}  // namespace kirkwood::client
