#pragma once

#include <span>
#include <vector>

#include "protocol/autopilot/autopilot.hpp"
#include "sim/simulation.hpp"

namespace kirkwood::autopilot {

/// The autopilots of every bot seat in a world at hand. Only making it allocates.
class BotControllers {
 public:
  /// With the skill of the match's options. By default bots are aces as allies, and have
  /// `kHumanSkill` in versus so that people can beat them.
  explicit BotControllers(const sim::World& world);
  BotControllers(const sim::World& world, const Skill& skill);

  /// The command that seats a bot, named "Bot 1" for `number` 1.
  static sim::Command join_command(sim::SeatId seat, unsigned number);

  void set_skill(sim::SeatId seat, const Skill& skill) { pilots_[seat] = Autopilot(seat, skill); }
  /// Gives each seat a new pilot, as in a new match of that seed.
  void restart(std::uint64_t seed, sim::FunctionRef<Skill(sim::SeatId)> skill_of);
  std::span<Autopilot> pilots() { return pilots_; }

  /// Sets the next tick's input of each seat that a bot holds. `inputs` has one entry per seat.
  void fly(sim::Simulation& simulation, std::span<sim::Input> inputs);

 private:
  std::vector<Autopilot> pilots_;
  protocol::View view_;
};

}  // namespace kirkwood::autopilot
