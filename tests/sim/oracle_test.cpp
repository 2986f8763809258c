#include <algorithm>
#include <list>

#include "sim/jobs/thread_pool.hpp"
#include "sim/os/threads.hpp"
#include "sim/physics/kernels.hpp"
#include "sim/rules/validation.hpp"
#include "tests/sim/all_pairs_physics.hpp"
#include "tests/sim/state_checks.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace sim;

constexpr Count kSeats = 6;
constexpr int kTicks = 300;
constexpr std::uint64_t kSeeds = 3;

/// One kind of world: a change to the crowded level, and one to the state after the start.
struct Scene {
  const char* name;
  void (*shape)(Rules&) = [](Rules&) {};
  void (*arrange)(World&) = [](World&) {};
  /// Checks that the run met what the scene is for; true if it did so in this tick.
  bool (*witness)(const World&) = [](const World&) { return true; };
};

void PrintTo(const Scene& scene, std::ostream* out) {
  *out << scene.name;
}

void make_dense(Rules& rules) {
  rules.levels[0].tuning.world_size_m = Vec3(53);  // 19% full
  rules.levels[0].tuning.world_restitution = 0.7F;
}

void make_tiny(Rules& rules) {
  Level& level = rules.levels[0];
  level.tuning.world_size_m = Vec3(40);  // the least there is
  level.tuning.gun_speed_mps = 100;
  level.tuning.asteroid_radius_m = 1.5F;
  level.groups = {{.count = 21, .rank = 1, .kind = AsteroidKind::Ice, .speed_mps = 15}};
}

void make_uneven(Rules& rules) {
  rules.levels[0].tuning.world_size_m = {51, 333.3F, 61};
}

/// Positions are 400 times coarser along the world than across it, and the crowd is on its seam.
void make_long(Rules& rules) {
  Level& level = rules.levels[0];
  level.tuning.world_size_m = {20000, 51, 51};
  level.tuning.ship_damage_per_kj = 0;
  for (AsteroidGroup& group : level.groups) {
    group.center.x = 0;
    group.extent.x = 0.01F;
  }
}

/// Brings the ships to the crowd of `make_long`.
void park_ships_on_the_seam(World& world) {
  for (Slot seat = 0; seat < kSeats; ++seat) {
    world.ships.take(seat);
    world.ships.status[seat] = ShipStatus::Parked;
    world.ships.shield[seat] = world.tuning().ship_shield;
    world.ships.position.set(seat, world.random().position() * Position(0, 1, 1));
  }
}

void make_fast(Rules& rules) {
  Level& level = rules.levels[0];
  level.tuning.world_size_m = Vec3(120);
  level.tuning.world_speed_cap_mps = 200;
  level.tuning.gun_speed_mps = 900;
  level.tuning.ship_damage_per_kj = 0;
  for (AsteroidGroup& group : level.groups) group.speed_mps = 200;
}

void make_pools_small(Rules& rules) {
  Tuning& tuning = rules.levels[0].tuning;
  tuning.pool_asteroids = rules.levels[0].asteroid_count();
  tuning.asteroid_fragments = 8;
  tuning.pool_shots_per_seat = 1;
  tuning.gun_interval_s = 0.02F;
  tuning.pool_pickups = 1;
  tuning.pickup_chance = 1;
}

void make_campaign(Rules& rules) {
  rules.mode = Mode::Campaign;
  rules.levels[0].tuning.campaign_quota = 6;
  rules.levels[0].tuning.drone_count = 3;
  rules.levels[0].tuning.drone_interval_s = 0.2F;
  rules.levels.push_back(rules.levels[0]);
  make_uneven(rules);
}

void make_versus(Rules& rules) {
  rules.mode = Mode::Versus;
  rules.levels[0].tuning.versus_time_limit_s = 1.5F;
}

