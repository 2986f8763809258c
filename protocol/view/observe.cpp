#include "protocol/view/observe.hpp"
#include "protocol/view/bodies.hpp"

namespace kirkwood::protocol {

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
  const bool endless = world.mode().goal == sim::Goal::None;
  return {match.phase(), endless ? 0 : world.tick() + match.phase_ticks(), match.bursts(),
          match.winner()};
}

void observe(const sim::World& world, const sim::Physics& physics, sim::Position eye, float range_m,
             View& view) {
  range_m = std::min(range_m, world.tuning().world_view_range_m);
  view.tick = world.tick();
  view.mode = world.rules.mode;
  view.tuning = world.tuning();
  view.space = world.space();
  view.match = match_status(world);
  const auto fill = [&](sim::PoolId id, auto& list, const auto& bodies) {
    const auto look_at = [&](sim::Slot slot) {
      if (world.space().within(eye, bodies.position[slot], range_m)) {
        list.push(view_of(world, bodies, slot));
      }
    };
    list.clear();
    if (id == sim::PoolId::Asteroids) return physics.for_each_near(world, {eye, range_m}, look_at);
    for (const sim::Slot slot : bodies.live()) look_at(slot);
  };
  sim::for_each_pool(fill, view, world);
  view.ships.remove_if([&](const ShipView& ship) { return !world.ships.is_flying(ship.seat); });
}

}  // namespace kirkwood::protocol
