// Standing rooms, new settings, draining and moderation, on a fake clock and a lossy link.
#include <gmock/gmock.h>

#include "server/names.hpp"
#include "sim/levels/builtin.hpp"
#include "tests/server/cluster/cluster.hpp"
#include "tests/server/whole_replays.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using protocol::SessionOptions;
using protocol::SessionState;
using server::ServerSettings;
using sim::Mode;
using sim::Phase;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Versus rounds last 20 s.
server::StandingRoom standing(const std::string& name, const std::string& levels,
                              Mode mode = Mode::Versus) {
  const sim::MatchOptions options{.time_limit_s = mode == Mode::Versus ? 20U : 0U};
  return {
      name, server::name_key(name),
      *sim::rules_for({.mode = mode, .levels = *sim::parse_levels(levels), .options = options}, 3)};
}

class Operated : public testing::Test {
 protected:
  ServerSettings settings(std::vector<server::StandingRoom> rooms = {
                              standing("Arena", "5,8")}) const {
    ServerSettings result = settings_for(standing("", "3").rules);
    result.record_folder = folder_.path();
    result.restarts = true;
    result.max_rooms = 2;
    result.standing_rooms = std::move(rooms);
    return result;
  }

  Client& add(SessionOptions options) {
    Client& client = cluster_->add_client(std::move(options), {.latency = 40ms, .loss = 0.1});
    hold(client, {});
    EXPECT_TRUE(cluster_->run_until(
        [&] { return client.session->state() != SessionState::Connecting; }, 20s));
    cluster_->run_for(1s);
    return client;
  }

  Client& join(SessionOptions options = players(1, "arena")) {
    Client& client = add(std::move(options));
    EXPECT_TRUE(client.playing()) << client.session->explanation();
    return client;
  }

  std::string refusal_of(SessionOptions options) {
    return add(std::move(options)).session->explanation();
  }

  /// 0 while the room is not running.
  sim::Count level_of(const std::string& room = "Arena") {
    return host().match(room) == nullptr
               ? 0
               : cluster_->world(room).rules.levels[cluster_->world(room).match.level()].number;
  }

  bool reaches(Phase phase, const std::string& room = "Arena") {
    return cluster_->run_until(
        [&] {
          return host().match(room) != nullptr && cluster_->world(room).match.phase() == phase;
        },
        60s);
  }

  bool comes_to_play(sim::Count level, const Client& client, const std::string& room = "Arena") {
    return cluster_->run_until(
        [&] {
          return level_of(room) == level && client.playing() && host().match(room)->has_players();
        },
        30s);
  }

  std::vector<protocol::ListedRoom> listed() { return server::listed_rooms(host().status(), 16); }
  server::Server& host() { return cluster_->host(); }

  void TearDown() override {
    cluster_->shut_down();
    expect_whole_replays(folder_.path());
  }

  TempFolder folder_;
  std::optional<Cluster> cluster_{std::in_place, settings()};
};

TEST_F(Operated, AStandingRoomIsListedWhileEmptyIgnoresWishesAndRotates) {
  ASSERT_EQ(listed().size(), 1U);
  EXPECT_EQ(listed()[0].max_players, 3U);
  EXPECT_TRUE(host().idle());
  SessionOptions wishing = players(1, "ARENA ");
  wishing.join.spec = {.mode = Mode::Campaign, .levels = sim::LevelChoice::from(1), .bots = 2};
  const Client& client = join(wishing);
  EXPECT_EQ(cluster_->world("Arena").rules.mode, Mode::Versus);
  EXPECT_EQ(level_of(), 5U);
  EXPECT_EQ(listed().size(), 1U);
  ASSERT_TRUE(reaches(Phase::RoundOver));
  EXPECT_TRUE(comes_to_play(8, client));
}