/// Moves each asteroid onto a face, edge or corner of the box, or half a side from one.
void move_to_seams(World& world) {
  constexpr std::array<std::uint32_t, 5> kEdges = {0, 1, 0xFFFF'FFFF, 0x7FFF'FFFF, 0x8000'0000};
  for (const Slot slot : world.asteroids.live()) {
    Position position = world.asteroids.position[slot];
    const std::uint32_t axes = 1 + world.random().below(7);
    for (int axis = 0; axis < 3; ++axis) {
      if (((axes >> axis) & 1) != 0) position[axis] = kEdges[world.random().below(kEdges.size())];
    }
    world.asteroids.position.set(slot, position);
  }
}

/// Stacks asteroids five to a point, and stops some stacks dead so that they stay that way.
void stack_centres(World& world) {
  for (const Slot slot : world.asteroids.live()) {
    world.asteroids.position.set(slot, world.asteroids.position[slot - slot % 5]);
    if (slot % 10 < 5) world.asteroids.velocity.set(slot, Vec3(0));
  }
}

/// More pairs than the default scratch space holds.
void stack_a_hundred(World& world) {
  for (Slot slot = 0; slot < 100; ++slot) world.asteroids.position.set(slot, Position(0));
}

bool pools_are_full(const World& world) {
  const auto full = [](const Pool& pool) { return pool.count() == pool.capacity(); };
  return full(world.asteroids) && full(world.shots) && full(world.pickups);
}

bool later_round(const World& world) {
  return world.match.round() > 1;
}

const std::array kScenes = {
    Scene{.name = "Field", .shape = [](Rules& rules) { rules.levels = {field_level(400)}; }},
    Scene{.name = "Dense", .shape = make_dense},
    Scene{.name = "Tiny", .shape = make_tiny},
    Scene{.name = "UnevenSides", .shape = make_uneven},
    Scene{.name = "LongAndThin", .shape = make_long, .arrange = park_ships_on_the_seam},
    Scene{.name = "AtTheSpeedCap", .shape = make_fast},
    Scene{.name = "SeamsAndCorners", .arrange = move_to_seams},
    Scene{.name = "CoincidentCentres", .arrange = stack_centres},
    Scene{.name = "HundredAtOnePoint", .arrange = stack_a_hundred},
    Scene{.name = "FullPools", .shape = make_pools_small, .witness = pools_are_full},
    Scene{.name = "ChangingLevels", .shape = make_campaign, .witness = later_round},
    Scene{.name = "VersusRounds", .shape = make_versus, .witness = later_round},
};

/// Each broad phase on every instruction set and on three threads. Then whichever is cheaper: with
/// the usual scratch space, with far too little, with about enough (so that it runs out now and
/// then), and on the scalar kernels with hardly any.
std::vector<PhysicsOptions> ways_to_compute(const Rules& rules, JobSystem& jobs) {
  std::vector<PhysicsOptions> ways;
  for (const Kernels& kernels : available_kernels()) {
    ways.push_back({.kernels = &kernels, .scratch_pairs = 100'000});  // which keeps it scanning
    ways.push_back({.kernels = &kernels, .broad_phase = BroadPhase::Courses});
    ways.push_back({.kernels = &kernels, .broad_phase = BroadPhase::Sorting});
  }
  ways.push_back({});
  ways.push_back({.broad_phase = BroadPhase::Courses, .jobs = &jobs});
  ways.push_back({.broad_phase = BroadPhase::Sorting, .jobs = &jobs});
  ways.push_back({.scratch_pairs = 7});
  ways.push_back({.scratch_pairs = rules.levels[0].asteroid_count()});
  ways.push_back({.kernels = find_kernels("scalar"), .scratch_pairs = 1});
  return ways;
}

bool same_event(const Event& a, const Event& b) {
  return std::tie(a.kind, a.seat, a.victim, a.detail, a.position, a.size) ==
         std::tie(b.kind, b.seat, b.victim, b.detail, b.position, b.size);
}

struct Coverage {
  std::size_t contacts = 0;
  std::size_t hits = 0;
  std::size_t bursts = 0;
  bool witnessed = false;
};

void compare_with_oracle(const Scene& scene, std::uint64_t seed, Coverage& coverage) {
  Rules rules = rules_of(crowded_level(), Mode::Field, seed, kSeats);
  scene.shape(rules);
  const std::optional<Error> error = validate(rules);
  ASSERT_FALSE(error) << error.value_or(Error{}).message;

  World world(rules);
  AllPairsPhysics oracle;
  StepBuffers buffers(world);
  start_match({world, oracle, buffers});
  scene.arrange(world);
  const std::unique_ptr<JobSystem> jobs = sim::start_thread_pool(3);
  const std::vector<PhysicsOptions> ways = ways_to_compute(rules, *jobs);
  std::list<Simulation> simulations;
  for (const PhysicsOptions& way : ways) {
    simulations.emplace_back(rules, way).start();
    scene.arrange(simulations.back().world());
  }

  RandomPlayers players(kSeats, seed);
  for (int tick = 0; tick < kTicks; ++tick) {
    const TickInput input = players.next();
    step({world, oracle, buffers}, input);
    ASSERT_TRUE(holds_invariants(world));
    auto way = ways.begin();
    for (Simulation& fast : simulations) {
      fast.step(input);
      ASSERT_TRUE(same_state(world, fast.world()))
          << "on " << (way->kernels != nullptr ? way->kernels->name : "best") << " by broad phase "
          << static_cast<int>(way->broad_phase) << " with scratch space "
          << testing::PrintToString(way->scratch_pairs);
      ASSERT_TRUE(std::ranges::equal(buffers.events.span(), fast.events(), same_event));
      ++way;
    }
    coverage.hits += std::ranges::count(buffers.events, EventKind::AsteroidHit, &Event::kind);
    coverage.bursts += std::ranges::count(buffers.events, EventKind::AsteroidBurst, &Event::kind);
    coverage.witnessed |= scene.witness(world);
  }
  coverage.contacts += oracle.contacts();
}

class FastPath : public testing::TestWithParam<Scene> {};

TEST_P(FastPath, EqualsAllPairsBitForBit) {
  Coverage coverage;
  for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    ASSERT_NO_FATAL_FAILURE(compare_with_oracle(GetParam(), seed, coverage));
  }
  EXPECT_GE(coverage.contacts, 50U);
  EXPECT_GE(coverage.hits, 50U);
  EXPECT_GE(coverage.bursts, 10U);
  EXPECT_TRUE(coverage.witnessed);
}

INSTANTIATE_TEST_SUITE_P(Worlds, FastPath, testing::ValuesIn(kScenes));

/// Visits the least that the contract allows, backwards. The fast path's generous envelopes would
/// hide a caller that asks for too small an area.
struct SparingPhysics : AllPairsPhysics {
  void for_each_near(const World& world, const Sphere& area,
                     FunctionRef<void(Slot)> visit) const override {
    for (Slot slot = world.asteroids.extent(); slot-- > 0;) {
      const Sphere body = world.asteroids.bounds(slot);
      if (world.asteroids.is_live(slot) &&
          world.space().within(area.center, body.center, area.radius_m + body.radius_m)) {
        visit(slot);
      }
    }
  }
};

TEST(Step, AsksForEveryAsteroidThatMattersAndIgnoresTheirOrder) {
  Rules rules = rules_of(crowded_level());
  make_fast(rules);
  rules.levels[0].tuning.gun_speed_mps = 50;  // so that rocks run into shots
  World world(rules);
  World twin(rules);
  AllPairsPhysics oracle;
  SparingPhysics sparing;
  StepBuffers buffers(world);
  start_match({world, oracle, buffers});
  start_match({twin, sparing, buffers});
  RandomPlayers players(rules.seats, 1);
  for (int tick = 0; tick < kTicks; ++tick) {
    const TickInput input = players.next();
    step({world, oracle, buffers}, input);
    step({twin, sparing, buffers}, input);
    ASSERT_TRUE(same_state(world, twin));
  }
  EXPECT_GE(world.match.bursts(), 10U);
}

TEST(LargeField, HasExactlyTheContactsOfAllPairs) {
  using Pairs = std::vector<std::pair<Slot, Slot>>;
  World world(field_rules(5000));
  const std::unique_ptr<Physics> owned = make_fast_physics(world);
  Physics& fast = *owned;
  AllPairsPhysics oracle;
  StepBuffers buffers(world);
  const auto contacts_of = [&](Physics& physics) {
    Pairs pairs;
    physics.refresh(world);
    physics.for_each_contact(world, [&](Slot a, Slot b) { pairs.emplace_back(a, b); });
    return pairs;
  };
  start_match({world, fast, buffers});
  for (int sample = 0; sample < 20; ++sample) {
    for (int tick = 0; tick < 50; ++tick) step({world, fast, buffers}, {});
    ASSERT_EQ(contacts_of(fast), contacts_of(oracle)) << "at tick " << world.tick();
  }
  EXPECT_GE(oracle.contacts(), 20U);
}

TEST(LargeField, IsTheSameOnAnyNumberOfThreadsAndAllocatesNothing) {
  const Rules rules = field_rules(20'000);
  for (const std::size_t threads : {2, 3, 7}) {
    Simulation one(rules);
    const std::unique_ptr<JobSystem> jobs = sim::start_thread_pool(threads);
    Simulation several(rules, {.jobs = jobs.get()});
    one.start();
    several.start();
    RandomPlayers players(rules.seats, 1);
    const AllocationCounter allocations;
    for (int tick = 0; tick < 600; ++tick) {
      const TickInput input = players.next();
      one.step(input);
      several.step(input);
    }
    EXPECT_EQ(allocations.count(), 0U) << threads;
    EXPECT_TRUE(same_state(one.world(), several.world())) << threads;
  }
}

TEST(LargeField, GetsMoreThreadsOnlyWhereTheyGain) {
  EXPECT_FALSE(thread_pool_for(field_rules(2 * kAsteroidsPerThread - 1)));
  EXPECT_EQ(thread_pool_for(field_rules(2 * kAsteroidsPerThread)) != nullptr,
            os::usable_cores() > 1);
  EXPECT_EQ(thread_count_for(field_rules(3 * kAsteroidsPerThread), 64), 3U);
  EXPECT_EQ(thread_count_for(field_rules(kMaxAsteroids), 64), 6U);
  EXPECT_EQ(thread_count_for(field_rules(kMaxAsteroids), 2), 2U);
}

TEST(Kernels, IncludeSimdAndEndWithScalar) {
  const std::span<const Kernels> list = available_kernels();
  ASSERT_GE(list.size(), 2U);
  EXPECT_EQ(list.back().name, "scalar");
  for (std::size_t i = 0; i + 1 < list.size(); ++i) {
    EXPECT_NE(list[i].name, "scalar");
    EXPECT_NE(list[i].integrate, list[i + 1].integrate) << list[i].name;
  }
}

TEST(Kernels, AreFoundByNameInAnyCase) {
  EXPECT_EQ(find_kernels("best"), &available_kernels().front());
  EXPECT_EQ(find_kernels("SCALAR"), &available_kernels().back());
  EXPECT_EQ(find_kernels("abacus"), nullptr);
}

}  // namespace
}  // namespace kirkwood::tests
