#pragma once

#include <array>
#include <vector>

#include "sim/math/random.hpp"
#include "sim/rules/rules.hpp"
#include "sim/state/pools.hpp"

namespace kirkwood::sim {

/// The rules and the state of one match. Making it allocates every pool, empty; `start_match` or
/// `load_state` fills them. It belongs to one thread at a time.
class World {
 public:
  /// `match_rules` must have passed `validate`.
  explicit World(Rules match_rules);

  const Rules rules;
  Match match;
  Asteroids asteroids;
  Ships ships;
  Shots shots;
  Drones drones;
  Pickups pickups;

  /// In the order of the canonical encoding.
  template <class Base, class Self>
  static auto pools_of(Self& w) {
    return std::to_array<Base*>(
        {&w.match, &w.asteroids, &w.ships, &w.shots, &w.drones, &w.pickups});
  }
  auto pools() { return pools_of<Pool>(*this); }
  auto pools() const { return pools_of<const Pool>(*this); }

  Tick tick() const { return match.tick(); }
  const Level& level() const { return rules.levels[match.level()]; }
  const Tuning& tuning() const { return level().tuning; }
  const Space& space() const { return spaces_[match.level()]; }
  Random random() { return Random(match.random()); }
  /// Guns fire and damage counts only while this holds.
  bool in_play() const { return match.phase() == Phase::Playing; }

 private:
  World(Rules& match_rules, const Capacities& capacities);

  std::vector<Space> spaces_;
};

}  // namespace kirkwood::sim
