#include <xxhash.h>

#include <limits>
#include <memory>

#include "sim/state/encoding.hpp"
#include "tests/sim/state_checks.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace sim;

constexpr Count kSeats = 4;

/// Rules under which every pool is used, and rounds and levels change within seconds.
Rules busy_rules(Mode mode) {
  Level level = crowded_level();
  level.tuning.drone_count = 2;
  level.tuning.drone_interval_s = 0.1F;
  level.tuning.pickup_chance = 0.5F;
  level.tuning.campaign_quota = 15;
  level.tuning.versus_time_limit_s = 2;
  Rules rules = rules_of(level, mode, 7, kSeats);
  rules.levels.push_back(level);
  rules.levels[1].tuning.world_size_m = {70, 55, 90};
  return rules;
}

void play(Simulation& simulation, int ticks) {
  RandomPlayers players(kSeats, 7);
  simulation.start();
  for (int tick = 0; tick < ticks; ++tick) simulation.step(players.next());
}

std::string load_error(World& world, std::span<const std::uint8_t> bytes) {
  return load_state(world, bytes).value_or(Error{}).message;
}

class EachMode : public testing::TestWithParam<Mode> {};

TEST_P(EachMode, StateSavedAtAnyTickRunsOnWithTheSameHashes) {
  constexpr std::size_t kSaves = 240;
  constexpr std::size_t kRunOnTicks = 30;
  const Rules rules = busy_rules(GetParam());
  Simulation original(rules);
  original.start();
  RandomPlayers players(kSeats, 7);
  std::vector<std::uint64_t> hashes;
  std::vector<std::pair<std::vector<std::uint8_t>, RandomPlayers>> saves;
  for (std::size_t tick = 0; tick < kSaves + kRunOnTicks; ++tick) {
    hashes.push_back(hash_state(original.world()));
    saves.emplace_back(saved_state(original.world()), players);
    original.step(players.next());
  }
  ASSERT_TRUE(GetParam() == Mode::Field || original.world().match.round() > 1);

  // Going backwards makes the used world forget slots, and its physics a stale cache.
  for (std::size_t from = kSaves; from-- > 0;) {
    auto& [bytes, same_players] = saves[from];
    Simulation fresh(rules);
    ASSERT_EQ(load_error(fresh.world(), bytes), "");
    ASSERT_EQ(load_error(original.world(), bytes), "");
    for (std::size_t tick = from; tick < from + kRunOnTicks; ++tick) {
      ASSERT_EQ(hash_state(fresh.world()), hashes[tick]) << "saved at " << from << ", at " << tick;
      ASSERT_TRUE(same_state(fresh.world(), original.world())) << "saved at " << from;
      const TickInput input = same_players.next();
      fresh.step(input);
      original.step(input);
    }
  }
}

TEST_P(EachMode, SteppingHashingAndSavingAllocateNothing) {
  for (const PhysicsOptions& options : {PhysicsOptions{}, PhysicsOptions{.scratch_pairs = 3}}) {
    Simulation simulation(busy_rules(GetParam()), options);
    RandomPlayers players(kSeats, 7);
    std::vector<std::uint8_t> bytes(max_state_bytes(simulation.world()));
    int bursts = 0;
    const AllocationCounter allocations;
    simulation.start();
    for (int tick = 0; tick < 1000; ++tick) {
      simulation.step(players.next());
      hash_state(simulation.world());
      save_state(simulation.world(), bytes);
      for (const Event& event : simulation.events()) {
        bursts += event.kind == EventKind::AsteroidBurst ? 1 : 0;
      }
    }
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_GT(bursts, 20);
  }
}

INSTANTIATE_TEST_SUITE_P(State, EachMode,
                         testing::Values(Mode::Campaign, Mode::Versus, Mode::Field),
                         [](const auto& each) { return std::string(mode_name(each.param)); });

TEST(Hash, ChangesWithEveryLaneOfEveryColumn) {
  Level level = objective_level(Objective::Burst);
  level.tuning.drone_count = 2;
  level.tuning.drone_interval_s = 0.1F;
  level.tuning.campaign_quota = 1000;
  Simulation simulation(rules_of(level, Mode::Campaign, 7, kSeats));
  play(simulation, 400);
  const std::uint64_t hash = hash_state(simulation.world());
  for (const Pool* pool : simulation.world().pools()) {
    ASSERT_GT(pool->extent(), 0U) << pool->name();
    for (const ColumnData& column : pool->columns()) {
      for (std::uint32_t lane = 0; lane < column.lanes(); ++lane) {
        for (const std::size_t at : {std::size_t{0}, column.value_bytes() * pool->extent() - 1}) {
          column.lane(lane)[at] ^= std::byte{1};
          EXPECT_NE(hash_state(simulation.world()), hash)
              << pool->name() << "." << column.spec().name << " lane " << lane;
          column.lane(lane)[at] ^= std::byte{1};
        }
      }
    }
  }
  EXPECT_EQ(hash_state(simulation.world()), hash);
}

TEST(Hash, IsXxh3OfTheSavedBytes) {
  Simulation simulation(busy_rules(Mode::Field));
  play(simulation, 120);
  const std::vector<std::uint8_t> bytes = saved_state(simulation.world());
  EXPECT_EQ(hash_state(simulation.world()), XXH3_64bits(bytes.data(), bytes.size()));
}

