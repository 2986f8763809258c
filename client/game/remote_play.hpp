#pragma once

#include "client/game/shared_state.hpp"

namespace kirkwood::client {

/// A game on another's server. It finds the server, then keeps a session going and publishes its
/// frames. Destroying it leaves the server. `driver` and `shared` must outlive it.
std::unique_ptr<Pollable> make_remote_play(const RemoteOptions& options, NetworkDriver& driver,
                                           SharedState& shared);

}  // namespace kirkwood::client