TEST_F(Operated, StandingRoomsTakeNoPlayersPlacesAndPlayersTakeNoneOfTheirs) {
  join();
  join(players(1, "one"));
  join(players(1, "two"));
  EXPECT_THAT(refusal_of(players(1, "three")), HasSubstr("no more rooms"));
  host().reload(settings({standing("Arena", "5,8"), standing("more", "1")}));
  join(players(1, "more"));
  join(players());
  SessionOptions making = players(1, "more");
  making.join.intent = protocol::Intent::Make;
  EXPECT_THAT(refusal_of(making), HasSubstr("already has"));
}

TEST_F(Operated, APrivateRoomAsksEvenItsFirstVisitorAndAgainAfterARestart) {
  server::StandingRoom club = standing("club", "5");
  club.password = "sesame";
  club.listed = false;
  cluster_.emplace(settings({club}));
  SessionOptions options = players(1, "club");
  EXPECT_THAT(refusal_of(options), HasSubstr("this room needs one"));
  options.join.room_password = "mine";
  EXPECT_THAT(refusal_of(options), HasSubstr("wrong password"));
  options.join.room_password = "sesame";
  Client& member = join(options);
  EXPECT_THAT(listed(), IsEmpty());
  cluster_->shut_down();
  member.stalled = true;
  cluster_->restart();
  options.join.token = protocol::random_key();
  join(options);
  EXPECT_THAT(refusal_of(players(1, "club")), HasSubstr("this room needs one"));
}

TEST_F(Operated, WithoutPlayerRoomsNobodyMakesOneOrChangesMain) {
  const Client& early = join(players(1, "mine"));
  ServerSettings closed = settings();
  closed.player_rooms = false;
  EXPECT_THAT(host().reload(closed), ElementsAre("mine"));
  EXPECT_THAT(refusal_of(players(1, "other")), HasSubstr("players cannot make one"));
  SessionOptions wishing = players();
  wishing.join.spec.levels = sim::LevelChoice::from(7);
  join(wishing);
  EXPECT_EQ(level_of("main"), 3U);
  ASSERT_TRUE(reaches(Phase::RoundOver, "mine"));
  cluster_->run_for(20s);
  EXPECT_THAT(early.session->explanation(), HasSubstr("the operator closed the room"));
}

TEST_F(Operated, ABusyRoomTakesNewSettingsOnlyAfterItsRoundAndKeepsItsPlayers) {
  const Client& client = join();
  const Client& other = join();
  ASSERT_TRUE(reaches(Phase::Playing));
  EXPECT_THAT(host().reload(settings()), IsEmpty());
  EXPECT_THAT(host().reload(settings({standing("Arena", "2")})), ElementsAre("Arena"));
  ASSERT_TRUE(reaches(Phase::RoundOver));
  cluster_->run_for(2s);
  EXPECT_EQ(level_of(), 5U);
  EXPECT_TRUE(comes_to_play(2, client));
  cluster_->run_for(5s);
  EXPECT_TRUE(other.playing());
  EXPECT_EQ(host().players().size(), 2U);
  EXPECT_THAT(host().reload(settings({standing("Arena", "2")})), IsEmpty());
}

TEST_F(Operated, ARoomPlaysOnIfItsNewSettingsDoNotFitInMemory) {
  const Client& client = join(players(1, "main"));
  ASSERT_TRUE(reaches(Phase::Playing, "main"));
  ServerSettings changed = settings();
  changed.rules = standing("", "2").rules;
  EXPECT_THAT(host().reload(changed), ElementsAre("main"));
  cluster_->machine.free_memory = 0;
  ASSERT_TRUE(reaches(Phase::RoundOver, "main"));
  ASSERT_TRUE(reaches(Phase::Playing, "main"));
  EXPECT_EQ(level_of("main"), 3U);
  EXPECT_TRUE(client.playing());
  EXPECT_EQ(client.session->stats().remakes, 0U);

  // The old room's memory counts, since it goes first.
  cluster_->machine.free_memory =
      server::opening_bytes(changed.rules, true) + server::kMemoryLeftByMain - 1;
  EXPECT_THAT(host().reload(changed), ElementsAre("main"));
  ASSERT_TRUE(cluster_->run_until([&] { return host().match("main") == nullptr; }, 60s));
  cluster_->machine = {};
  EXPECT_TRUE(comes_to_play(2, client, "main"));
}

