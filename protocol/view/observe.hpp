#pragma once

// Views of a world at hand, for bots that run beside it. They show nothing that a client is not
// sent. None of these allocates.

#include "protocol/view/view.hpp"
#include "sim/physics/physics.hpp"

namespace kirkwood::protocol {

/// Fills `view`, made with the world's capacities, with what lies within `range_m` of `eye` and
/// within the level's view range, and with the objective's landmarks.
/// `physics` must be refreshed.
void observe(const sim::World& world, const sim::Physics& physics, sim::Position eye, float range_m,
             View& view);

/// The two halves of that, for several eyes in turn: all but the bodies, and the bodies.
void observe_match(const sim::World& world, View& view);
void observe_bodies(const sim::World& world, const sim::Physics& physics, sim::Sphere sight,
                    View& view);
/// As `observe_bodies`, but only ships, drones, actors and that one asteroid, if there is such.
void observe_craft(const sim::World& world, sim::Sphere sight, sim::Slot asteroid, View& view);

/// The view range, cut so that one seat sees at most 5,000 asteroids where they are densest.
float sight_range_m(const sim::Level& level);

Player player_at(const sim::World& world, sim::Slot seat);
MatchStatus match_status(const sim::World& world);
Setup setup_of(const sim::World& world);

}  // namespace kirkwood::protocol
