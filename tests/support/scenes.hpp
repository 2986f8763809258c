#pragma once

#include <array>

// Rules and players shared by tests and benchmarks.

#include <cstdint>
#include <vector>

#include "sim/simulation.hpp"

namespace kirkwood::tests {

/// A match of one level. Aborts, naming the problem, if the rules are not valid.
sim::Rules rules_of(sim::Level level, sim::Mode mode = sim::Mode::Field, std::uint64_t seed = 1,
                    sim::Count seats = 16);

/// The `field` scene.
sim::Rules field_rules(sim::Count asteroids, std::uint64_t seed = 1, sim::Count seats = 16);

/// A small, crowded, fast level, in which ships that fire at random soon hit something.
sim::Level crowded_level();

/// A thinner `crowded_level` with all that rules version 2 brings, in which an objective is won or
/// lost within seconds.
sim::Level objective_level(sim::Objective objective);

inline constexpr std::array kObjectives{sim::Objective::Burst, sim::Objective::Hunt,
                                        sim::Objective::Defend, sim::Objective::Survive,
                                        sim::Objective::Boss};

/// Players who join at once and then fly and fire at random. Only making them allocates.
class RandomPlayers {
 public:
  RandomPlayers(sim::Count seats, std::uint64_t seed);

  /// The next tick's input, valid until the next call.
  sim::TickInput next();

 private:
  std::uint64_t random_state_;
  std::vector<sim::Command> joins_;
  std::vector<sim::Input> inputs_;
  bool joined_ = false;
};

/// The canonical encoding of the world's state.
std::vector<std::uint8_t> saved_state(const sim::World& world);

}  // namespace kirkwood::tests