TEST_F(Operated, APlayersRoomKeepsItsMakersWishesAndTakesTheRest) {
  SessionOptions wishing = players(1, "mine");
  wishing.join.spec.levels = sim::LevelChoice::from(7);
  join(wishing);
  ServerSettings changed = settings();
  changed.rules = standing("", "2").rules;
  EXPECT_THAT(host().reload(changed), IsEmpty());
  changed.bots = 1;
  EXPECT_THAT(host().reload(changed), ElementsAre("mine"));
  EXPECT_TRUE(
      cluster_->run_until([&] { return !listed().empty() && listed().back().bots == 1; }, 60s));
  EXPECT_EQ(level_of("mine"), 7U);
}

TEST_F(Operated, ACampaignIsNotCutShortBetweenItsLevels) {
  cluster_.emplace(settings({standing("Arena", "1,2", Mode::Campaign)}));
  Client& client = join();
  client.pilot = nullptr;
  host().reload(settings({standing("Arena", "3,", Mode::Campaign)}));
  EXPECT_TRUE(cluster_->run_until([&] { return level_of() == 2; }, 300s));
  EXPECT_TRUE(cluster_->run_until([&] { return level_of() == 3; }, 400s));
}

TEST_F(Operated, ResumedRoomsGoOnAsTheyWereAndThenFollowTheSettings) {
  const Client& client = join();
  const Client& linked = join(players(1, "linked"));
  ASSERT_TRUE(reaches(Phase::Playing));
  cluster_->shut_down();
  cluster_->restart();
  ASSERT_TRUE(comes_to_play(5, client));
  EXPECT_THAT(host().reload(settings()), IsEmpty());
  ServerSettings changed = settings({standing("Arena", "2")});
  changed.rules = standing("", "4").rules;
  EXPECT_THAT(host().reload(changed), ElementsAre("Arena", "linked"));
  EXPECT_TRUE(comes_to_play(2, client));
  EXPECT_TRUE(comes_to_play(4, linked, "linked"));

  // The next start has the first settings again.
  cluster_->run_for(8s);
  cluster_->shut_down();
  cluster_->restart();
  ASSERT_TRUE(comes_to_play(2, client));
  ASSERT_TRUE(reaches(Phase::RoundOver));
  EXPECT_TRUE(comes_to_play(5, client));
}

TEST_F(Operated, OneReloadThatSetsAPasswordAndChangesARuleKeepsThePlayers) {
  const Client& client = join();
  server::StandingRoom arena = standing("Arena", "2");
  arena.password = "club";
  ServerSettings changed = settings({arena});
  changed.password = "server";
  EXPECT_THAT(host().reload(changed), ElementsAre("Arena"));
  ASSERT_TRUE(reaches(Phase::RoundOver));
  EXPECT_TRUE(comes_to_play(2, client));
  EXPECT_THAT(refusal_of(players(1, "arena")), HasSubstr("this server needs one"));
}

TEST_F(Operated, ADrainAdmitsOnlyThoseComingBackAndStopsTheServerAfterTheResults) {
  Client& client = join();
  SessionOptions sandbox = players(1, "sandbox");
  sandbox.join.spec = {.mode = Mode::Field, .options = sim::MatchOptions()};
  const Client& without_rounds = join(sandbox);
  ASSERT_TRUE(reaches(Phase::Playing));
  host().drain(cluster_->now());
  client.stalled = true;
  cluster_->run_for(6s);
  client.stalled = false;
  EXPECT_TRUE(without_rounds.playing());
  EXPECT_THAT(host().status().drain.waits_for, ElementsAre("Arena"));
  EXPECT_THAT(refusal_of(players(1, "arena")), HasSubstr("nobody new"));
  EXPECT_THAT(refusal_of(players()), HasSubstr("nobody new"));
  ASSERT_TRUE(reaches(Phase::RoundOver));
  cluster_->run_for(2s);
  EXPECT_TRUE(client.playing());
  EXPECT_TRUE(cluster_->run_until([&] { return host().matches() == 0; }, 20s));
  EXPECT_TRUE(host().is_shutting_down());
  EXPECT_GE(
      cluster_->counters().refusals_by_cause[static_cast<std::size_t>(server::Cause::Draining)],
      2U);

  cluster_->shut_down();
  cluster_->restart();
  EXPECT_TRUE(comes_to_play(8, client));
  EXPECT_TRUE(cluster_->run_until([&] { return without_rounds.playing(); }, 20s));
}

