#include "sim/play/ships.hpp"

#include "sim/play/scaling.hpp"
#include "sim/play/scores.hpp"

namespace kirkwood::sim {
namespace {

void store(Ships& ships, Slot seat, const Flight& flight) {
  ships.position.set(seat, flight.position);
  ships.velocity.set(seat, flight.velocity);
  ships.spin.set(seat, flight.spin);
  ships.orientation.set(seat, flight.orientation);
  ships.boost[seat] = flight.boost;
}

void store(Ships& ships, Slot seat, const Gun& gun) {
  ships.reload_ticks[seat] = gun.reload_ticks;
  ships.rapid_ticks[seat] = gun.rapid_ticks;
  ships.spread_ticks[seat] = gun.spread_ticks;
}

void launch_shot(World& world, Slot seat, Position position, Vec3 velocity) {
  Shots& shots = world.shots;
  const Slot shot = shots.take();
  if (shot == kNoSlot) return;
  shots.position.set(shot, position);
  shots.velocity.set(shot, velocity);
  shots.life_ticks[shot] = to_ticks(world.tuning().gun_lifetime_s);
  shots.owner[shot] = static_cast<SeatId>(seat);
  add_to_tally(world, seat, &Ships::shots_fired, 1);
}

void credit_kill(const Context& context, Slot victim) {
  World& world = context.world;
  const Blame& blame = context.buffers.ship_blame[victim];
  Event kill{.kind = EventKind::ShipKilled,
             .victim = static_cast<SeatId>(victim),
             .detail = static_cast<std::uint8_t>(blame.cause),
             .position = world.ships.position[victim]};
  for (const Slot seat : world.ships.live()) {
    if (!blame.seats[seat] || !world.are_rivals(seat, victim)) continue;
    kill.seat = static_cast<SeatId>(seat);
    ++world.ships.kills[seat];
    award(world, seat, &Ships::rival_points, world.tuning().score_kill);
    context.report(kill);
  }
  if (kill.seat == kNoSeat) context.report(kill);
}

}  // namespace

Flight flight_of(const Ships& ships, Slot seat) {
  return {ships.position[seat], ships.velocity[seat], ships.spin[seat], ships.orientation[seat],
          ships.boost[seat]};
}

Gun gun_of(const Ships& ships, Slot seat) {
  return {ships.reload_ticks[seat], ships.rapid_ticks[seat], ships.spread_ticks[seat]};
}

Slot nearest_ship(const World& world, Position position, float reach_m) {
  Slot nearest = kNoSlot;
  float least = reach_m * reach_m;
  for (const Slot seat : world.ships.live()) {
    const float distance = world.space().distance_squared(position, world.ships.position[seat]);
    if (world.ships.is_flying(seat) && distance < least) {
      least = distance;
      nearest = seat;
    }
  }
  return nearest;
}

Position place_of_any_ship(World& world) {
  const Position somewhere = world.random().position();
  const Slot seat = nearest_ship(world, somewhere);
  return seat == kNoSlot ? somewhere : world.ships.position[seat];
}

[[gnu::flatten]] void steer_ships(World& world, std::span<const Input> inputs) {
  Ships& ships = world.ships;
  for (const Slot seat : ships.live()) {
    if (!ships.is_flying(seat)) continue;
    const Input input = seat < inputs.size() ? inputs[seat] : Input{};
    Flight flight = flight_of(ships, seat);
    Gun gun = gun_of(ships, seat);
    steer(flight, input, world.tuning());
    work_gun(gun, guns_work(world.match.phase()) && input.holds(Input::kFire), flight,
             world.tuning(),
             [&](Vec3 velocity) { launch_shot(world, seat, flight.position, velocity); });
    store(ships, seat, flight);
    store(ships, seat, gun);
  }
}

float damage_ship(World& world, Slot seat, float damage) {
  Ships& ships = world.ships;
  if (!world.in_play() || ships.invulnerable_ticks[seat] > 0 || !(damage > 0)) return 0;
  const float taken = std::min(damage * damage_factor(world), ships.shield[seat]);
  ships.shield[seat] -= taken;
  ships.recharge_ticks[seat] = to_ticks(world.tuning().ship_recharge_delay_s);
  return taken;
}

void hit_ship(const Context& context, Slot victim, float damage, SeatId seat, Cause cause,
              Position place) {
  context.buffers.ship_blame[victim].add(seat, cause);
  context.report({.kind = EventKind::ShipHit,
                  .seat = seat,
                  .victim = static_cast<SeatId>(victim),
                  .position = place,
                  .size = damage_ship(context.world, victim, damage)});
}

void wreck_ships(const Context& context) {
  World& world = context.world;
  Ships& ships = world.ships;
  for (const Slot seat : ships.live()) {
    if (!ships.is_flying(seat) || ships.shield[seat] > 0) continue;
    credit_kill(context, seat);
    ++ships.deaths[seat];
    if (world.rules.has(Feature::Medals)) ++world.match.ships_lost();
    const bool counts_lives = world.mode().limited_lives;
    if (counts_lives) count_down(ships.lives[seat]);
    ships.status[seat] =
        counts_lives && ships.lives[seat] == 0 ? ShipStatus::Out : ShipStatus::Waiting;
    ships.respawn_ticks[seat] = to_ticks(world.tuning().ship_respawn_s);
  }
}

void move_ships(World& world) {
  Ships& ships = world.ships;
  const Tuning& tuning = world.tuning();
  for (const Slot seat : ships.live()) {
    if (!ships.is_flying(seat)) continue;
    Flight flight = flight_of(ships, seat);
    coast(flight, world.space());
    store(ships, seat, flight);
    if (ships.recharge_ticks[seat] == 0) {
      ships.shield[seat] = std::min(tuning.ship_shield,
                                    ships.shield[seat] + tuning.ship_recharge_per_s * kTickSeconds);
    }
    count_down(ships.recharge_ticks[seat]);
    count_down(ships.invulnerable_ticks[seat]);
  }
}

}  // namespace kirkwood::sim
