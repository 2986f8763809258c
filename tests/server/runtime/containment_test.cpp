// Too little memory, rooms that take long to make, and matches that crash the server.

#include "server/match/memory.hpp"
#include "server/storage/crash_note.hpp"
#include "server/storage/resume.hpp"
#include "tests/server/cluster/breakdowns.hpp"
#include "tests/server/crowd.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

TEST(Memory, OtherRoomsAreRefusedFirstThenMainThenItsClients) {
  const sim::Capacities most = sim::capacities_of(field_rules(10));
  const std::uint64_t room = server::match_bytes(most, false) + server::client_bytes(most);
  Crowd crowd(settings_for(field_rules(10)));
  crowd.machine.free_memory = room + server::kMemoryLeftByMain - 1;
  EXPECT_THAT(crowd.join(1), WasTold("too little memory"));
  ++crowd.machine.free_memory;
  EXPECT_THAT(crowd.join(1, players(1, "other")), WasTold("too little memory"));
  const Client& inside = crowd.join(1);
  crowd.machine.free_memory = server::kMemoryLeftByAClient;
  EXPECT_THAT(crowd.join(2), WasTold("too little memory"));
  EXPECT_THAT(inside, Plays());
  EXPECT_EQ(crowd.counters().memory_shortages, 3U);
}

TEST(Memory, OtherRoomsClientsLeaveEnoughToOpenMain) {
  Crowd crowd(settings_for(field_rules(10)));
  crowd.join(1, players(1, "other"));
  crowd.machine.free_memory =
      server::opening_bytes(field_rules(10), false) + server::kMemoryLeftByMain;
  EXPECT_THAT(crowd.join(2, players(1, "other")), WasTold("too little memory"));
  EXPECT_THAT(crowd.join(2), Plays());
  EXPECT_THAT(crowd.join(3, players(1, "other")), Plays());
}

TEST(Memory, WithNoneAtAllThoseWhoPlayGoOnAndCanLeave) {
  Crowd crowd(settings_for(field_rules(10)));
  const Client& stays = crowd.join(1);
  Client& goes = crowd.join(2, players(1, "other"));
  crowd.machine.failing_allocations = 1;
  crowd.start(3, players());
  crowd.leave(goes);
  crowd.run_for(5s);
  EXPECT_EQ(crowd.playing(), 1U);
  EXPECT_THAT(stays, Plays());
  EXPECT_EQ(crowd.host().matches(), 1U);
}

TEST(SlowToMake, ItsClientIsToldWhyAndWaitsAsLongAsItTakes) {
  Crowd crowd(settings_for(field_rules(10)));
  crowd.machine.job_cost = 90s;
  const Client& client = crowd.start(1, players());
  crowd.run_for(80s);
  EXPECT_EQ(client.session->wait_reason(), "the room is being made");
  crowd.run_for(11s);
  EXPECT_THAT(client, Plays());
}

TEST(SlowToMake, ItHoldsUpNeitherAStopNorOnceAbandonedAPlace) {
  Crowd crowd(settings_for(field_rules(10)));
  crowd.machine.job_cost = 20s;
  Client& impatient = crowd.start(1, players());
  crowd.run_for(3s);
  crowd.leave(impatient);
  crowd.run_for(18s);
  EXPECT_EQ(crowd.host().matches(), 0U);

  const Client& client = crowd.start(1, players());
  crowd.run_for(3s);
  crowd.shut_down();
  crowd.run_for(1s);
  EXPECT_THAT(client, WasTold("shutting down"));
}

struct Resuming : testing::Test {
  /// `main` is a little larger than `small`.
  Resuming() {
    protocol::SessionOptions small = players(1, "small");
    small.join.spec.mode = sim::Mode::Versus;
    crowd.join(1, small);
    crowd.join(2);
    crowd.run_for(100s);
  }

  server::ServerSettings settings() const {
    sim::Level level = sim::field_level(10);
    level.tuning.pool_asteroids = 20'000;
    server::ServerSettings made = settings_for(rules_of(level));
    made.record_folder = folder.path();
    made.restarts = true;
    return made;
  }