TEST(Load, NamesWhatIsWrong) {
  Simulation simulation(busy_rules(Mode::Field));
  play(simulation, 60);
  World world(simulation.world().rules);
  std::vector<std::uint8_t> bytes = saved_state(simulation.world());
  EXPECT_EQ(load_error(world, {}), "the state ends within its match");
  EXPECT_EQ(load_error(world, std::span(bytes).first(1000)), "the state ends within its asteroids");
  bytes.push_back(0);
  EXPECT_EQ(load_error(world, bytes), "the state has bytes beyond its last pool");
  bytes[0] = 2;
  EXPECT_EQ(load_error(world, bytes), "the state has more match than its rules allow");

  const Slot slot = *simulation.world().asteroids.live();
  simulation.world().asteroids.heat.set(slot, std::numeric_limits<float>::quiet_NaN());
  EXPECT_EQ(load_error(world, saved_state(simulation.world())),
            "asteroids[" + std::to_string(slot) + "].heat is out of range");
}

TEST(Load, RefusesDamagedBytesOrStepsThemSafely) {
  Rules rules = busy_rules(Mode::Campaign);
  for (Level& level : rules.levels) {
    for (AsteroidGroup& group : level.groups) group.count /= 10;
  }
  Simulation simulation(rules);
  play(simulation, 120);
  const std::vector<std::uint8_t> good = saved_state(simulation.world());
  RandomPlayers players(kSeats, 7);
  int accepted = 0;
  int refused = 0;
  for (std::size_t at = 0; at < good.size(); ++at) {
    for (const std::uint8_t flip : {0x01, 0x86}) {
      std::vector<std::uint8_t> bytes = good;
      bytes[at] ^= flip;
      if (load_state(simulation.world(), bytes)) {
        ++refused;
        continue;
      }
      ++accepted;
      for (int tick = 0; tick < 3; ++tick) simulation.step(players.next());
      ASSERT_TRUE(holds_invariants(simulation.world())) << "byte " << at;
    }
  }
  EXPECT_GT(accepted, 100);
  EXPECT_GT(refused, 100);
}

/// A match under the first rules, with ships and asteroids.
class OldWorld : public testing::Test {
 protected:
  OldWorld() { play(simulation_, 60); }

  std::string fault() const { return check_invariants(world_).value_or(Error{}).message; }

  Simulation simulation_{
      {.version = kFirstRulesVersion, .seats = kSeats, .levels = {field_level(20)}}};
  World& world_ = simulation_.world();
};

TEST_F(OldWorld, BreaksAnInvariantWhenAnyNewerColumnIsSet) {
  int newer_columns = 0;
  for (const Pool* pool : world_.pools()) {
    for (const ColumnData& column : pool->columns()) {
      if (world_.rules.has(column.spec().feature)) continue;
      ASSERT_EQ(fault(), "");
      const Slot slot = *pool->live();
      ASSERT_TRUE(pool->is_live(slot));
      std::byte& value = column.lane(0)[slot * column.value_bytes()];
      value ^= std::byte{1};
      EXPECT_EQ(fault(), std::string(pool->name()) + "[" + std::to_string(slot) + "]." +
                             std::string(column.spec().name) + " is set, but these rules lack it");
      value ^= std::byte{1};
      ++newer_columns;
    }
  }
  EXPECT_GT(newer_columns, 20);
}

TEST_F(OldWorld, BreaksAnInvariantWhenANewerPoolHasBeenUsed) {
  // Its own has no slots.
  std::destroy_at(&world_.bolts);
  std::construct_at(&world_.bolts, "bolts", 4, Feature::Enemies);
  EXPECT_EQ(fault(), "");
  world_.bolts.free(world_.bolts.take());
  EXPECT_EQ(fault(), "bolts[0].generation is set, but these rules lack it");
}

TEST_F(OldWorld, BreaksAnInvariantWithAPickupOfMissiles) {
  world_.pickups.free_all();
  world_.pickups.kind[world_.pickups.take()] = PickupKind::Missiles;
  EXPECT_EQ(fault(), "pickups[0].kind is out of range");
}

TEST(Pool, GivesTheLowestFreeSlotAndRefusesWhenFull) {
  Shots pool("shots", 3);
  for (const Slot slot : {0U, 1U, 2U, kNoSlot}) EXPECT_EQ(pool.take(), slot);
  pool.free(2);
  pool.free(0);
  EXPECT_EQ(pool.count(), 1U);
  EXPECT_EQ(pool.extent(), 3U);
  for (const Slot slot : {0U, 2U, kNoSlot}) EXPECT_EQ(pool.take(), slot);
  EXPECT_EQ(Drones("drones", 0).take(), kNoSlot);
}

TEST(Pool, RecycledSlotIsBlankAndHasANewId) {
  Asteroids pool("asteroids", 1);
  const Id first = pool.id(pool.take());
  pool.rank[0] = 2;
  pool.orientation.set(0, {0, 1, 0, 0});
  pool.free(0);
  EXPECT_FALSE(pool.is_live(0));
  EXPECT_EQ(pool.rank[0], -1);
  EXPECT_EQ(pool.orientation[0], kUnrotated);
  EXPECT_NE(pool.id(pool.take()), first);
}

TEST(Pool, SlotOutlivesTheWrapOfItsGeneration) {
  Drones pool("drones", 1);
  for (int use = 0; use < 70'000; ++use) {
    ASSERT_EQ(pool.take(), 0U);
    ASSERT_TRUE(pool.is_live(0));
    pool.free(0);
  }
}

TEST(Pool, VisitsLiveSlotsInOrderWhileTheyAreFreed) {
  Drones pool("drones", 9);
  for (const Slot slot : {8U, 1U, 4U}) pool.take(slot);
  std::vector<Slot> visited;
  for (const Slot slot : pool.live()) {
    visited.push_back(slot);
    pool.free(slot);
  }
  EXPECT_EQ(visited, (std::vector<Slot>{1, 4, 8}));
  EXPECT_EQ(pool.count(), 0U);
}

}  // namespace
}  // namespace kirkwood::tests
