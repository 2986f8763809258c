#include "tests/sim/levels/trial.hpp"

#include "protocol/autopilot/bot_controllers.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {

Trial try_level(const sim::Level& level, std::optional<autopilot::Skill> skill,
                std::uint64_t seed) {
  sim::Simulation simulation(rules_of(level, sim::Mode::Campaign, seed, 1));
  simulation.start();
  const sim::World& world = simulation.world();
  autopilot::BotControllers controllers(world, skill.value_or(autopilot::kAceSkill));
  const std::array join = {autopilot::BotControllers::join_command(0, 1)};
  std::array<sim::Input, 1> inputs{};
  simulation.step({join, inputs});

  sim::Count ticks = 0;
  while (world.in_play() || world.match.phase() == sim::Phase::Countdown) {
    if (world.in_play()) ++ticks;
    if (skill) controllers.fly(simulation, inputs);
    simulation.step({{}, inputs});
  }
  return {.won = world.match.phase() == sim::Phase::Victory,
          .seconds = static_cast<float>(ticks) * sim::kTickSeconds,
          .ships_lost = world.ships.deaths[0]};
}

}  // namespace kirkwood::tests
