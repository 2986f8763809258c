#pragma once

#include "client/game/shared_state.hpp"

namespace kirkwood::client {

/// The settings of the embedded server, or what is wrong with the options.
sim::Result<server::ServerSettings> local_settings(const LocalOptions& options);

/// A game on the embedded server, which starts at the first poll. Destroying it says goodbye to any
/// guests and completes the replay. `guests` is null unless the game is hosted; it, `platform` and
/// `shared` must outlive the result.
std::unique_ptr<Pollable> make_local_play(PlayOptions options, server::ServerSettings settings,
                                          GuestPort* guests, Platform& platform,
                                          SharedState& shared);

}  // namespace kirkwood::client
