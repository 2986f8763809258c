#pragma once

#include "client/game/exchange.hpp"

namespace kirkwood::server {
class UdpSocket;
}

namespace kirkwood::client {

/// The settings of the embedded server, or what is wrong with the options.
sim::Result<server::HostSettings> local_settings(const LocalOptions& options);

/// The updating thread of a game on the embedded server. Returns when it ends or is told to quit.
/// `socket` is null unless the game is hosted.
void play_locally(PlayOptions options, server::HostSettings settings, server::UdpSocket* socket,
                  Exchange& exchange);

}  // namespace kirkwood::client
