#pragma once

#include <map>

#include "protocol/autopilot/bot_controllers.hpp"
#include "replays/reader.hpp"
#include "replays/scenario/scenario.hpp"

namespace kirkwood::replays {

/// One seed of a scenario, being played.
class ScenarioMatch {
 public:
  /// Borrows the scenario.
  ScenarioMatch(const Scenario& scenario, std::uint64_t seed);

  /// Takes the first step, which seats everyone, and then places what the scenario asks for.
  [[nodiscard]] std::optional<sim::Error> start();
  /// What the seats do in the next step. Ask once for each, and before `step`.
  sim::Result<sim::TickInput> next_input();
  void step(const sim::TickInput& input) { simulation_.step(input); }

  const sim::Simulation& simulation() const { return simulation_; }

 private:
  struct RecordedInputs {
    Reader reader;
    bool has_ticks = false;
    bool has_ended = false;
  };

  sim::Result<sim::Input> recorded_input(const ScenarioSeat& seat);
  std::optional<sim::Error> place();

  const Scenario& scenario_;
  sim::Simulation simulation_;
  std::map<sim::BotSkill, autopilot::BotControllers> pilots_;
  std::map<std::filesystem::path, RecordedInputs> replays_;
  std::vector<sim::Input> inputs_;
  std::vector<sim::Input> flown_;
};

}  // namespace kirkwood::replays
