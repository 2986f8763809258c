#include "sim/play/scaling.hpp"

#include <algorithm>

#include "sim/play/objectives.hpp"

namespace kirkwood::sim {
namespace {

float by_difficulty(const World& world, float easy, float hard) {
  const Difficulty difficulty = world.rules.options.difficulty;
  if (world.mode().goal != Goal::Objective || difficulty == Difficulty::Normal) return 1;
  return difficulty == Difficulty::Easy ? easy : hard;
}

Count times(Count count, double factor) {
  if (count == 0) return 0;
  return static_cast<Count>(std::clamp(count * factor + 0.5, 1.0, 2e9));
}

}  // namespace

float level_scale(const World& world) {
  const Tuning& tuning = world.tuning();
  const Count players = std::clamp<Count>(world.match.crew(), 1, tuning.scaling_max_players);
  return (1 + tuning.scaling_per_player * static_cast<float>(players - 1)) *
         by_difficulty(world, tuning.easy_amount, tuning.hard_amount);
}

Count scaled(const World& world, Count count) {
  return times(count, level_scale(world));
}

float damage_factor(const World& world) {
  return by_difficulty(world, world.tuning().easy_damage, world.tuning().hard_damage);
}

void rescale_for_players(World& world) {
  if (!world.rules.has(Feature::Scaling) || world.mode().goal != Goal::Objective) return;
  const Ships& ships = world.ships;
  std::uint8_t crew = 0;
  for (const Slot seat : ships.live()) {
    if (ships.away[seat] == 0 && ships.status[seat] != ShipStatus::Out) ++crew;
  }
  const double before = level_scale(world);
  world.match.crew() = crew;

  const Count done = progress_of(world).done;
  Count& quota = world.match.quota();
  if (done == 0) {
    quota = scaled(world, world.tuning().campaign_quota);
  } else if (done < quota) {
    quota = done + times(quota - done, level_scale(world) / before);
  }
}

}  // namespace kirkwood::sim
