#pragma once

// Everything that a match is at one moment. All of it is in pools, so hashing or saving a world is
// a walk over their columns, and two worlds with equal bytes play on alike.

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

  /// Empties every pool, as they are in a new world whose rules have that seed. Does not allocate.
  /// `rules` keeps its own seed, so a replay of what follows would not verify.
  void start_afresh(std::uint64_t seed);

  const Rules rules;
  Match match;
#define KIRKWOOD_POOL_MEMBER(Type, name, ...) Type name;
  KIRKWOOD_BODY_POOLS(KIRKWOOD_POOL_MEMBER)  // `asteroids`, `ships`, `shots` and so on
#undef KIRKWOOD_POOL_MEMBER

  /// In the order of the canonical encoding.
  template <class Base, class Self>
  static auto pools_of(Self& world) {
    std::array<Base*, 1 + kPoolIds.size()> all{&world.match};
    for_each_pool([&](PoolId id, Base& pool) { all[1 + static_cast<std::size_t>(id)] = &pool; },
                  world);
    return all;
  }
  auto pools() {
    return pools_of<Pool>(*this);
  }
  auto pools() const {
    return pools_of<const Pool>(*this);
  }

  Tick tick() const {
    return match.tick();
  }
  const ModeRules& mode() const {
    return rules_of(rules.mode);
  }
  const Level& level() const {
    return rules.levels[match.level()];
  }
  const Tuning& tuning() const {
    return level().tuning;
  }
  const Space& space() const {
    return spaces_[match.level()];
  }
  Random random() {
    return Random(match.random());
  }
  /// Whether a campaign's objective is being played, and is that one.
  bool plays(Objective objective) const {
    return mode().goal == Goal::Objective && tuning().campaign_objective == objective;
  }
  /// Whether these two seats' weapons hurt each other.
  bool are_rivals(Slot a, Slot b) const {
    return mode().rivals && a != b && are_opposed(ships.team[a], ships.team[b]);
  }
  /// Enemies attack and damage counts only while this holds.
  bool in_play() const {
    return match.phase() == Phase::Playing;
  }

 private:
  World(Rules& match_rules, const Capacities& capacities);

  std::vector<Space> spaces_;
};

}  // namespace kirkwood::sim
