#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "client/settings/user_files.hpp"
#include "sim/os/shared_files.hpp"

namespace kirkwood::client {

/// The secret by which a game on this device reclaims its ships. It is the player's identity too,
/// until they bring one from another device; see identity.hpp.
using PlayerToken = std::array<std::uint8_t, 32>;

/// Reads 64 hexadecimal digits, as an editor may have saved them.
std::optional<PlayerToken> parse_token(std::string_view text);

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
  PlayerToken device_token{};  ///< The file's own, whichever game this is.
  std::unique_ptr<os::ExclusiveLock> lock;
};
TokenLease lease_token(const std::filesystem::path& file);

}  // namespace kirkwood::client
