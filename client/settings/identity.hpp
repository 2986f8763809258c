#pragma once

// Who the player is to servers. At first their secret is this device's token. They can bring
// another device's secret here, as a code or in a link. Seats are still reclaimed by the token, so
// two devices with one identity never take each other's ships.

#include <string>
#include <vector>

#include "client/settings/token.hpp"

namespace kirkwood::client {

/// What `protocol::identity_for` makes each server's identity from.
using PlayerSecret = std::array<std::uint8_t, 32>;

constexpr std::size_t kMaxEarlierIdentities = 100;

struct Identities {
  PlayerSecret current{};
  std::vector<PlayerSecret> earlier;  ///< The most recently replaced first.
};

/// The file has a secret on each line, the current one first. Without the file, or any secret in
/// it, the player is `device_token`.
Loaded<Identities> load_identities(const std::filesystem::path& file,
                                   const PlayerToken& device_token);

/// Makes `secret` the current one. None is ever dropped, so this fails if too many are kept.
SaveError save_identity(const std::filesystem::path& file, const PlayerToken& device_token,
                        const PlayerSecret& secret);

}  // namespace kirkwood::client
