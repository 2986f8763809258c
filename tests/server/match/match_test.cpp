#include <gtest/gtest.h>

#include <set>

#include "replays/verifier.hpp"
#include "sim/jobs/thread_pool.hpp"
#include "tests/server/cluster/agreement.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

/// Versus in rounds of four seconds.
sim::Rules short_rounds() {
  sim::Level level = crowded_level();
  level.tuning.versus_time_limit_s = 2;
  level.tuning.match_countdown_s = 1;
  level.tuning.match_results_s = 1;
  return rules_of(level, sim::Mode::Versus);
}

/// The one replay in `folder` must hold every tick of the match.
void shut_down_and_verify_replay(Cluster& cluster, const TempFolder& folder) {
  const sim::Tick ticks = cluster.world().tick();
  cluster.shut_down();
  const replays::Verdict verdict =
      replays::verify_replay(*std::filesystem::directory_iterator(folder.path()));
  EXPECT_EQ(verdict.status, replays::VerifyStatus::Ok) << verdict.message;
  EXPECT_EQ(verdict.ticks_verified, ticks);
}

TEST(Room, ACaughtUpClientHasEveryAsteroidExactlyWhereTheServerHasIt) {
  server::ServerSettings settings = settings_for(field_rules(1000));
  settings.snapshot_rate_hz = 60;
  Cluster cluster(settings);
  const Client& client = cluster.add_client();
  cluster.run_for(3s);
  int agreed = 0;
  for (int tick = 0; tick < 1200; ++tick) {
    cluster.run_for(protocol::duration_of_ticks(1));
    // A tick with more news than its budget allows is made good in the next.
    agreed += disagreement(client, cluster.world()).empty() ? 1 : 0;
  }
  EXPECT_GE(agreed, 1195) << disagreement(client, cluster.world());
  EXPECT_GT(client.view().asteroids.size(), 950U);
  EXPECT_GT(client.replica().roster()[client.seat()].score.points, 0U);
}

TEST(Room, AClientsAsteroidsTumbleWithTheServers) {
  Cluster cluster(settings_for(field_rules(100)));
  Client& client = cluster.add_client();
  hold(client, {});
  cluster.run_for(30s);
  const sim::World& world = cluster.world();
  const sim::Tick tick = protocol::widen(world.tick(), client.view().tick);
  ASSERT_EQ(client.view().asteroids.size(), 100U);
  for (const protocol::AsteroidView& asteroid : client.view().asteroids) {
    const sim::Vec3 ours = sim::rotate(asteroid.orientation_at(tick), sim::kUp);
    const sim::Vec3 theirs = sim::rotate(world.asteroids.orientation[asteroid.id.slot], sim::kUp);
    EXPECT_LT(sim::length(ours - theirs), 0.05F);
  }
}

