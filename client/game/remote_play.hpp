#pragma once

#include "client/game/exchange.hpp"

namespace kirkwood::client {

/// The updating thread of a game on another's server. Returns when it ends or is told to quit.
void play_remotely(const RemoteOptions& options, Exchange& exchange);

}  // namespace kirkwood::client
