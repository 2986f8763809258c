// How enemies fire. Each goes round one cycle: it waits for something in range, glows as a warning,
// fires, and rests. What it fires are bolts, which fly straight until something stops them.
#pragma once

#include "sim/play/context.hpp"

namespace kirkwood::sim {

struct AttackCycle {
  float warning_s;
  Count volleys;  ///< In one attack, `bolt.interval_s` apart; at least 1.
  float rest_s;
};

/// Moves an actor's cycle on by a tick, and returns whether it fires a volley now. An attack begins
/// only while `in_range`, and is always carried out once it has been warned of.
bool advance_attack(const Context& context, Slot actor, const AttackCycle& cycle, bool in_range);

/// How far an actor's warning has come, from 0 to 1. It is 1 while it fires, and else 0.
float charge_of(const World& world, Slot actor);

/// From the `side` of an actor's surface along `aim`, give or take `scatter`. Both are unit
/// vectors. If the pool is full, the bolt is lost.
void fire_bolt(World& world, Slot actor, Vec3 side, Vec3 aim, float scatter);

/// Ends each bolt that meets an asteroid, a ship or the station in this tick, and does its damage.
void land_bolts(const Context& context);

}  // namespace kirkwood::sim
