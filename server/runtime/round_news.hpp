#pragma once

#include <map>
#include <string>

#include "protocol/secure/identity.hpp"

namespace kirkwood::server {

/// What a room is told once a round that it played is in the results.
struct RoundNews {
  std::string room;
  std::string replay;  ///< The name of the round's replay. Empty unless the round is public.
  std::map<protocol::PlayerId, std::string> lines;  ///< Each player's new rating or place.
};

}  // namespace kirkwood::server
