#include "sim/play/scores.hpp"

#include <algorithm>

namespace kirkwood::sim {
namespace {

void add(std::uint32_t& total, std::uint64_t amount) {
  total = static_cast<std::uint32_t>(std::min<std::uint64_t>(total + amount, 0xFFFF'FFFF));
}

/// As many of `points` as the seat, or its team, may still earn from asteroids.
std::uint64_t within_asteroid_share(const World& world, Slot seat, std::uint64_t points) {
  const float share = world.tuning().versus_asteroid_share;
  if (share == 1 || world.mode().goal != Goal::TopScore) return points;
  const Ships& ships = world.ships;
  auto left = static_cast<std::uint64_t>(
      share * static_cast<float>(world.rules.score_limit(world.level())));
  for (const Slot other : ships.live()) {
    if (!world.are_rivals(seat, other))
      left -= std::min<std::uint64_t>(left, ships.asteroid_points[other]);
  }
  return std::min(points, left);
}

}  // namespace

void add_to_tally(World& world, Slot seat, TallyColumn column, std::uint64_t amount) {
  if (world.rules.has(Feature::Tallies) && world.match.phase() != Phase::WarmUp)
    add((world.ships.*column)[seat], amount);
}

void award(World& world, Slot seat, TallyColumn column, std::uint64_t points) {
  if (world.match.phase() == Phase::WarmUp) return;
  if (column == &Ships::asteroid_points) points = within_asteroid_share(world, seat, points);
  add(world.ships.score[seat], points);
  add_to_tally(world, seat, column, points);
  if (world.ships.team[seat] == Team::Blue) add(world.match.blue_score(), points);
  if (world.ships.team[seat] == Team::Orange) add(world.match.orange_score(), points);
}

void withdraw_asteroid_points(World& world, Slot seat) {
  const Team team = world.ships.team[seat];
  if (world.tuning().versus_asteroid_share == 1 || team == Team::None || !world.in_play()) return;
  std::uint32_t& total = team == Team::Blue ? world.match.blue_score() : world.match.orange_score();
  total -= std::min(total, world.ships.asteroid_points[seat]);
}

void clear_tallies(World& world) {
  for (const TallyColumn column :
       {&Ships::asteroid_points, &Ships::enemy_points, &Ships::rival_points, &Ships::time_points,
        &Ships::shots_fired, &Ships::shots_hit}) {
    for (const Slot seat : world.ships.live()) (world.ships.*column)[seat] = 0;
  }
  world.match.blue_score() = 0;
  world.match.orange_score() = 0;
}

}  // namespace kirkwood::sim