TEST_F(Operated, ARoomWhoseRoundEnds100SecondsBeforeAnothersWaitsAndAllAreToldAndReturn) {
  server::StandingRoom marathon = standing("Long", "5");
  marathon.rules.options.time_limit_s = 120;
  cluster_.emplace(settings({standing("Arena", "5,8"), marathon}));
  const Client& early = join();
  const Client& late = join(players(1, "long"));
  ASSERT_TRUE(reaches(Phase::Playing, "Long"));
  host().drain(cluster_->now());
  cluster_->run_for(100s);
  for (const Client* client : {&early, &late}) {
    EXPECT_TRUE(client->playing());
    EXPECT_THAT(client->session->chat()[0].text.view(), HasSubstr("The server restarts"));
  }
  EXPECT_THAT(early.session->wait_reason(), HasSubstr("restarts once"));
  EXPECT_THAT(host().status().drain.waits_for, ElementsAre("Long"));

  ASSERT_TRUE(cluster_->run_until([&] { return host().matches() == 0; }, 60s));
  cluster_->shut_down();
  cluster_->restart();
  EXPECT_TRUE(comes_to_play(8, early));
  EXPECT_TRUE(comes_to_play(5, late, "Long"));
}

TEST_F(Operated, WhoeverLeavesARoomThatWaitsForADrainIsGoneAfterTheRestart) {
  server::StandingRoom marathon = standing("Long", "5");
  marathon.rules.options.time_limit_s = 60;
  cluster_.emplace(settings({standing("Arena", "5,8"), marathon}));
  const Client& stayer = join();
  Client& leaver = join();
  join(players(1, "long"));
  host().drain(cluster_->now());
  ASSERT_TRUE(cluster_->run_until([&] { return !leaver.session->wait_reason().empty(); }, 40s));
  leaver.link = {};
  cluster_->leave(leaver);
  ASSERT_TRUE(cluster_->run_until([&] { return host().matches() == 0; }, 60s));
  cluster_->shut_down();
  cluster_->restart();
  ASSERT_TRUE(comes_to_play(8, stayer));
  EXPECT_EQ(cluster_->world("Arena").ships.count(), 1U);
}

TEST_F(Operated, ADrainsDeadlineStopsARoundThatThenGoesOn) {
  const Client& client = join();
  ASSERT_TRUE(reaches(Phase::Playing));
  host().drain(cluster_->now(), 5s);
  cluster_->run_for(4s);
  EXPECT_NEAR(*host().status().drain.time_left / 1ms, 1000, 60);
  EXPECT_THAT(client.session->chat()[0].text.view(), HasSubstr("in 5 seconds at most"));
  const sim::Tick tick = cluster_->world("Arena").tick();
  ASSERT_TRUE(cluster_->run_until([&] { return host().matches() == 0; }, 1500ms));
  cluster_->shut_down();
  cluster_->restart();
  ASSERT_TRUE(comes_to_play(5, client));
  EXPECT_GT(cluster_->world("Arena").tick(), tick);
  EXPECT_EQ(cluster_->world("Arena").match.phase(), Phase::Playing);
}

