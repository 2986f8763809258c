#include "protocol/view/observe.hpp"

#include "sim/play/ships.hpp"

namespace kirkwood::protocol {
namespace {

Track track_of(const sim::World& world, const sim::Bodies& bodies, sim::Slot slot) {
  const sim::Vec3 velocity = bodies.velocity[slot];
  return {bodies.id(slot), world.tick(), bodies.position[slot], velocity,
          world.space().stride(velocity)};
}

}  // namespace

AsteroidView asteroid_view(const sim::World& world, sim::Slot slot) {
  const sim::Asteroids& asteroids = world.asteroids;
  return {track_of(world, asteroids, slot),
          asteroids.radius_m[slot],
          asteroids.heat[slot],
          asteroids.heat_rate[slot],
          static_cast<std::uint8_t>(asteroids.rank[slot]),
          asteroids.colour[slot],
          asteroids.spin[slot],
          asteroids.orientation[slot],
          world.tick()};
}

ShotView shot_view(const sim::World& world, sim::Slot slot) {
  return {track_of(world, world.shots, slot), world.shots.owner[slot],
          world.tick() + world.shots.life_ticks[slot]};
}

DroneView drone_view(const sim::World& world, sim::Slot slot) {
  return {world.drones.id(slot), world.drones.position[slot], world.drones.velocity[slot]};
}

PickupView pickup_view(const sim::World& world, sim::Slot slot) {
  return {track_of(world, world.pickups, slot), world.pickups.kind[slot],
          world.tick() + world.pickups.life_ticks[slot]};
}

ShipView ship_view(const sim::World& world, sim::Slot seat) {
  return {.seat = static_cast<sim::SeatId>(seat),
          .flight = sim::flight_of(world.ships, seat),
          .gun = sim::gun_of(world.ships, seat),
          .shield = world.ships.shield[seat],
          .invulnerable = world.ships.invulnerable_ticks[seat] > 0};
}

Player player_at(const sim::World& world, sim::Slot seat) {
  const sim::Ships& ships = world.ships;
  if (!ships.is_live(seat)) return {};
  return {.present = true,
          .bot = ships.bot[seat] != 0,
          .away = ships.away[seat] != 0,
          .name = ships.player_name[seat],
          .score = {ships.score[seat], ships.kills[seat], ships.deaths[seat], ships.lives[seat],
                    ships.status[seat]}};
}

MatchStatus match_status(const sim::World& world) {
  const sim::Match& match = world.match;
  const bool endless = world.rules.mode == sim::Mode::Field;
  return {match.phase(), endless ? 0 : world.tick() + match.phase_ticks(), match.bursts(),
          match.winner()};
}

void observe(const sim::World& world, const sim::Physics& physics, sim::Position eye, float range_m,
             View& view) {
  range_m = std::min(range_m, world.tuning().world_view_range_m);
  const auto sees = [&](const sim::Bodies& bodies, sim::Slot slot) {
    return world.space().within(eye, bodies.position[slot], range_m);
  };
  const auto fill = [&](auto& list, const sim::Bodies& bodies, auto view_of) {
    list.clear();
    for (const sim::Slot slot : bodies.live()) {
      if (sees(bodies, slot)) list.push(view_of(world, slot));
    }
  };
  view.tick = world.tick();
  view.mode = world.rules.mode;
  view.tuning = world.tuning();
  view.space = world.space();
  view.match = match_status(world);
  view.asteroids.clear();
  physics.for_each_near(world, {eye, range_m}, [&](sim::Slot slot) {
    if (sees(world.asteroids, slot)) view.asteroids.push(asteroid_view(world, slot));
  });
  fill(view.shots, world.shots, shot_view);
  fill(view.pickups, world.pickups, pickup_view);
  fill(view.drones, world.drones, drone_view);
  fill(view.ships, world.ships, ship_view);
  view.ships.remove_if([&](const ShipView& ship) { return !world.ships.is_flying(ship.seat); });
}

}  // namespace kirkwood::protocol
