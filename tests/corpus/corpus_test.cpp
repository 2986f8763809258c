#include <gtest/gtest.h>

#include <cfenv>
#include <limits>
#include <set>

#if defined(__SSE__)
#include <xmmintrin.h>
#endif

#include "replays/inspection/fields.hpp"
#include "replays/playback.hpp"
#include "replays/verifier.hpp"
#include "sim/state/encoding.hpp"
#include "sim/state/invariants.hpp"

namespace kirkwood::tests {
namespace {

namespace fs = std::filesystem;

fs::path current_set() {
  return fs::path(KIRKWOOD_CORPUS) / ("rules-" + std::to_string(sim::kRulesVersion));
}

/// Simulates a file that was recorded under `version`, and calls `after_step(simulation, input)`.
template <class F>
void play_file(const fs::path& path, sim::RulesVersion version, F after_step) {
  SCOPED_TRACE(path.string());
  auto reader = replays::Reader::open(path);
  ASSERT_TRUE(reader);
  ASSERT_EQ(reader->header().rules.version, version);
  sim::Simulation simulation(reader->header().rules);
  while (!testing::Test::HasFailure()) {
    const auto item = reader->next();
    ASSERT_TRUE(item);
    if (*item == replays::Reader::Item::End) return;
    if (*item == replays::Reader::Item::Keyframe) {
      ASSERT_FALSE(replays::load_keyframe(*reader, simulation.world()));
      continue;
    }
    for (std::size_t step = 0; step < reader->ticks().size() && !testing::Test::HasFailure();
         ++step) {
      simulation.step(reader->ticks().input(step));
      after_step(simulation, reader->ticks().input(step));
    }
  }
}

/// What happens in some replays.
struct Coverage {
  std::set<sim::Count> campaign_levels;
  std::set<sim::Mode> modes;
  std::set<sim::Mode> modes_with_a_new_round;
  std::set<sim::EventKind> events;
  std::set<sim::CommandKind> commands;
  std::set<int> pickups_taken;
  std::set<sim::Objective> objectives_won;
  std::set<int> actors_destroyed;
  std::set<int> causes_of_credited_kills;
  std::set<std::string_view> full_pools;

  void add_step(const sim::Simulation& simulation, const sim::TickInput& input) {
    const sim::World& world = simulation.world();
    modes.insert(world.rules.mode);
    if (world.match.round() > 1) modes_with_a_new_round.insert(world.rules.mode);
    for (const sim::Command& command : input.commands) commands.insert(command.kind);
    for (const sim::Event& event : simulation.events()) {
      events.insert(event.kind);
      if (event.kind == sim::EventKind::PickupTaken) pickups_taken.insert(event.detail);
      if (event.kind == sim::EventKind::ActorDestroyed) actors_destroyed.insert(event.detail);
      if (event.kind == sim::EventKind::Victory)
        objectives_won.insert(world.tuning().campaign_objective);
      if (event.kind == sim::EventKind::ShipKilled && event.seat != sim::kNoSeat)
        causes_of_credited_kills.insert(event.detail);
      if (event.kind == sim::EventKind::PlayStarted && world.rules.mode == sim::Mode::Campaign) {
        if (world.level().number > 0) campaign_levels.insert(world.level().number);
      }
    }
    for (const sim::Pool* pool : world.pools()) {
      if (pool->count() > 0 && pool->count() == pool->capacity()) full_pools.insert(pool->name());
    }
  }

