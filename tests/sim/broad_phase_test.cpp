// The broad phases on levels of every kind: that they find the right pairs, and how much work that
// takes them. Work is counted in calls to the kernels, so no test here depends on a clock.

#include <gtest/gtest.h>

#include <bit>
#include <list>
#include <set>

#include "sim/physics/kernels.hpp"
#include "tests/sim/all_pairs_physics.hpp"
#include "tests/sim/state_checks.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/random_levels.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace sim;

/// Groups of eight bodies that were tested.
struct Work {
  std::size_t by_courses = 0;
  std::size_t by_sorting = 0;
};
Work work;

const Kernels& counting_kernels() {
  static const Kernels kernels = [] {
    Kernels counting = available_kernels().front();
    counting.find_touching = [](const Probe& probe, std::span<const Bucket* const> buckets,
                                Slot* found) {
      work.by_courses += buckets.size();
      return available_kernels().front().find_touching(probe, buckets, found);
    };
    counting.find_contacts = [](const Space& space, const SortedBodies& bodies,
                                std::span<BodyRun> runs) {
      for (const BodyRun& run : runs) work.by_sorting += 1 + std::popcount(run.lanes >> 1U) / 8;
      available_kernels().front().find_contacts(space, bodies, runs);
    };
    return counting;
  }();
  return kernels;
}

Work work_of(Simulation& simulation, int ticks) {
  work = {};
  for (int tick = 0; tick < ticks; ++tick) simulation.step();
  return work;
}

/// For each asteroid and tick, once it is under way.
double steady_work(const Level& level, int ticks) {
  Simulation simulation(rules_of(level), {.kernels = &counting_kernels()});
  simulation.start();
  work_of(simulation, 100);
  const Work done = work_of(simulation, ticks);
  return static_cast<double>(done.by_courses + done.by_sorting) / ticks / level.asteroid_count();
}

TEST(BroadPhases, GiveTheOraclesStateOnRandomLevels) {
  std::size_t contacts = 0;
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    const Rules rules = rules_of(random_level(seed, 150), Mode::Field, seed, 2);
    World world(rules);
    AllPairsPhysics oracle;
    StepBuffers buffers(world);
    start_match({world, oracle, buffers});
    std::list<Simulation> simulations;
    for (const BroadPhase way : {BroadPhase::Cheaper, BroadPhase::Courses, BroadPhase::Sorting})
      simulations.emplace_back(rules, PhysicsOptions{.broad_phase = way}).start();
    RandomPlayers players(rules.seats, seed);
    for (int tick = 0; tick < 70; ++tick) {
      const TickInput input = players.next();
      step({world, oracle, buffers}, input);
      for (Simulation& each : simulations) each.step(input);
    }
    for (const Simulation& each : simulations)
      ASSERT_TRUE(same_state(world, each.world())) << "seed " << seed;
    contacts += oracle.contacts();
  }
  EXPECT_GE(contacts, 500U);
}

TEST(BroadPhases, FindEachAsteroidOnceInAreasOfAnySize) {
  std::size_t touched = 0;
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    for (const BroadPhase way : {BroadPhase::Courses, BroadPhase::Sorting}) {
      Simulation simulation(rules_of(random_level(seed, 1000)), {.broad_phase = way});
      simulation.start();
      simulation.step();
      World& world = simulation.world();
      for (const float radius_m : {0.1F, 10.0F, 400.0F, 30'000.0F}) {
        const Sphere area{world.asteroids.position[world.random().below(1000)], radius_m};
        std::multiset<Slot> found;
        simulation.refreshed_physics().for_each_near(world, area,
                                                     [&](Slot slot) { found.insert(slot); });
        for (const Slot slot : world.asteroids.live()) {
          const Sphere body = world.asteroids.bounds(slot);
          const bool touches =
              world.space().within(area.center, body.center, radius_m + body.radius_m);
          ASSERT_TRUE(touches ? found.count(slot) == 1 : found.count(slot) <= 1)
              << "seed " << seed << ", " << radius_m << " m, slot " << slot;
          touched += touches ? 1 : 0;
        }
      }
    }
  }
  EXPECT_GE(touched, 80'000U);
}

TEST(BroadPhases, OneLargeAsteroidDoesNotBurdenTheSmallOnes) {
  Level level{.name = "Small"};
  level.tuning.world_size_m = Vec3(150);
  level.groups = {{.count = 4000, .rank = 0}};
  const double without = steady_work(level, 200);
  level.groups.push_back({.count = 1, .rank = 3});
  EXPECT_LT(steady_work(level, 200), 1.3 * without);
}

TEST(BroadPhases, DoBoundedWorkForEachAsteroidOnRandomLevels) {
  for (std::uint64_t seed = 1; seed <= 40; ++seed)
    EXPECT_LT(steady_work(random_level(seed, 2000), 10), 8) << "seed " << seed;
}

TEST(BroadPhases, SortATightSwarmInAnEmptyWorldAsCheaplyAsAnEvenCrowd) {
  Level level{.name = "Swarm"};
  level.tuning.world_size_m = Vec3(10'000);
  level.tuning.world_speed_cap_mps = 200;
  level.tuning.asteroid_radius_m = 1;
  const AsteroidGroup swarm{
      .count = 500, .rank = 0, .speed_mps = 1, .drift_mps = {150, 0, 0}, .extent = Vec3(0.01F)};
  level.groups.assign(8, swarm);
  EXPECT_LT(steady_work(level, 10), 3);
}

TEST(BroadPhases, SortWhileAsteroidsAreFastAndReturnToCoursesWithoutAllocating) {
  Level level{.name = "Fast"};
  level.tuning.world_size_m = Vec3(200);
  level.tuning.world_speed_cap_mps = 200;
  level.groups = {{.count = 1000, .rank = 0, .speed_mps = 200}};
  Simulation simulation(rules_of(level), {.kernels = &counting_kernels()});
  Simulation twin(rules_of(level), {.broad_phase = BroadPhase::Courses});
  const auto run = [&](int ticks) {
    work_of(twin, ticks);
    return work_of(simulation, ticks);
  };
  simulation.start();
  twin.start();
  const AllocationCounter allocations;
  run(50);
  const Work fast = run(300);
  for (World* world : {&simulation.world(), &twin.world()}) {
    for (const Slot slot : world->asteroids.live())
      world->asteroids.velocity.set(slot, world->asteroids.velocity[slot] * 0.01F);
  }
  run(130);
  const Work calm = run(100);
  EXPECT_EQ(allocations.count(), 0U);
  EXPECT_EQ(fast.by_courses, 0U);
  EXPECT_GT(fast.by_sorting, 0U);
  EXPECT_GT(calm.by_courses, 0U);
  EXPECT_EQ(calm.by_sorting, 0U);
  EXPECT_TRUE(same_state(simulation.world(), twin.world()));
}

}  // namespace
}  // namespace kirkwood::tests