TEST(Room, TicksDoNotDriftInAnHour) {
  Cluster cluster(settings_for(field_rules(0)));
  hold(cluster.add_client(), {});
  ASSERT_TRUE(cluster.run_until_joined());
  const sim::Tick before = cluster.world().tick();
  cluster.run_for(1h);
  EXPECT_EQ(cluster.world().tick() - before, 216'000U);
}

TEST(Room, AfterAStallItCatchesUpAFewTicksAndSkipsTheRest) {
  Cluster cluster(settings_for(field_rules(10)));
  const Client& client = cluster.add_client();
  ASSERT_TRUE(cluster.run_until_joined());
  const sim::Tick before = cluster.world().tick();
  cluster.server_stalled = true;
  cluster.run_for(3s);
  cluster.server_stalled = false;
  cluster.run_for(0s);
  EXPECT_EQ(cluster.world().tick() - before, server::Worker::kMaxCatchUpTicks + 1);
  EXPECT_NEAR(cluster.counters().skipped_ticks, 175, 1);

  cluster.run_for(1s);
  EXPECT_LT(client.view().tick - client.replica().snapshot_tick(), 10U);
}

TEST(Room, SendsSnapshotsAtTheRateAskedFor) {
  for (const std::uint32_t rate : {5U, 20U, 30U, 45U, 60U}) {
    server::ServerSettings settings = settings_for(field_rules(10));
    settings.snapshot_rate_hz = rate;
    Cluster cluster(settings);
    const Client& client = cluster.add_client();
    ASSERT_TRUE(cluster.run_until_joined());
    const std::uint64_t before = client.session->stats().snapshots;
    cluster.run_for(10s);
    EXPECT_EQ(client.session->stats().snapshots - before, 10 * rate);
  }
}

TEST(Room, ClientsOfOneToFourSeatsJoinAndLeaveInMidMatch) {
  Cluster cluster(settings_for(field_rules(100)));
  std::set<sim::SeatId> seats;
  for (std::size_t count = 1; count <= 4; ++count) {
    const Client& client = cluster.add_client(players(count));
    ASSERT_TRUE(cluster.run_until_joined());
    ASSERT_EQ(client.replica().seats().size(), count);
    seats.insert(client.replica().seats().begin(), client.replica().seats().end());
    cluster.run_for(500ms);
  }
  EXPECT_EQ(seats.size(), 10U);
  EXPECT_EQ(cluster.world().ships.count(), 10U);

  const sim::SeatId freed = cluster.clients()[2].seat();
  cluster.leave(cluster.clients()[2]);
  cluster.run_for(200ms);
  EXPECT_EQ(cluster.world().ships.count(), 7U);
  EXPECT_FALSE(cluster.clients()[0].replica().roster()[freed].present);
  EXPECT_EQ(cluster.clients()[0].view().ship(freed), nullptr);
}

TEST(Room, EachSeatSteersItsOwnShip) {
  Cluster cluster(settings_for(field_rules(0)));
  hold(cluster.add_client(players(2)), {});
  Client& client = cluster.add_client(players(4));
  client.pilot = [](const protocol::View&, sim::SeatId, std::size_t index) {
    return index == 2 ? sim::Input{.thrust = {0, 0, -127}} : sim::Input{};
  };
  cluster.run_for(1s);
  const sim::Ships& ships = cluster.world().ships;
  ASSERT_EQ(ships.count(), 6U);
  for (const sim::Slot seat : ships.live()) {
    EXPECT_EQ(sim::length(ships.velocity[seat]) > 0, seat == client.seat(2)) << seat;
  }
}

TEST(Room, ASpectatorSeesTheMatchAndTakesNoSeat) {
  Cluster cluster(settings_for(field_rules(200)));
  const Client& player = cluster.add_client();
  const Client& spectator = cluster.add_client(players(0));
  cluster.run_for(2s);
  EXPECT_EQ(cluster.world().ships.count(), 1U);
  EXPECT_TRUE(spectator.replica().seats().empty());
  EXPECT_NE(spectator.view().ship(player.seat()), nullptr);
  EXPECT_NEAR(spectator.view().asteroids.size(), cluster.world().asteroids.count(), 3);
}

TEST(Room, BotsPlayOnlyWhileAPlayerIsThere) {
  server::ServerSettings settings = settings_for(field_rules(200));
  settings.bots = 3;
  Cluster cluster(settings);
  const Client& spectator = cluster.add_client(players(0));
  cluster.run_for(1s);
  EXPECT_EQ(cluster.world().ships.count(), 0U);

  Client& player = cluster.add_client();
  cluster.run_for(15s);
  int scoring_bots = 0;
  for (const protocol::Player& each : spectator.replica().roster()) {
    scoring_bots += each.bot && each.score.points > 0 ? 1 : 0;
  }
  EXPECT_EQ(scoring_bots, 3);

  cluster.leave(player);
  cluster.run_for(1s);
  EXPECT_EQ(cluster.world().ships.count(), 0U);
}

TEST(Room, ClientsHearEventsScoresAndPhasesThroughNewRounds) {
  Cluster cluster(settings_for(short_rounds()));
  Client& client = cluster.add_client(players(2));
  std::multiset<sim::EventKind> heard;
  std::set<sim::Phase> phases;
  client.on_event = [&](const sim::Event& event) {
    heard.insert(event.kind);
    phases.insert(client.view().match.phase);
  };
  cluster.run_for(15500ms);
  EXPECT_EQ(heard.count(sim::EventKind::PlayStarted), 4U);
  EXPECT_EQ(heard.count(sim::EventKind::RoundOver), 4U);
  EXPECT_GT(heard.count(sim::EventKind::AsteroidHit), 0U);
  EXPECT_GT(heard.count(sim::EventKind::AsteroidBurst), 0U);
  EXPECT_EQ(phases.size(), 3U);
  EXPECT_EQ(client.replica().stages(), 4U);
  EXPECT_EQ(client.replica().roster()[0].score.points, cluster.world().ships.score[0]);
}

TEST(Room, AnEmptyServerHasNothingToWakeFor) {
  Cluster cluster(settings_for(field_rules(10)));
  Client& client = cluster.add_client();
  ASSERT_TRUE(cluster.run_until_joined());
  cluster.leave(client);
  cluster.run_for(5s);
  const std::uint64_t ticks = cluster.counters().ticks;
  EXPECT_EQ(cluster.host().run_due(cluster.now()), protocol::kNever);
  cluster.run_for(1h);
  EXPECT_EQ(cluster.counters().ticks, ticks);
}

TEST(Room, MalformedDatagramsAreDroppedAndCounted) {
  Cluster cluster(settings_for(field_rules(10)));
  const Client& client = cluster.add_client();
  std::vector<std::uint8_t> real;
  cluster.tap = [&](bool to_server, const protocol::Address&, protocol::Bytes bytes) {
    if (to_server) real.assign(bytes.begin(), bytes.end());
  };
  cluster.run_for(1s);
  ASSERT_EQ(cluster.counters().malformed_datagrams, 0U);

  for (std::size_t size = 0; size < real.size(); ++size) {
    cluster.inject({real.data(), size}, client.address);
  }
  cluster.inject(real, client.address);  // whole, but seen before
  cluster.inject(std::vector<std::uint8_t>(1201, 1), client.address);
  cluster.inject(std::vector<std::uint8_t>(128, 1), client.address);
  EXPECT_EQ(cluster.counters().malformed_datagrams, real.size() + 3);
  cluster.run_for(6s);
  EXPECT_TRUE(client.playing());
}

TEST(Room, RecordingsDoNotPileUpBehindAStalledDisk) {
  const TempFolder folder;
  server::ServerSettings settings = settings_for(field_rules(10));
  settings.record_folder = folder.path();
  settings.max_rooms = 2;
  Cluster cluster(settings);
  cluster.disk_stalled = true;
  for (int match = 0; match < 10; ++match) {
    Client& client = cluster.add_client();
    ASSERT_TRUE(cluster.run_until([&] { return client.playing(); }, 1s));
    cluster.leave(client);
    cluster.run_for(1s);
  }
  cluster.disk_stalled = false;
  cluster.run_for(2s);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 3);
  EXPECT_EQ(cluster.counters().recording_errors, 7U);
}

