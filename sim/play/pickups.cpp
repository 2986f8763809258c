#include "sim/play/pickups.hpp"

#include "sim/play/ships.hpp"

namespace kirkwood::sim {

void drop_pickup(World& world, Position position, Vec3 velocity) {
  constexpr float kDriftMps = 3;  // slow enough for any ship to catch
  Pickups& pickups = world.pickups;
  if (world.random().fraction() >= world.tuning().pickup_chance) return;
  const Slot slot = pickups.take();
  if (slot == kNoSlot) return;
  pickups.position.set(slot, position);
  pickups.velocity.set(slot, limit_length(velocity, kDriftMps));
  pickups.life_ticks[slot] = to_ticks(world.tuning().pickup_lifetime_s);
  pickups.kind[slot] =
      static_cast<PickupKind>(world.random().below(world.tuning().missile_rounds > 0 ? 4 : 3));
}

void collect_pickups(const Context& context) {
  World& world = context.world;
  Ships& ships = world.ships;
  const Tuning& tuning = world.tuning();
  for (const Slot slot : world.pickups.live()) {
    const Position position = world.pickups.position[slot];
    const Slot seat = nearest_ship(world, position, tuning.pickup_radius_m + tuning.ship_radius_m);
    if (seat == kNoSlot) continue;
    const PickupKind kind = world.pickups.kind[slot];
    if (kind == PickupKind::Shield) {
      ships.shield[seat] = std::min(tuning.ship_shield, ships.shield[seat] + tuning.pickup_shield);
    } else if (kind == PickupKind::Missiles) {
      const Count most = std::max(tuning.missile_max_rounds, tuning.missile_rounds);
      ships.missiles[seat] = std::min(ships.missiles[seat] + tuning.pickup_missiles, most);
    } else {
      (kind == PickupKind::RapidFire ? ships.rapid_ticks : ships.spread_ticks)[seat] =
          to_ticks(tuning.pickup_duration_s);
    }
    context.report({.kind = EventKind::PickupTaken,
                    .seat = static_cast<SeatId>(seat),
                    .detail = static_cast<std::uint8_t>(kind),
                    .position = position});
    world.pickups.free(slot);
  }
}

}  // namespace kirkwood::sim
