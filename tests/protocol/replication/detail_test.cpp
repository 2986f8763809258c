// What the server leaves unsent, and the bounds that hold all the same.

#include <gtest/gtest.h>

#include "protocol/replication/dead_reckoning.hpp"
#include "tests/server/cluster/agreement.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

sim::Input strafe(const protocol::View& view, sim::SeatId /*seat*/, std::size_t /*index*/) {
  return {.thrust = {static_cast<std::int8_t>(view.tick / 40 % 2 == 0 ? 60 : -60), 0, 0}};
}

/// Two ships at rest in empty space. The watcher faces along -z, and has bystanders far behind it.
struct TwoShips {
  explicit TwoShips(sim::Vec3 offset_m, std::size_t bystanders = 3)
      : watcher(cluster.add_client()), idle(cluster.add_client(players(bystanders))) {
    hold(idle, {});
    hold(watcher, {});
    hold(other, {});
    EXPECT_TRUE(cluster.run_until_joined());
    cluster.run_for(5s);
    ships().orientation.set(watcher.seat(), sim::kUnrotated);
    for (const sim::SeatId seat : idle.replica().seats()) place(seat, {10 * seat, -80, 150});
    place(other.seat(), offset_m);
    cluster.run_for(1s);
  }

  static sim::Rules rules() {
    sim::Level level{.name = "Empty"};
    level.tuning.world_size_m = sim::Vec3(1000);
    return rules_of(level);
  }

  sim::Ships& ships() { return const_cast<sim::World&>(cluster.world()).ships; }

  void place(sim::SeatId seat, sim::Vec3 offset_m) {
    ships().position.set(seat,
                         cluster.world().space().moved(ships().position[watcher.seat()], offset_m));
  }

  /// Of all the ships.
  std::uint64_t updates_in(protocol::Time duration) {
    const protocol::Corrections& made = watcher.replica().prediction().other_corrections();
    const std::uint64_t before = made.count;
    cluster.run_for(duration);
    return made.count - before;
  }

  /// Of the other ship as the watcher shows it now. It runs until the server has reached that tick.
  float error_m() {
    const sim::Position shown = watcher.view().ship(other.seat())->flight.position;
    const auto tick = static_cast<std::uint32_t>(watcher.view().tick);
    while (cluster.world().tick() < tick) cluster.run_for(4ms);
    return sim::length(cluster.world().space().offset(shown, ships().position[other.seat()]));
  }

  Cluster cluster{settings_for(rules())};
  Client& watcher;
  Client& idle;
  Client& other = cluster.add_client();
};

TEST(Detail, AShipThatIsNearOrBeforeTheGunIsInEverySnapshot) {
  EXPECT_EQ(TwoShips({0, 0, 29}).updates_in(2s), 60U + 3 * 2);
  EXPECT_EQ(TwoShips({40, 0, -150}).updates_in(2s), 60U + 3 * 2);
}

TEST(Detail, AnyOtherThatKeepsItsCourseIsSentOnceASecond) {
  EXPECT_EQ(TwoShips({31, 0, 0}).updates_in(10s), 4 * 10U);
  EXPECT_EQ(TwoShips({0, 0, 190}).updates_in(10s), 4 * 10U);
}

TEST(Detail, AFewShipsAreAllInEverySnapshot) {
  EXPECT_EQ(TwoShips({0, 0, 190}, 2).updates_in(2s), 3 * 60U);
}

TEST(Detail, AWeavingShipStaysWithinTheToleranceForItsPlace) {
  const std::array<sim::Vec3, 4> places{{{0, 45, -1}, {0, 90, -1}, {0, 150, -1}, {0, 0, 150}}};
  for (protocol::Detail detail = 1; detail <= protocol::kCoarsestDetail; ++detail) {
    TwoShips scene(places.at(detail - 1));
    scene.ships().orientation.set(scene.other.seat(), sim::kUnrotated);
    scene.other.pilot = strafe;
    float largest_m = 0;
    for (int i = 0; i < 200; ++i) largest_m = std::max(largest_m, scene.error_m());
    EXPECT_LT(largest_m, protocol::kToleranceM.at(detail)) << detail;
    EXPECT_GT(largest_m, protocol::kToleranceM.at(detail) / 4) << detail;
  }
}