TEST_F(Operated, ACancelledDrainLetsWaitingRoomsGoOnAndNewcomersIn) {
  server::StandingRoom marathon = standing("Long", "5");
  marathon.rules.options.time_limit_s = 120;
  cluster_.emplace(settings({standing("Arena", "5,8"), marathon}));
  const Client& client = join();
  join(players(1, "long"));
  ASSERT_TRUE(reaches(Phase::Playing, "Long"));
  EXPECT_FALSE(host().cancel_drain());
  host().drain(cluster_->now());
  cluster_->run_for(60s);
  EXPECT_EQ(level_of(), 5U);
  EXPECT_TRUE(host().cancel_drain());
  ASSERT_TRUE(reaches(Phase::Playing));
  EXPECT_EQ(level_of(), 8U);
  EXPECT_EQ(client.session->wait_reason(), "");
  EXPECT_EQ(client.session->stats().reconnections, 0U);
  EXPECT_THAT(client.session->chat()[1].text.view(), HasSubstr("keeps running"));
  join();
}

TEST_F(Operated, AKickedPlayerIsToldWhyAndStaysAway) {
  const Client& client = join(players(2, "arena"));
  const std::vector<server::PlayerStatus> seen = host().players();
  ASSERT_EQ(seen.size(), 2U);
  EXPECT_FALSE(host().kick(seen[1].id + 1, "no"));
  EXPECT_TRUE(host().kick(seen[1].id, "for ramming"));
  cluster_->run_for(30s);
  EXPECT_THAT(client.session->explanation(), HasSubstr("for ramming"));
  EXPECT_EQ(host().matches(), 0U);
}

TEST_F(Operated, PingAndLossAreThoseOfTheLinkAndCostNoAllocation) {
  join();
  cluster_->run_for(2s);
  cluster_->reset_server_allocations();
  cluster_->run_for(15s);
  EXPECT_EQ(cluster_->server_allocations(), 0U);
  const server::PlayerStatus player = host().players().at(0);
  EXPECT_NEAR(player.round_trip / 1ms, 80, 15);
  EXPECT_NEAR(player.loss, 0.1, 0.07);
  EXPECT_NEAR(static_cast<double>(cluster_->counters().lost_datagrams) /
                  cluster_->counters().settled_datagrams,
              0.1, 0.05);
}

TEST_F(Operated, NoticesReachOneRoomOrAllAndANewGreetingIsSaidAtOnce) {
  const Client& inside = join();
  const Client& outside = join(players());
  ServerSettings greeting = settings();
  greeting.motd = protocol::ChatText("Welcome");
  EXPECT_THAT(host().reload(greeting), IsEmpty());
  EXPECT_EQ(host().say(protocol::ChatText("Here"), "arena"), 1U);
  EXPECT_EQ(host().say(protocol::ChatText("All"), std::nullopt), 2U);
  EXPECT_EQ(host().say(protocol::ChatText("None"), "nowhere"), std::nullopt);
  cluster_->run_for(2s);
  EXPECT_EQ(inside.session->chat().end(), 2U);
  EXPECT_EQ(outside.session->chat()[0].text.view(), "All");
  EXPECT_EQ(join().session->chat()[0].text.view(), "Welcome");
}

TEST_F(Operated, AChosenLevelStartsAtOnceAndLastsUntilTheRoomEmpties) {
  const auto choose = [&](std::size_t number) {
    return host().change_levels("arena", {sim::builtin_levels()[number - 1]}, cluster_->now());
  };
  EXPECT_FALSE(choose(7));
  EXPECT_EQ(listed()[0].level_name, "Flatland");
  const Client& client = join();
  EXPECT_EQ(level_of(), 7U);
  EXPECT_FALSE(choose(2));
  EXPECT_TRUE(comes_to_play(2, client));
  cluster_->machine.free_memory = 1000;
  EXPECT_TRUE(choose(3));
  cluster_->machine = {};
  cluster_->run_for(15s);
  EXPECT_TRUE(host().close_room("arena"));
  cluster_->run_for(5s);
  EXPECT_THAT(client.session->explanation(), HasSubstr("the operator closed the room"));
  join();
  EXPECT_EQ(level_of(), 5U);
}

}  // namespace
}  // namespace kirkwood::tests
