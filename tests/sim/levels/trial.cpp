#include "tests/sim/levels/trial.hpp"

#include <vector>

#include "protocol/autopilot/bot_controllers.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {

Trial try_level(const sim::Level& level, const Crew& crew, std::uint64_t seed, sim::Mode mode) {
  sim::Rules rules = rules_of(level, mode, seed, crew.pilots);
  rules.options.difficulty = crew.difficulty;
  sim::Simulation simulation(std::move(rules));
  simulation.start();
  const sim::World& world = simulation.world();
  autopilot::BotControllers controllers(world, crew.skill.value_or(autopilot::kAceSkill));
  if (crew.skill && crew.has_miner) {
    autopilot::Skill miner = *crew.skill;
    miner.fights = false;
    controllers.set_skill(0, miner);
  }
  std::vector<sim::Command> joins;
  joins.reserve(crew.pilots);
  for (sim::Count seat = 0; seat < crew.pilots; ++seat) {
    joins.push_back(
        autopilot::BotControllers::join_command(static_cast<sim::SeatId>(seat), seat + 1));
  }
  std::vector<sim::Input> inputs(crew.pilots);
  simulation.step({joins, inputs});
  while (!shows_results(world.match.phase())) {
    if (crew.skill) controllers.fly(simulation, inputs);
    for (sim::Input& input : inputs) {
      if (crew.thrusts) break;
      input.thrust = {};
      input.buttons &= ~sim::Input::kBoost;
    }
    simulation.step({{}, inputs});
  }

  double asteroid_points = 0;
  double points = 1e-9;
  for (const sim::Slot seat : world.ships.live()) {
    asteroid_points += world.ships.asteroid_points[seat];
    points += world.ships.score[seat];
  }
  return {.won = world.match.phase() == sim::Phase::Victory || world.match.winner() == 0,
          .seconds = static_cast<float>(world.match.play_ticks()) * sim::kTickSeconds,
          .ships_lost = world.match.ships_lost(),
          .asteroid_share = asteroid_points / points};
}

}  // namespace kirkwood::tests
