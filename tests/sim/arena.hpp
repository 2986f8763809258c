#pragma once

#include <algorithm>

#include "sim/play/actors.hpp"
#include "sim/play/spawning.hpp"
#include "tests/sim/state_checks.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {

/// An empty world to stage one thing in. Seat 0's ship is at rest at the origin, which is the
/// corner of the box, so whatever it meets ahead (towards -z) is across a seam.
class Arena {
 public:
  explicit Arena(const sim::Tuning& tuning = {}, sim::Mode mode = sim::Mode::Field,
                 std::size_t levels = 1)
      : Arena({.name = "Arena", .tuning = tuning}, mode, {}, levels) {}

  Arena(const sim::Level& level, sim::Mode mode, const sim::MatchOptions& options = {},
        std::size_t levels = 1)
      : simulation_(rules_with(level, mode, options, levels)) {
    simulation_.start();
    world().asteroids.free_all();
    join(0, sim::Vec3(0));
  }

  sim::World& world() { return simulation_.world(); }
  sim::Ships& ships() { return world().ships; }
  sim::Asteroids& asteroids() { return world().asteroids; }
  const sim::Tuning& tuning() { return world().tuning(); }

  sim::Match& match() { return world().match; }
  sim::Position at(sim::Vec3 place_m) { return world().space().moved(sim::Position(0), place_m); }

  /// Seats a player whose ship is at rest and can be harmed. Takes a tick.
  void join(sim::SeatId seat, sim::Vec3 place_m, sim::Quat orientation = sim::kUnrotated) {
    command({.kind = sim::CommandKind::Join, .seat = seat});
    ships().position.set(seat, at(place_m));
    ships().orientation.set(seat, orientation);
    ships().invulnerable_ticks[seat] = 0;
  }

  sim::Slot add(int rank, sim::AsteroidKind kind, sim::Vec3 place_m, sim::Vec3 velocity = {}) {
    return sim::add_asteroid(world(), rank, kind, at(place_m), velocity);
  }

  sim::Actors& actors() { return world().actors; }
  sim::Slot add(sim::ActorKind kind, sim::Vec3 place_m) {
    return sim::add_actor(world(), kind, at(place_m));
  }

  /// Runs until another event of that kind, and fails if none comes in time.
  void run_until(sim::EventKind kind, float seconds, const sim::Input& input = {}) {
    const std::ptrdiff_t before = count(kind);
    for (sim::Tick i = 0; i < sim::to_ticks(seconds) && count(kind) == before; ++i)
      step({.inputs = {&input, 1}});
    EXPECT_GT(count(kind), before) << "no event of kind " << static_cast<int>(kind);
  }

  void command(const sim::Command& command) { step({.commands = {&command, 1}}); }

  /// Runs with seat 0 holding `input`.
  void run(float seconds, const sim::Input& input = {}) {
    for (sim::Tick i = 0; i < sim::to_ticks(seconds); ++i) step({.inputs = {&input, 1}});
  }

  /// Fires once, and waits half a second.
  void shoot() {
    run(sim::kTickSeconds, {.buttons = sim::Input::kFire});
    run(0.5F);
  }

  /// Seats 0 and 1 fire once in the same tick, and wait half a second.
  void volley() {
    const std::array<sim::Input, 2> inputs{
        {{.buttons = sim::Input::kFire}, {.buttons = sim::Input::kFire}}};
    step({.inputs = inputs});
    run(0.5F);
  }

  /// The latest event of a kind, which must have happened.
  sim::Event last(sim::EventKind kind) const {
    const auto found = std::ranges::find(events_.rbegin(), events_.rend(), kind, &sim::Event::kind);
    if (found != events_.rend()) return *found;
    ADD_FAILURE() << "no event of kind " << static_cast<int>(kind);
    return {};
  }

  /// How many events of a kind there have been.
  std::ptrdiff_t count(sim::EventKind kind) const {
    return std::ranges::count(events_, kind, &sim::Event::kind);
  }

 private:
  static sim::Rules rules_with(sim::Level level, sim::Mode mode, const sim::MatchOptions& options,
                               std::size_t levels) {
    level.groups = {{.count = 1, .rank = 3}};
    level.tuning.world_size_m = sim::Vec3(500);
    level.tuning.world_refill_s = 0;
    // Pickups drop only in tests that ask for them.
    if (level.tuning.pickup_chance < 1) level.tuning.pickup_chance = 0;
    sim::Rules rules = rules_of(level, mode);
    rules.levels.resize(levels, level);
    rules.options = options;
    return rules;
  }

  void step(const sim::TickInput& input) {
    simulation_.step(input);
    events_.insert(events_.end(), simulation_.events().begin(), simulation_.events().end());
    ASSERT_TRUE(holds_invariants(world()));
  }

  sim::Simulation simulation_;
  std::vector<sim::Event> events_;
};

/// For an `Arena` in which play has begun by the time that seat 0 has joined.
inline sim::Level level_with(sim::Objective objective = sim::Objective::Burst) {
  sim::Level level{.name = "Arena"};
  level.tuning.campaign_objective = objective;
  level.tuning.match_countdown_s = 0;
  level.tuning.ship_recharge_per_s = 0;
  level.tuning.missile_rounds = 2;
  level.tuning.asteroid_credit_kills = true;
  level.tuning.bolt_scatter = 0;
  if (comes_in_waves(objective)) level.waves = {{.pause_s = 60}};
  if (objective == sim::Objective::Boss)
    level.phases = {{.interval_s = 60}, {.weak_points = 6, .interval_s = 60}};
  return level;
}

inline testing::AssertionResult is_near(sim::Vec3 actual, sim::Vec3 expected, float error = 1e-3F) {
  return testing::AssertionResult(sim::length(actual - expected) <= error)
         << "it is (" << actual.x << ", " << actual.y << ", " << actual.z << ")";
}

}  // namespace kirkwood::tests