  void crash(const std::optional<std::string>& room) {
    crowd.server().rescue(room ? &*room : nullptr);
    restart();
  }

  void restart() {
    crowd.restart();
    crowd.run_for(10s);
    EXPECT_EQ(crowd.playing(), 2U);
  }

  /// The rooms that still play their first match.
  std::string survivors() {
    std::string names;
    for (const server::RoomStatus& room : crowd.host().status().rooms) {
      if (room.tick > 5000) names += room.name + " ";
    }
    return names;
  }

  std::filesystem::path file_of(const std::string& room) const {
    const auto matches = server::find_interrupted(folder.path(), 16).matches;
    return std::ranges::find(matches, room, &server::InterruptedMatch::room)->file;
  }

  TempFolder folder;
  Crowd crowd{settings()};
};

TEST_F(Resuming, PlayersWhoComeBeforeTheSearchEndsWaitForTheirOwnMatch) {
  crowd.machine.job_cost = 12s;
  crowd.restart();
  crowd.run_for(10s);
  EXPECT_THAT(crowd.clients()[1].session->wait_reason(), testing::HasSubstr("looking for matches"));
  crowd.run_for(30s);
  EXPECT_EQ(crowd.playing(), 2U);
  EXPECT_EQ(survivors(), "main small ");
}

TEST_F(Resuming, AMatchThatDoesNotFitIsPassedOverAndItsNameIsFree) {
  crowd.machine.free_memory = server::kMemoryLeftByMain + (8 << 20);
  crowd.restart();
  crowd.machine.free_memory = 1 << 30;
  crowd.run_for(10s);
  EXPECT_EQ(survivors(), "small ");
  EXPECT_EQ(crowd.playing(), 2U);
  EXPECT_EQ(crowd.counters().failed_resumptions, 1U);
}

TEST_F(Resuming, AMatchThatCrashesAgainIsSetAsideAndTheOtherGoesOn) {
  crash("small");
  EXPECT_EQ(survivors(), "main small ");
  crash("small");
  EXPECT_EQ(survivors(), "main ");
  EXPECT_EQ(crowd.counters().failed_resumptions, 1U);
}

TEST_F(Resuming, ASecondCrashOutsideAnyTickIsLaidToTheLargestMatch) {
  crash(std::nullopt);
  crash(std::nullopt);
  EXPECT_EQ(survivors(), "small ");
}

TEST_F(Resuming, KillsLateCrashesAndAFirstCrashAfterAnUpgradeSetNothingAside) {
  for (int i = 0; i < 4; ++i) restart();
  crowd.run_for(60s);
  crash("main");
  crowd.shut_down();
  restart();
  crash("main");
  EXPECT_EQ(survivors(), "main small ");
  // A match that began at one of the kills would be old enough by now to pass for the first.
  EXPECT_EQ(crowd.counters().failed_resumptions, 0U);
}

TEST_F(Resuming, AMatchWhoseLoadingKilledTheServerTwiceIsSetAside) {
  crowd.shut_down();
  const std::filesystem::path once = file_of("small");
  const std::filesystem::path twice = file_of("main");
  for (const auto& file : {once, twice, twice}) server::note_loading(file);
  restart();
  EXPECT_EQ(survivors(), "small ");
  EXPECT_FALSE(std::filesystem::exists(server::crash_note_of(once)));
}

class Breakdowns : public testing::TestWithParam<std::uint64_t> {};

TEST_P(Breakdowns, LeaveAServerThatWorksAndReplaysThatVerify) {
  EXPECT_EQ(survive_breakdowns(GetParam()), "");
}

INSTANTIATE_TEST_SUITE_P(Seeds, Breakdowns, testing::Range<std::uint64_t>(1, 17));
// Memory runs out just as a match has been loaded.
INSTANTIATE_TEST_SUITE_P(WhileLoading, Breakdowns, testing::Values(253));

}  // namespace
}  // namespace kirkwood::tests