  void add_file(const fs::path& path) {
    play_file(path, sim::kRulesVersion, [&](const auto&... step) { add_step(step...); });
  }
};

TEST(CurrentSet, CoversEveryLevelModeEventCommandAndFullPool) {
  Coverage coverage;
  for (const auto& file : fs::directory_iterator(current_set())) coverage.add_file(file.path());
  EXPECT_EQ(coverage.campaign_levels.size(), 12);
  EXPECT_EQ(coverage.modes.size(), sim::kModes.size());
  EXPECT_EQ(coverage.modes_with_a_new_round, (std::set{sim::Mode::Campaign, sim::Mode::Versus}));
  for (std::size_t kind = 0; kind < sim::kEventTypes.size(); ++kind) {
    EXPECT_TRUE(coverage.events.contains(static_cast<sim::EventKind>(kind))) << "event " << kind;
  }
  EXPECT_EQ(coverage.commands.size(), 10);
  EXPECT_EQ(coverage.pickups_taken.size(), 4);
  EXPECT_EQ(coverage.objectives_won.size(), 5);
  EXPECT_EQ(coverage.actors_destroyed.size(), 5);
  EXPECT_TRUE(std::ranges::includes(coverage.causes_of_credited_kills, std::set{0, 1, 2}))
      << testing::PrintToString(coverage.causes_of_credited_kills);
  EXPECT_EQ(coverage.full_pools,
            (std::set<std::string_view>{"match", "asteroids", "ships", "shots", "drones", "pickups",
                                        "bolts", "missiles"}));
}

// No hash would show a write to a column that these rules lack.
TEST(FirstSet, KeepsTheInvariantsInEveryTick) {
  int files = 0;
  for (const auto& file : fs::directory_iterator(fs::path(KIRKWOOD_CORPUS) / "rules-1")) {
    play_file(file.path(), sim::kFirstRulesVersion,
              [](const sim::Simulation& simulation, const sim::TickInput& /*input*/) {
                const std::optional<sim::Error> broken = sim::check_invariants(simulation.world());
                EXPECT_EQ(broken.value_or(sim::Error{}).message, "") << simulation.world().tick();
              });
    ++files;
  }
  EXPECT_EQ(files, 26);
}

// Their levels are of format 1, so today's rules must leave every old column as it was.
TEST(FirstSet, PlaysTheSameUnderTodaysRules) {
  int compared = 0;
  for (const auto& file : fs::directory_iterator(fs::path(KIRKWOOD_CORPUS) / "rules-1")) {
    auto reader = replays::Reader::open(file.path());
    ASSERT_TRUE(reader);
    if (reader->header().previous) continue;
    sim::Rules rules = reader->header().rules;
    sim::Simulation then(rules);
    rules.version = sim::kRulesVersion;
    rules.options.difficulty = sim::Difficulty::Hard;
    sim::Simulation today(rules);
    then.start();
    today.start();
    for (auto item = reader->next(); item && *item != replays::Reader::Item::End;
         item = reader->next()) {
      for (std::size_t step = 0;
           *item != replays::Reader::Item::Keyframe && step < reader->ticks().size(); ++step) {
        then.step(reader->ticks().input(step));
        today.step(reader->ticks().input(step));
      }
    }
    EXPECT_GT(today.world().tick(), 300U);
    EXPECT_EQ(replays::compare_states(then.world(), today.world()).count, 0U) << file;
    ++compared;
  }
  EXPECT_EQ(compared, 25);
}

TEST(CurrentSet, HasAPlayerWhoDropsOutOfALossyLink) {
  Coverage coverage;
  coverage.add_file(current_set() / "lossy-link.kwr");
  EXPECT_TRUE(coverage.commands.contains(sim::CommandKind::Drop));
}

TEST(CurrentSet, HasAMatchThatResumesWhereAnotherStoppedAndGetsItsPlayersBack) {
  const replays::Verdict before = replays::verify_replay(current_set() / "interrupted.kwr");
  const auto after = replays::Reader::open(current_set() / "resumed.kwr");
  ASSERT_TRUE(after);
  EXPECT_EQ(after->header().previous,
            (replays::PreviousPart{1, before.ticks_verified, before.final_hash}));
  Coverage coverage;
  coverage.add_file(current_set() / "resumed.kwr");
  EXPECT_TRUE(coverage.commands.contains(sim::CommandKind::Return));
}

/// Sums that between them tell apart every mode below. `volatile` defers them to run time.
std::array<float, 4> sensitive_sums() {
  const volatile float one = 1;
  const volatile float small = 0.75F * std::numeric_limits<float>::epsilon();
  const volatile float denormal = std::numeric_limits<float>::denorm_min();
  const volatile float twice = denormal + denormal;
  return {one + small, -one - small, one + small / 2, twice * 1e30F};
}

void flush_denormals() {
#if defined(__SSE__)
  _mm_setcsr(_mm_getcsr() | 0x8040U);  // flush to zero, and denormals are zero
#elif defined(__aarch64__)
  std::uint64_t control = 0;
  asm volatile("mrs %0, fpcr" : "=r"(control));
  asm volatile("msr fpcr, %0" : : "r"(control | (1U << 24U)));
#endif
}

class CallersFloatMode : public testing::Test {
 protected:
  void TearDown() override { std::fesetenv(FE_DFL_ENV); }

  void expect_the_set_to_verify() {
    const std::array<float, 4> odd = sensitive_sums();
    ASSERT_NE(odd, standard_) << "the mode is not in force";
    for (const auto& file : fs::directory_iterator(current_set())) {
      const replays::Verdict verdict = replays::verify_replay(file.path());
      EXPECT_EQ(verdict.status, replays::VerifyStatus::Ok) << file << ": " << verdict.message;
    }
    EXPECT_EQ(sensitive_sums(), odd) << "the caller's mode was not put back";
  }

 private:
  std::array<float, 4> standard_ = sensitive_sums();
};

TEST_F(CallersFloatMode, RoundingUpAltersNothing) {
  std::fesetround(FE_UPWARD);
  expect_the_set_to_verify();
}

TEST_F(CallersFloatMode, RoundingDownAltersNothing) {
  std::fesetround(FE_DOWNWARD);
  expect_the_set_to_verify();
}

TEST_F(CallersFloatMode, RoundingTowardsZeroAltersNothing) {
  std::fesetround(FE_TOWARDZERO);
  expect_the_set_to_verify();
}

/// The hash after `advance` has turned an asteroid whose orientation has a denormal part.
template <class F>
std::uint64_t hash_with_a_denormal(F advance) {
  sim::Simulation simulation({.levels = {sim::field_level(1)}});
  simulation.start();
  simulation.world().asteroids.spin.set(0, sim::Vec3(0));
  simulation.world().asteroids.orientation.set(0, {1.0F, 1e-40F, 0.0F, 0.0F});
  advance(simulation);
  return sim::hash_state(simulation.world());
}

TEST_F(CallersFloatMode, FlushingDenormalsAltersNothing) {
  // Play seldom makes a denormal, so the set alone might verify with no guard at all.
  const auto step = [](sim::Simulation& simulation) { simulation.step(); };
  const auto unguarded = [](sim::Simulation& simulation) {
    sim::make_fast_physics(simulation.world())->integrate(simulation.world());
  };
  const std::uint64_t after_step = hash_with_a_denormal(step);
  const std::uint64_t after_unguarded = hash_with_a_denormal(unguarded);
  flush_denormals();
  EXPECT_NE(hash_with_a_denormal(unguarded), after_unguarded);
  EXPECT_EQ(hash_with_a_denormal(step), after_step);
  expect_the_set_to_verify();
}

}  // namespace
}  // namespace kirkwood::tests
