// Admission by load, and rooms whose ticks are long. The cluster says what each tick costs.

#include "tests/server/crowd.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

constexpr sim::Count kLargePool = 30'000;

/// Rounds of four seconds.
server::ServerSettings short_rounds(sim::Count pool = 0) {
  sim::Level level = sim::field_level(20);
  level.tuning.pool_asteroids = pool;
  level.tuning.versus_time_limit_s = 2;
  level.tuning.match_countdown_s = level.tuning.match_results_s = 1;
  return settings_for(rules_of(level, sim::Mode::Versus));
}

server::RoomStatus status_of(Crowd& crowd, const std::string& name) {
  const std::vector<server::RoomStatus> rooms = crowd.host().status().rooms;
  return rooms.at(std::ranges::find(rooms, name, &server::RoomStatus::name) - rooms.begin());
}

double tick_rate(Crowd& crowd, const std::string& room) {
  const sim::Tick before = crowd.world(room).tick();
  crowd.run_for(10s);
  return static_cast<double>(crowd.world(room).tick() - before) / 10;
}

TEST(Load, RoomsAreRefusedBeforeATickIsSkippedAndAdmittedAgainOnceThereIsTime) {
  Crowd crowd(settings_for(field_rules(10)));
  for (std::uint8_t i = 0; i < 8; ++i) {
    crowd.machine.tick_costs[std::to_string(i)] = 3ms;
    crowd.join(i, players(1, std::to_string(i)));
    crowd.run_for(1s);
  }
  EXPECT_EQ(crowd.playing(), 4U);
  EXPECT_THAT(crowd.clients().back(), WasTold("the server is full: it is too busy"));
  EXPECT_EQ(crowd.counters().overload_refusals, 4U);
  EXPECT_EQ(crowd.counters().skipped_ticks, 0U);
  EXPECT_NEAR(crowd.host().status().load, 0.72, 0.01);
  EXPECT_TRUE(crowd.host().status().overloaded);

  crowd.leave(crowd.clients()[0]);
  crowd.run_for(1s);
  EXPECT_FALSE(crowd.host().status().overloaded);
  EXPECT_THAT(crowd.join(9, players(1, "7")), Plays());
}

TEST(Load, LargeRoomsThatAreAskedForAtOnceAreJudgedOneByOne) {
  Crowd crowd(short_rounds(kLargePool));
  crowd.machine.job_cost = 300ms;
  for (std::uint8_t i = 0; i < 8; ++i) {
    crowd.machine.tick_costs[std::to_string(i)] = 6ms;
    crowd.start(i, players(1, std::to_string(i)));
  }
  crowd.run_for(10s);
  EXPECT_EQ(crowd.playing(), 2U);
  EXPECT_EQ(crowd.counters().overload_refusals, 6U);
  EXPECT_EQ(crowd.counters().skipped_ticks, 0U);
}

TEST(Load, ABusyThreadRefusesNewPlayersButNotOneWhoseSeatIsHeld) {
  Crowd crowd(settings_for(field_rules(10)));
  crowd.join(1, players(1, "a"));
  crowd.join(2, players(1, "b"));
  crowd.join(3, with_token(players(1, "b"), 7)).stalled = true;
  crowd.machine.tick_costs = {{"a", 7ms}, {"b", 7ms}};
  crowd.run_for(10s);
  EXPECT_THAT(crowd.join(4, players(1, "b")), WasTold("too busy"));
  EXPECT_THAT(crowd.join(4, players(0, "b")), WasTold("too busy"));
  EXPECT_THAT(crowd.join(3, with_token(players(1, "b"), 7)), Plays());
  EXPECT_EQ(crowd.counters().overload_refusals, 2U);
}

TEST(Load, ARoomThatHasAThreadToItselfTakesFourClientsHoweverSlowItIs) {
  Crowd crowd(settings_for(field_rules(10)));
  crowd.machine.tick_costs["main"] = 25ms;
  for (std::uint8_t i = 0; i < 5; ++i) {
    crowd.join(i);
    crowd.run_for(1s);
  }
  EXPECT_EQ(crowd.playing(), 4U);
  EXPECT_NEAR(tick_rate(crowd, "main"), 40, 1);
}