TEST(Detail, ALostUpdateIsSentAgainWithoutWaitingForTheNext) {
  TwoShips scene({0, 0, 150});
  scene.watcher.link.loss = 1;
  scene.place(scene.other.seat(), {0, 10, 150});
  scene.cluster.run_for(200ms);
  ASSERT_NEAR(scene.error_m(), 10, 0.01);
  scene.watcher.link.loss = 0;
  scene.cluster.run_for(100ms);
  EXPECT_LT(scene.error_m(), 0.01F);
}

TEST(Detail, ACoastingShipKeepsItsPlaceWhenTheViewSkipsTicks) {
  TwoShips scene({0, 0, 150});
  hold(scene.other, {.buttons = sim::Input::kAssistOff});
  scene.cluster.run_for(200ms);
  scene.ships().velocity.set(scene.other.seat(), {10, 0, 0});
  scene.cluster.run_for(500ms);
  auto& replica = const_cast<protocol::Replica&>(scene.watcher.replica());
  const auto shown = [&] { return replica.view().ship(scene.other.seat())->flight.position; };
  const sim::Position before = shown();
  replica.jump_to(replica.view().tick + 30);
  EXPECT_NEAR(replica.view().space.offset(before, shown()).x, 5, 0.001);
  replica.jump_to(replica.view().tick - 30);
  EXPECT_EQ(shown(), before);
}

TEST(Detail, NoAsteroidIsMissingFromTheSightOfAShipThatBoostsAndTurns) {
  sim::Level level = sim::field_level(30'000);
  level.tuning.world_view_range_m = 120;
  level.tuning.ship_damage_per_kj = 0;
  level.tuning.world_refill_s = 0;
  Cluster cluster(settings_for(rules_of(level)));
  Client& client = cluster.add_client();
  client.pilot = [](const protocol::View& view, sim::SeatId, std::size_t) {
    const std::int16_t turn = view.tick / 60 % 3 == 0 ? 30000 : 0;
    const std::uint8_t buttons = view.tick / 120 % 2 == 0 ? sim::Input::kBoost : 0;
    return sim::Input{.thrust = {0, 0, -127}, .turn = {turn, 0, 0}, .buttons = buttons};
  };
  cluster.run_for(4s);
  const sim::World& world = cluster.world();
  for (int tick = 0; tick < 600; ++tick) {
    cluster.run_for(protocol::duration_of_ticks(1));
    const auto in_sight = [&](sim::Slot slot) {
      return world.space().within(world.ships.position[client.seat()],
                                  world.asteroids.position[slot], 120);
    };
    int missing = 0;
    for (const sim::Slot slot : world.asteroids.live()) missing += in_sight(slot) ? 1 : 0;
    for (const protocol::AsteroidView& asteroid : client.view().asteroids)
      missing -= in_sight(asteroid.id.slot) ? 1 : 0;
    ASSERT_EQ(missing, 0) << "tick " << tick;
  }
}

TEST(Detail, ACrowdIsShownWholeWithoutABacklogOrAnAllocation) {
  sim::Level level = sim::field_level(1000);
  level.tuning.versus_score_limit = 100'000'000;
  level.tuning.missile_rounds = 2;
  level.tuning.drone_count = 8;
  level.tuning.drone_interval_s = 0.2F;
  server::ServerSettings settings = settings_for(rules_of(level, sim::Mode::Versus, 1, 64));
  settings.max_players = 1;
  settings.bots = 63;
  Cluster cluster(settings);
  const Client& player = cluster.add_client();
  const Client& spectator = cluster.add_client(players(0));
  cluster.run_for(5s);
  cluster.reset_server_allocations();
  EXPECT_LE(watch_near_staleness(cluster, std::array{&player}, 5s).longest, 100ms);
  EXPECT_EQ(cluster.server_allocations(), 0U);
  for (const Client* client : {&player, &spectator}) {
    EXPECT_EQ(client->replica().updates_waiting(), 0U);
    const auto agrees = [&] {
      return disagreement(client->view(), player.replica().seats(), cluster.world()).empty();
    };
    EXPECT_TRUE(cluster.run_until(agrees, 1s));
  }
}

}  // namespace
}  // namespace kirkwood::tests
