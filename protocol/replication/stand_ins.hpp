// A protocol 1 client knows nothing of actors, bolts and missiles, yet must never be hurt by what
// it was not shown. So each reaches it as the nearest thing that it does know:
//
//   a raider, a target or a weak point   a drone
//   the station, or a boss's hull        an iron asteroid
//   a bolt                               nobody's shot
//   a missile                            a drone where it may be a rival's, and else a shot
//
// Stand-ins take slots beyond the real ones of those pools. Nothing here allocates.
#pragma once

#include <array>
#include <optional>

#include "protocol/view/view.hpp"
#include "protocol/wire/entities.hpp"
#include "sim/state/world.hpp"

namespace kirkwood::protocol {

/// The slots that such a client needs in one of the pools that it knows, beyond the world's own.
sim::Count stand_in_slots(const sim::World& world, PoolId pool);

/// Where the client has a live body of a newer pool.
EntityKey stand_in_key(const sim::World& world, EntityKey body);

/// Where it may have had a body that is gone, whatever kind that was. The two may be the same.
std::array<EntityKey, 2> former_stand_in_keys(const sim::World& world, EntityKey body);

// The stand-in itself, by the pool that `stand_in_key` gives.
wire::Asteroid pack_stand_in_asteroid(const sim::World& world, EntityKey body);
wire::Body pack_stand_in_body(const sim::World& world, EntityKey body);

/// The nearest event that it knows, or none.
std::optional<sim::Event> stand_in_event(sim::Event event);

/// The match as it can show it: the warm-up as play, and any objective as a share of the quota.
MatchStatus stand_in_status(const sim::World& world, MatchStatus status);

}  // namespace kirkwood::protocol
