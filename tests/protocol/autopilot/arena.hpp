#pragma once

#include <vector>

#include "protocol/autopilot/bot_controllers.hpp"
#include "sim/play/spawning.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {

/// A level with no asteroids, refills, pickups, countdown or grace, for tests to furnish.
inline sim::Level empty_level() {
  sim::Level level{.name = "Arena"};
  level.tuning.world_size_m = sim::Vec3(400);
  level.tuning.world_refill_s = 0;
  level.tuning.pickup_chance = 0;
  level.tuning.match_countdown_s = 0;
  level.tuning.ship_invulnerable_s = 0;
  level.tuning.versus_score_limit = 1'000'000;
  return level;
}

/// A real match in which the first seats are bots and the rest keep the inputs that a test sets.
struct Arena {
  explicit Arena(const sim::Rules& rules, sim::Count bots = 1)
      : simulation(rules),
        controllers(simulation.world(), autopilot::kAceSkill),
        inputs(rules.seats) {
    simulation.start();
    std::vector<sim::Command> joins;
    for (sim::Count seat = 0; seat < rules.seats; ++seat) {
      joins.push_back(
          autopilot::BotControllers::join_command(static_cast<sim::SeatId>(seat), seat + 1));
      joins.back().bot = seat < bots;
    }
    simulation.step({joins, inputs});
  }

  sim::World& world() { return simulation.world(); }

  /// A place relative to the first ship.
  sim::Position near_ship(sim::Vec3 offset_m) {
    return world().space().moved(world().ships.position[0], offset_m);
  }

  sim::Slot add(int rank, sim::AsteroidKind kind, sim::Vec3 offset_m, sim::Vec3 velocity = {}) {
    return sim::add_asteroid(world(), rank, kind, near_ship(offset_m), velocity);
  }

  void step() {
    for (sim::Slot seat = 0; seat < inputs.size(); ++seat) {
      reload_before_[seat] = world().ships.reload_ticks[seat];
    }
    simulation.step({{}, inputs});
    for (const sim::Slot seat : world().ships.live()) {
      if (world().ships.reload_ticks[seat] >= std::max<int>(reload_before_[seat], 1) &&
          world().ships.is_flying(seat)) {
        ++shots;
      }
    }
    for (const sim::Event& event : simulation.events()) {
      ++events_[static_cast<std::size_t>(event.kind)];
      if (event.kind == sim::EventKind::ShipBumped) bump_damage += event.size;
    }
  }

  void play(float seconds) {
    for (std::uint32_t tick = 0; tick < sim::to_ticks(seconds); ++tick) {
      controllers.fly(simulation, inputs);
      step();
    }
  }

  int count(sim::EventKind kind) const { return events_[static_cast<std::size_t>(kind)]; }

  sim::Simulation simulation;
  autopilot::BotControllers controllers;
  std::vector<sim::Input> inputs;
  int shots = 0;  ///< Times that any gun fired.
  float bump_damage = 0;

 private:
  std::array<int, 256> events_{};
  std::array<int, sim::kMaxSeats> reload_before_{};
};

}  // namespace kirkwood::tests