TEST(Load, AThreadThatKeepsLosingItsCoreRefusesRoomsButOneStallDoesNot) {
  Crowd crowd(settings_for(field_rules(10)));
  crowd.join(1);
  const auto stall = [&](protocol::Time duration) {
    crowd.server_stalled = true;
    crowd.run_for(duration);
    crowd.server_stalled = false;
    crowd.run_for(20ms);
  };
  stall(3s);
  EXPECT_FALSE(crowd.host().status().overloaded);
  for (int i = 0; i < 8; ++i) stall(200ms);
  EXPECT_THAT(crowd.join(2, players(1, "other")), WasTold("too busy"));
  crowd.run_for(1s);
  EXPECT_THAT(crowd.join(2, players(1, "other")), Plays());
}

TEST(SlowRoom, SlowsItselfAndNotItsNeighbourUntilItIsLightAgain) {
  Crowd crowd(settings_for(field_rules(10)));
  crowd.join(1, players(1, "light"));
  crowd.join(2, players(1, "heavy"));
  crowd.machine.tick_costs["heavy"] = 200ms;
  crowd.run_for(1s);
  const std::uint64_t skipped = status_of(crowd, "light").skipped_ticks;
  EXPECT_NEAR(tick_rate(crowd, "light"), 60, 0.1);
  EXPECT_NEAR(tick_rate(crowd, "heavy"), 5, 0.2);
  EXPECT_EQ(status_of(crowd, "light").skipped_ticks, skipped);
  EXPECT_THAT(crowd.join(3, players(1, "light")), Plays());

  crowd.machine.tick_costs["heavy"] = 1ms;
  crowd.run_for(5s);
  crowd.server().stall_slow_worker(1h);
  EXPECT_NEAR(tick_rate(crowd, "heavy"), 60, 0.1);
}

TEST(SlowRoom, TheHeaviestLeavesAThreadWhoseRoomsHaveOutgrownItTogether) {
  Crowd crowd(settings_for(field_rules(10)));
  for (const char* name : {"light", "a", "b"}) crowd.join(1, players(1, name));
  crowd.machine.tick_costs = {{"a", 12ms}, {"b", 12ms}};
  crowd.run_for(3s);
  for (const char* name : {"light", "a", "b"}) EXPECT_NEAR(tick_rate(crowd, name), 60, 0.1) << name;
}

class NewLevel : public testing::TestWithParam<sim::Count> {};

TEST_P(NewLevel, IsLaidOutWithoutItsNeighbourSkippingATick) {
  Crowd crowd(short_rounds(GetParam()));
  crowd.machine.tick_costs["heavy"] = 1ms;
  crowd.machine.layout_cost = 500ms;
  protocol::SessionOptions field = players(1, "light");
  field.join.spec.mode = sim::Mode::Field;
  crowd.join(1, field);
  const Client& client = crowd.join(2, players(1, "heavy"));
  EXPECT_NEAR(tick_rate(crowd, "light"), 60, 0.1);
  EXPECT_EQ(client.replica().stages(), 3U);
  EXPECT_EQ(crowd.counters().skipped_ticks, 0U);
  EXPECT_LT(status_of(crowd, "heavy").load, 0.1);
}

INSTANTIATE_TEST_SUITE_P(SmallAndLarge, NewLevel, testing::Values(0, kLargePool));

TEST(LargeRoom, KeepsItsMakerWaitingThroughItsFirstTicksToo) {
  Crowd crowd(short_rounds(kLargePool));
  crowd.server().stall_slow_worker(20s);
  EXPECT_THAT(crowd.join(1), Plays());
}

TEST(LongLayout, KeepsItsPlayersAndANewcomerWaitingRatherThanLosingThem) {
  Crowd crowd(short_rounds(kLargePool));
  const Client& client = crowd.join(1);
  crowd.run_for(2s);
  crowd.server().stall_slow_worker(20s);
  crowd.run_for(5s);
  const Client& newcomer = crowd.start(2, players());
  crowd.run_for(14s);
  EXPECT_EQ(client.replica().stages(), 1U);
  crowd.run_for(3s);
  EXPECT_THAT(client, Plays());
  EXPECT_THAT(newcomer, Plays());
  EXPECT_EQ(client.replica().stages(), 2U);
  EXPECT_EQ(client.session->stats().reconnections, 0U);
}

}  // namespace
}  // namespace kirkwood::tests
