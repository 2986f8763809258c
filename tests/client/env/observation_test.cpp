#include "client/env/observation.hpp"

#include <bit>
#include <map>

#include "replays/playback.hpp"
#include "tests/client/env/games.hpp"
#include "tests/server/cluster/cluster.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::env {
namespace {

using namespace std::chrono_literals;
using ObservedFloats = std::array<float, sizeof(KirkwoodObservation) / sizeof(float)>;

TEST(Observation, ListsTheNearestAsteroidsByTheShortestWayInTheShipsAxes) {
  int across_the_seam = 0;
  for (const int asteroids : {3, 20, 300, 5000}) {
    const env::Setup setup = setup_of(Game{.mode = "field", .asteroids = asteroids}.options());
    Episode episode(setup, 0);
    episode.reset(4);
    std::array<KirkwoodObservation, 1> seen{};
    std::array<KirkwoodRewardParts, 1> parts{};
    for (int step = 0; step < 1200; ++step) {
      episode.step(std::array{KirkwoodAction{.thrust = {0, 0, -1}, .turn = {0.02F, 0, 0.3F}}},
                   parts);
      const sim::World& world = episode.world();
      if (!world.ships.is_flying(0) || step % 10 != 0) continue;
      episode.observe(seen);
      const sim::Position eye = world.ships.position[0];
      std::multimap<float, sim::Slot> by_distance;
      for (const sim::Slot slot : world.asteroids.live()) {
        const float distance_m =
            sim::length(world.space().offset(eye, world.asteroids.position[slot]));
        if (distance_m < setup.sight_m) by_distance.emplace(distance_m, slot);
      }
      auto next = by_distance.begin();
      for (const KirkwoodAsteroid& entry : seen[0].asteroids) {
        ASSERT_EQ(entry.body.present, next == by_distance.end() ? 0 : 1);
        if (next == by_distance.end()) continue;
        const auto [distance_m, slot] = *next++;
        const sim::Position position = world.asteroids.position[slot];
        const sim::Vec3 local =
            sim::unrotate(world.ships.orientation[0], world.space().offset(eye, position));
        ASSERT_NEAR(entry.body.distance * 100, distance_m, 1e-2);
        ASSERT_NEAR(entry.body.direction[0], local.x / distance_m, 1e-4);
        ASSERT_NEAR(entry.body.direction[1], local.y / distance_m, 1e-4);
        ASSERT_NEAR(entry.body.direction[2], local.z / distance_m, 1e-4);
        across_the_seam += std::abs(std::int64_t{position.x} - std::int64_t{eye.x}) > INT32_MAX;
      }
    }
  }
  EXPECT_GT(across_the_seam, 0);
}

KirkwoodAction action_of(const sim::Input& input) {
  using sim::Input;
  KirkwoodAction action{.fire = static_cast<float>(input.buttons & Input::kFire),
                        .missile = static_cast<float>(input.buttons & Input::kMissile)};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    action.thrust[axis] = static_cast<float>(input.thrust[axis]) / Input::kFullThrust;
    action.turn[axis] = static_cast<float>(input.turn[axis]) / Input::kFullTurn;
  }
  return action;
}

/// Of the folder's first replay, by the tick before.
std::map<sim::Tick, std::vector<KirkwoodAction>> actions_in(const std::filesystem::path& folder) {
  auto reader = replays::Reader::open(std::filesystem::directory_iterator(folder)->path());
  const replays::Index index = reader->index();
  sim::Simulation simulation(reader->header().rules);
  std::map<sim::Tick, std::vector<KirkwoodAction>> actions;
  const auto note = [&](const sim::TickInput& tick) {
    for (const sim::Input& input : tick.inputs)
      actions[simulation.world().tick()].push_back(action_of(input));
  };
  EXPECT_FALSE(replays::play(*reader, index.keyframes.front(), index.last_tick, simulation, note));
  return actions;
}

