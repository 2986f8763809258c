#include "sim/step.hpp"

#include "sim/math/float_mode.hpp"
#include "sim/play/actors.hpp"
#include "sim/play/attacks.hpp"
#include "sim/play/boss.hpp"
#include "sim/play/contacts.hpp"
#include "sim/play/drones.hpp"
#include "sim/play/enemies.hpp"
#include "sim/play/match.hpp"
#include "sim/play/missiles.hpp"
#include "sim/play/objectives.hpp"
#include "sim/play/pickups.hpp"
#include "sim/play/seats.hpp"
#include "sim/play/ships.hpp"
#include "sim/play/shots.hpp"
#include "sim/play/spawning.hpp"

namespace kirkwood::sim {
namespace {

void drift(Bodies& bodies, const Space& space) {
  for (const Slot slot : bodies.live()) {
    bodies.position.set(slot, bodies.position[slot] + space.stride(bodies.velocity[slot]));
  }
}

void expire(Pool& pool, Column<std::uint16_t>& life_ticks) {
  for (const Slot slot : pool.live()) {
    count_down(life_ticks[slot]);
    if (life_ticks[slot] == 0) pool.free(slot);
  }
}

[[gnu::flatten]] void integrate(World& world, Physics& physics) {
  physics.integrate(world);
  move_ships(world);
  drift(world.shots, world.space());
  drift(world.drones, world.space());
  drift(world.pickups, world.space());
  move_actors(world);
  drift(world.bolts, world.space());
  drift(world.missiles, world.space());
  expire(world.shots, world.shots.life_ticks);
  expire(world.bolts, world.bolts.life_ticks);
  expire(world.pickups, world.pickups.life_ticks);
}

}  // namespace

void start_match(const Context& context) {
  const StandardFloatMode float_mode;
  begin_level(context, 0);
}

void step(const Context& context, const TickInput& input) {
  const StandardFloatMode float_mode;
  World& world = context.world;
  context.buffers.clear();

  apply_commands(context, input.commands);
  advance_match(context);
  context.physics.refresh(world);
  refill_asteroids(context);
  spawn_ships(context);
  launch_drones(world);
  launch_raiders(world);
  run_objective(context);
  steer_ships(world, input.inputs);
  launch_missiles(context, input.inputs);
  steer_drones(world);
  steer_enemies(context);
  steer_boss(context);
  steer_missiles(world);
  resolve_contacts(context);
  find_hits(context);
  land_bolts(context);
  explode_missiles(context);
  apply_hits(context);
  burst_overheated(context);
  explode_drones(context);
  wreck_actors(context);
  wreck_ships(context);
  collect_pickups(context);
  integrate(world, context.physics);
  ++world.match.tick();
}

}  // namespace kirkwood::sim
