#pragma once

// Runs a scenario. Each seed is played as a `ScenarioMatch`, with a `Check` watching for each
// expectation. An expectation passes if it held with its share of the seeds.

#include "replays/scenario/scenario.hpp"

namespace kirkwood::replays {

/// How one expectation fared over a scenario's seeds.
struct Finding {
  std::size_t line = 0;
  std::string expected;
  std::uint64_t seeds_needed = 0;
  std::uint64_t seeds_held = 0;
  /// For the first seed with which it did not hold.
  std::optional<std::uint64_t> seed;
  std::string happened;

  bool passed() const { return seeds_held >= seeds_needed; }
};

/// Plays every seed, each for as long as any expectation is open. One finding for each expectation.
sim::Result<std::vector<Finding>> try_scenario(const Scenario& scenario);

/// Plays one seed to the scenario's last tick, into a replay that starts at tick 1.
[[nodiscard]] std::optional<sim::Error> record_scenario(const Scenario& scenario,
                                                        std::uint64_t seed,
                                                        const std::filesystem::path& file);

}  // namespace kirkwood::replays
