// Long matches in which players come and go, and levels and rounds change.

#include <set>

#include "sim/rules/validation.hpp"
#include "sim/state/encoding.hpp"
#include "tests/sim/all_pairs_physics.hpp"
#include "tests/sim/state_checks.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace sim;

constexpr Count kMatchSeats = 6;
constexpr std::uint64_t kSeed = 3;
constexpr int kTicks = 3000;

/// Three short levels that differ in size, radii, shield and speed caps.
Rules varied_rules(Mode mode) {
  Level level = crowded_level();
  for (AsteroidGroup& group : level.groups) group.count /= 3;
  Tuning& tuning = level.tuning;
  tuning.world_size_m = Vec3(54);
  tuning.campaign_quota = 6;
  tuning.campaign_time_limit_s = 2;
  tuning.versus_time_limit_s = 3;
  tuning.ship_shield = 20;
  tuning.drone_count = 3;
  tuning.drone_interval_s = 0.1F;
  tuning.drone_distance_m = 15;
  tuning.pickup_chance = 1;
  tuning.pool_shots_per_seat = 4;
  tuning.pool_pickups = 4;
  Rules rules = rules_of(level, mode, kSeed, kMatchSeats);
  rules.levels.resize(3, level);
  Tuning& large = rules.levels[1].tuning;
  large.world_size_m = {130, 112, 120};
  large.world_speed_cap_mps = 150;
  large.asteroid_radius_m = 2.5F;
  large.ship_radius_m = 4;
  large.ship_shield = 5000;
  Tuning& small = rules.levels[2].tuning;
  small.world_size_m = {45, 50, 45};
  small.world_speed_cap_mps = 2;
  small.asteroid_radius_m = 0.7F;
  small.ship_radius_m = 0.25F;
  small.ship_clearance_m = 100;
  small.ship_shield = 1;
  EXPECT_EQ(validate(rules).value_or(Error{}).message, "");
  return rules;
}

/// A campaign of one objective, or rivals in teams who first warm up.
Rules rules_2(Mode mode, Objective objective) {
  Rules rules = rules_of(objective_level(objective), mode, kSeed, kMatchSeats);
  rules.levels.resize(3, rules.levels[0]);
  rules.options = {.difficulty = Difficulty::Easy, .teams = true, .warm_up = mode == Mode::Versus};
  return rules;
}

struct Scene {
  std::string name;
  Rules rules;
};

void PrintTo(const Scene& match, std::ostream* out) {
  *out << match.name;
}

std::vector<Scene> matches() {
  std::vector<Scene> all;
  all.reserve(std::size(kModes));
  for (const ModeRules& mode : kModes)
    all.push_back({std::string(mode.name), varied_rules(mode.mode)});
  for (const Objective objective : kObjectives) {
    all.push_back({std::string(word_for(objective)), rules_2(Mode::Campaign, objective)});
  }
  all.push_back({"teams", rules_2(Mode::Versus, Objective::Burst)});
  return all;
}

/// Random players who also leave, drop, return and join again.
class FicklePlayers {
 public:
  TickInput next() {
    constexpr std::array kKinds{
        CommandKind::Leave,       CommandKind::Drop,   CommandKind::Join,  CommandKind::Join,
        CommandKind::Return,      CommandKind::Return, CommandKind::Ready, CommandKind::ChooseTeam,
        CommandKind::ChooseLevel, CommandKind::Start};
    TickInput input = players_.next();
    Random random(random_state_);
    if (!input.commands.empty() || random.below(5) != 0) return input;
    command_ = {.kind = kKinds[random.below(kKinds.size())],
                .seat = static_cast<SeatId>(random.below(kMatchSeats)),
                .value = static_cast<std::uint8_t>(random.below(4))};
    input.commands = {&command_, 1};
    return input;
  }

 private:
  RandomPlayers players_{kMatchSeats, kSeed};
  std::uint64_t random_state_ = kSeed;
  Command command_;
};

class WholeMatch : public testing::TestWithParam<Scene> {
  testing::ScopedTrace trace_{__FILE__, __LINE__, "seed " + std::to_string(kSeed)};
};

TEST_P(WholeMatch, EqualsTheOracleAndACopyLoadedAtEveryTick) {
  const Rules rules = GetParam().rules;
  Simulation fast(rules);
  Simulation loaded(rules);
  World world(rules);
  AllPairsPhysics oracle;
  StepBuffers buffers(world);
  fast.start();
  start_match({world, oracle, buffers});
  FicklePlayers players;
  std::set<int> levels;
  for (int tick = 0; tick < kTicks; ++tick) {
    ASSERT_EQ(load_state(loaded.world(), saved_state(world)).value_or(Error{}).message, "") << tick;
    const TickInput input = players.next();
    step({world, oracle, buffers}, input);
    fast.step(input);
    loaded.step(input);
    ASSERT_TRUE(same_state(world, fast.world()));
    ASSERT_TRUE(same_state(world, loaded.world()));
    levels.insert(world.match.level());
  }
  EXPECT_EQ(levels.size(), rules.mode == Mode::Field ? 1U : 3U);
  EXPECT_EQ(world.match.round() > 5, rules.mode != Mode::Field);
}

TEST_P(WholeMatch, AllocatesNothing) {
  Simulation simulation(GetParam().rules);
  FicklePlayers players;
  const AllocationCounter allocations;
  simulation.start();
  for (int tick = 0; tick < kTicks; ++tick) simulation.step(players.next());
  EXPECT_EQ(allocations.count(), 0U);
}

TEST_P(WholeMatch, NobodyAppearsInsideAnAsteroidOrAShip) {
  World world(GetParam().rules);
  StepBuffers buffers(world);
  // Contacts are sought after ships appear and before anything moves.
  struct Inspector : AllPairsPhysics {
    void for_each_contact(const World& now, FunctionRef<void(Slot, Slot)> visit) override {
      for (const Event& event : events->span()) {
        if (event.kind == EventKind::ShipSpawned) inspect(now, event.seat);
      }
      AllPairsPhysics::for_each_contact(now, visit);
    }
    void inspect(const World& now, Slot seat) {
      ++spawns;
      const auto meets = [&](Position position, float radius_m) {
        return now.space().within(now.ships.position[seat], position,
                                  radius_m + now.tuning().ship_radius_m);
      };
      for (const Slot slot : now.asteroids.live()) {
        EXPECT_FALSE(meets(now.asteroids.position[slot], now.asteroids.radius_m[slot]))
            << now.tick();
      }
      for (const Slot other : now.ships.live()) {
        if (other == seat || !now.ships.is_flying(other)) continue;
        EXPECT_FALSE(meets(now.ships.position[other], now.tuning().ship_radius_m)) << now.tick();
      }
    }
    const Events* events = nullptr;
    int spawns = 0;
  } inspector;
  inspector.events = &buffers.events;
  start_match({world, inspector, buffers});
  FicklePlayers players;
  for (int tick = 0; tick < kTicks; ++tick) step({world, inspector, buffers}, players.next());
  EXPECT_GT(inspector.spawns, 50);
}

INSTANTIATE_TEST_SUITE_P(Modes, WholeMatch, testing::ValuesIn(matches()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace kirkwood::tests
