#pragma once

#include <functional>
#include <optional>
#include <string>

#include "protocol/net/address.hpp"
#include "protocol/secure/identity.hpp"
#include "server/wall_clock.hpp"
#include "sim/input.hpp"

namespace kirkwood::server {

/// All that is known of someone who might be banned.
struct Suspect {
  struct Player {
    protocol::PlayerId id;
    sim::TokenHash token;                 ///< Of the first seat of their game.
    std::optional<WallTime> known_since;  ///< When they first played here. None for a newcomer.
  };

  protocol::Ip ip{};
  /// None until a join says who it is, as for a page or the list of rooms.
  std::optional<Player> player;
};

/// What to tell them, if they are banned.
using BanCheck = std::function<std::optional<std::string>(const Suspect&)>;

inline std::optional<std::string> bans_nobody(const Suspect& /*suspect*/) {
  return std::nullopt;
}

}  // namespace kirkwood::server