/// But for what snapshots leave out, as docs/bots.md has it: a share of health comes as one byte,
/// drones are placed to 4 mm, and shots and missiles less exactly, which can change their order.
testing::AssertionResult is_alike(const KirkwoodObservation& online,
                                  const KirkwoodObservation& offline) {
  KirkwoodObservation slack{};
  constexpr float kByte = 1.0F / 255;
  for (KirkwoodOtherShip& ship : slack.ships) ship.shield = kByte;
  for (KirkwoodRaider& raider : slack.raiders) raider.health = raider.charge = kByte;
  for (KirkwoodLandmark& landmark : slack.landmarks) landmark.health = landmark.charge = kByte;
  const auto within = [](float metres) {
    return KirkwoodBody{.direction = {2, 2, 2}, .distance = metres / 100, .velocity = {5, 5, 5}};
  };
  std::ranges::fill(slack.drones, KirkwoodBody{0, {5e-3F, 5e-3F, 5e-3F}, 0, {1e-3F, 1e-3F, 1e-3F}});
  std::ranges::fill(slack.shots, within(0.05F));
  std::ranges::fill(slack.missiles, within(3));

  const auto got = std::bit_cast<ObservedFloats>(online);
  const auto wanted = std::bit_cast<ObservedFloats>(offline);
  const auto allowed = std::bit_cast<ObservedFloats>(slack);
  for (std::size_t i = 0; i < got.size(); ++i) {
    if (!(std::abs(got[i] - wanted[i]) <= allowed[i] + 1e-4F))
      return testing::AssertionFailure() << "value " << i << ": " << got[i] << " for " << wanted[i];
  }
  return testing::AssertionSuccess();
}

class OnAServer : public testing::TestWithParam<Game> {};

INSTANTIATE_TEST_SUITE_P(
    Observation, OnAServer,
    testing::Values(kSmallField, Game{.name = "LargeField", .mode = "field", .asteroids = 1000},
                    Game{.name = "Versus", .mode = "versus", .level = "5", .seats = 3},
                    Game{"Teams", "versus", "8", -1, 4, 0, true},
                    Game{.name = "Drones", .mode = "campaign", .level = "7"},
                    Game{.name = "Station", .mode = "campaign", .level = "4", .seats = 2},
                    Game{.name = "Raiders", .mode = "campaign", .level = "10", .seats = 2},
                    Game{.name = "Boss", .mode = "campaign", .level = "6"}),
    testing::PrintToStringParamName());

// Real sessions fly by what they observe. A batch then gets the inputs that the server applied.
TEST_P(OnAServer, IsTheSameAsOffline) {
  constexpr std::uint64_t kSeed = 5;
  const std::size_t seats = GetParam().seats;
  Batch batch(setup_of(GetParam().options()));
  ASSERT_FALSE(batch.reset(kSeed));
  const KirkwoodArrays offline = batch.arrays();
  sim::Rules rules = batch.setup().rules;
  rules.seed = kSeed;
  const tests::TempFolder folder;
  server::ServerSettings settings = tests::settings_for(rules);
  settings.record_folder = folder.path();
  tests::Cluster cluster(settings);
  std::map<std::pair<sim::Tick, std::size_t>, KirkwoodObservation> online;
  for (std::size_t i = 0; i < seats; ++i) {
    protocol::SessionOptions options = tests::players();
    options.keeps_unpredicted = true;
    tests::Client& client = cluster.add_client(options);
    client.pilot = [&online, &client](const protocol::View& /*view*/, sim::SeatId seat,
                                      std::size_t /*index*/) {
      const protocol::Replica& replica = *client.session->unpredicted();
      KirkwoodObservation& seen = online[{replica.view().tick & UINT32_MAX, seat}];
      observe(replica.view(), replica.roster(), seat, seen);
      return input_of(attack(seen));
    };
  }
  cluster.run_for(41s);
  cluster.shut_down();
  const std::map<sim::Tick, std::vector<KirkwoodAction>> applied = actions_in(folder.path());

  std::vector<int> compared(seats);
  while (offline.ticks[0] < 2390 && !offline.terminated[0]) {
    ASSERT_FALSE(batch.step(applied.at(offline.ticks[0])));
    for (std::size_t seat = 0; seat < seats; ++seat) {
      const auto there = online.find({offline.ticks[0], seat});
      if (there == online.end()) continue;
      if (compared[seat]++ == 0) continue;  // The snapshot that brings the level has no bodies.
      ASSERT_TRUE(is_alike(there->second, offline.observations[seat]))
          << "at tick " << offline.ticks[0];
    }
  }
  EXPECT_GT(std::ranges::min(compared), 1000);
  EXPECT_GT(offline.scores[0], 0U);
}

}  // namespace
}  // namespace kirkwood::env
