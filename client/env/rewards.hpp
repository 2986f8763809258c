#pragma once

#include "client/env/kirkwood/env.h"
#include "sim/state/world.hpp"

namespace kirkwood::env {

/// A seat's running counts. A step's reward parts are how they have changed.
struct Counts {
  Counts() = default;
  Counts(const sim::Ships& ships, sim::SeatId seat)
      : asteroid_points(ships.asteroid_points[seat]),
        enemy_points(ships.enemy_points[seat]),
        rival_points(ships.rival_points[seat]),
        time_points(ships.time_points[seat]),
        hits(ships.shots_hit[seat]),
        deaths(ships.deaths[seat]) {}

  /// Sets all the parts but `damage` and `outcome`.
  void put_gains(const Counts& before, KirkwoodRewardParts& parts) const {
    parts.asteroid_points = static_cast<float>(asteroid_points - before.asteroid_points);
    parts.enemy_points = static_cast<float>(enemy_points - before.enemy_points);
    parts.rival_points = static_cast<float>(rival_points - before.rival_points);
    parts.time_points = static_cast<float>(time_points - before.time_points);
    parts.hits = static_cast<float>(hits - before.hits);
    parts.deaths = static_cast<float>(deaths - before.deaths);
  }

  std::uint32_t asteroid_points, enemy_points, rival_points, time_points, hits, deaths;
};

/// Of an episode that has just terminated.
inline float outcome_for(const sim::World& world, sim::SeatId seat) {
  const sim::Match& match = world.match;
  if (match.phase() != sim::Phase::RoundOver)
    return match.phase() == sim::Phase::Victory || match.phase() == sim::Phase::LevelCleared ? 1
                                                                                             : -1;
  if (world.rules.has_teams()) {
    if (match.winning_team() == sim::Team::None) return 0;
    return match.winning_team() == world.ships.team[seat] ? 1 : -1;
  }
  if (match.winner() == sim::kNoSeat) return 0;
  return match.winner() == seat ? 1 : -1;
}

inline float reward_of(const KirkwoodRewardParts& parts, const KirkwoodRewardParts& weights) {
  using Floats = std::array<float, sizeof parts / sizeof(float)>;
  const auto amounts = std::bit_cast<Floats>(parts);
  const auto factors = std::bit_cast<Floats>(weights);
  float sum = 0;
  for (std::size_t i = 0; i < amounts.size(); ++i) sum += amounts[i] * factors[i];
  return sum;
}

}  // namespace kirkwood::env
