#include "sim/play/drones.hpp"

#include "sim/play/scaling.hpp"
#include "sim/play/ships.hpp"

namespace kirkwood::sim {

void launch_drones(World& world) {
  const Tuning& tuning = world.tuning();
  const Count wanted = std::min(scaled(world, tuning.drone_count), world.drones.capacity());
  if (!world.in_play() || world.drones.count() >= wanted) return;
  count_down(world.match.launch_ticks());
  if (world.match.launch_ticks() > 0) return;
  const Slot quarry = nearest_ship(world, world.random().position());
  if (quarry == kNoSlot) return;
  const Vec3 offset = world.random().unit_vector() * tuning.drone_distance_m;
  const Position position = world.space().moved(world.ships.position[quarry], offset);
  // Never right beside a ship: try again in the next tick. The quarry itself must not stand in the
  // way, even if the blast is wider than the launch distance or the world.
  const float distance_m = length(world.space().offset(world.ships.position[quarry], position));
  if (nearest_ship(world, position, std::min(tuning.drone_blast_m, distance_m / 2)) != kNoSlot) {
    return;
  }
  world.drones.position.set(world.drones.take(), position);
  world.match.launch_ticks() = to_ticks(tuning.drone_interval_s);
}

void steer_drones(World& world) {
  Drones& drones = world.drones;
  for (const Slot drone : drones.live()) {
    const Slot quarry = nearest_ship(world, drones.position[drone]);
    if (quarry == kNoSlot) continue;
    const Vec3 offset = world.space().offset(drones.position[drone], world.ships.position[quarry]);
    drones.velocity.set(drone, homing_velocity(drones.velocity[drone], offset, world.tuning()));
  }
}

void explode_drones(const Context& context) {
  World& world = context.world;
  const Tuning& tuning = world.tuning();
  for (const Slot drone : world.drones.live()) {
    const Position position = world.drones.position[drone];
    if (nearest_ship(world, position, tuning.drone_trigger_m) == kNoSlot) continue;
    world.drones.free(drone);
    context.report(
        {.kind = EventKind::DroneExploded, .position = position, .size = tuning.drone_blast_m});
    for (const Slot seat : world.ships.live()) {
      const Position ship = world.ships.position[seat];
      if (!world.ships.is_flying(seat)) continue;
      if (!world.space().within(position, ship, tuning.drone_blast_m)) continue;
      hit_ship(context, seat, tuning.drone_damage, kNoSeat, Cause::Other, ship);
    }
  }
}

void destroy_drone(const Context& context, Slot drone, SeatId seat) {
  World& world = context.world;
  context.report({.kind = EventKind::DroneShot,
                  .seat = seat,
                  .position = world.drones.position[drone],
                  .size = world.tuning().drone_radius_m});
  world.drones.free(drone);
}

}  // namespace kirkwood::sim
