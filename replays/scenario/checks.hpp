#pragma once

#include <memory>

#include "replays/scenario/scenario.hpp"
#include "sim/simulation.hpp"

namespace kirkwood::replays {

/// Watches one seed for one expectation.
class Check {
 public:
  virtual ~Check() = default;

  /// After each step.
  virtual void watch(const sim::Simulation& simulation) = 0;
  /// Whether further steps could change nothing that it says.
  virtual bool is_settled(sim::Tick tick) const = 0;
  /// What happened instead, or none if the expectation held.
  virtual std::optional<std::string> failure() const = 0;
};

/// Borrows the expectation.
std::unique_ptr<Check> check_for(const Expectation& expectation);

/// Such as "ships[0].shield from 71 to 73 at tick 60".
std::string describe(const Expectation& expectation);

}  // namespace kirkwood::replays