class RunningRoom : public testing::TestWithParam<sim::Mode> {};

TEST_P(RunningRoom, AllocatesNothingAndItsRecordingVerifies) {
  sim::Rules rules = short_rounds();
  rules.mode = GetParam();
  rules.levels[0].tuning.campaign_quota = 3;
  rules.levels.push_back(rules.levels[0]);
  rules.levels[1].tuning.world_size_m *= 1.5F;
  const TempFolder folder;
  server::ServerSettings settings = settings_for(rules);
  settings.record_folder = folder.path();
  settings.bots = 2;
  Cluster cluster(settings);
  cluster.add_client(players(4),
                     {.latency = 40ms, .jitter = 20ms, .loss = 0.1, .duplication = 0.1});
  cluster.add_client(players(1));
  cluster.add_client(players(0));
  ASSERT_TRUE(cluster.run_until_joined());
  cluster.run_for(1s);

  const std::uint32_t first_round = cluster.world().match.round();
  cluster.reset_server_allocations();
  const AllocationCounter everyone;
  cluster.run_for(70s);  // past a keyframe
  // A client allocates for a new level's texts; the server not even then.
  if (GetParam() == sim::Mode::Field) {
    EXPECT_EQ(everyone.count(), 0U);
  } else {
    EXPECT_GT(cluster.world().match.round(), first_round + 3);
  }
  EXPECT_EQ(cluster.server_allocations(), 0U);

  shut_down_and_verify_replay(cluster, folder);
  EXPECT_EQ(cluster.clients()[1].session->explanation(), "the server is shutting down");
}

TEST(LargeRoom, SharesItsWorkAmongThreadsWithTheSameResultAndNoAllocation) {
  sim::Rules rules = field_rules(2 * sim::kAsteroidsPerThread);
  rules.levels[0].tuning.world_view_range_m = 60;
  const TempFolder folder;
  server::ServerSettings settings = settings_for(rules);
  settings.record_folder = folder.path();
  Cluster cluster(settings);
  std::vector<const Client*> clients;
  clients.reserve(5);
  for (int i = 0; i < 5; ++i) clients.push_back(&cluster.add_client());
  ASSERT_TRUE(cluster.run_until_joined());
  cluster.run_for(1s);

  const AllocationCounter everyone;
  cluster.run_for(1s);
  EXPECT_EQ(everyone.count(), 0U);
  EXPECT_EQ(await_agreement(cluster, clients, 3s), "");

  shut_down_and_verify_replay(cluster, folder);
}

INSTANTIATE_TEST_SUITE_P(EveryMode, RunningRoom,
                         testing::Values(sim::Mode::Campaign, sim::Mode::Versus, sim::Mode::Field),
                         [](const auto& mode) { return std::string(sim::mode_name(mode.param)); });

}  // namespace
}  // namespace kirkwood::tests
