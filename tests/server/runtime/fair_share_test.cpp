// Hoarded rooms and places give way, and only when someone else needs them.

#include "replays/summary.hpp"
#include "tests/server/crowd.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

constexpr std::uint8_t kHoarder = 1;
constexpr std::uint8_t kStranger = 100;

server::ServerSettings defaults() {
  return settings_for(field_rules(10));
}

void open_rooms(Crowd& crowd, std::uint8_t address, int count, int clients_each = 1,
                bool idle = false) {
  for (int i = 0; i < count * clients_each; ++i) {
    const std::string name = std::to_string(address) + "/" + std::to_string(i / clients_each);
    ASSERT_THAT(crowd.join(address, players(1, name), idle), Plays());
  }
}

TEST(HoardedRooms, NoneGivesWayToMainWhichHasAPlaceAndOneToEachStrangersRoom) {
  const TempFolder folder;
  server::ServerSettings settings = defaults();
  settings.record_folder = folder.path();
  Crowd crowd(settings);
  open_rooms(crowd, 1, 8);
  open_rooms(crowd, 2, 8);
  crowd.run_for(5s);
  ASSERT_EQ(crowd.playing(), 16U);

  EXPECT_THAT(crowd.join(kStranger), Plays());
  EXPECT_EQ(crowd.playing(), 17U);
  EXPECT_THAT(crowd.join(kStranger + 1, players(1, "friends")), Plays());
  EXPECT_THAT(crowd.join(kStranger + 2, players(1, "family")), Plays());
  crowd.run_for(3s);
  EXPECT_EQ(crowd.host().matches(), 17U);
  EXPECT_EQ(crowd.counters().evictions, 2U);
  for (const std::size_t newest : {7, 15}) {
    EXPECT_THAT(crowd.clients()[newest], WasTold("a newcomer needed a room"));
  }
  // Finished, or the next start would bring them back.
  const auto is_finished = [](const std::filesystem::path& file) {
    return replays::summarize_replay(file)->index.ending == replays::Ending::Finished;
  };
  EXPECT_EQ(std::ranges::count_if(std::filesystem::directory_iterator(folder.path()), is_finished),
            2);
}

TEST(HoardedRooms, RoomsWherePeoplePlayTogetherStayAndMainOpensBeyondTheLimit) {
  Crowd crowd(defaults());
  open_rooms(crowd, 1, 8, 2);
  open_rooms(crowd, 2, 8, 2);
  EXPECT_THAT(crowd.join(kStranger, players(1, "friends")), WasTold("no more rooms"));
  EXPECT_THAT(crowd.join(kStranger), Plays());
  EXPECT_THAT(crowd.join(kHoarder), Plays());
  EXPECT_EQ(crowd.playing(), 34U);
  EXPECT_EQ(crowd.host().matches(), 17U);
}

TEST(HoardedRooms, AClassMakesRoomsInPairsWhileNobodyElseNeedsThem) {
  Crowd crowd(defaults());
  open_rooms(crowd, kHoarder, 15, 2);
  EXPECT_EQ(crowd.playing(), 30U);
  EXPECT_THAT(crowd.join(kStranger, players(1, "friends")), Plays());
  EXPECT_EQ(crowd.playing(), 31U);
  EXPECT_THAT(crowd.join(kHoarder, players(1, "more")), WasTold("no more rooms"));
  EXPECT_THAT(crowd.join(kHoarder), Plays());

  EXPECT_THAT(crowd.join(kStranger + 1, players(1, "family")), Plays());
  crowd.run_for(1s);
  EXPECT_EQ(crowd.counters().evictions, 1U);
  EXPECT_EQ(crowd.playing(), 31U);
}

TEST(HoardedRooms, AFairShareGivesWayOnlyWhenIdleAndNeverWithAGuest) {
  server::ServerSettings settings = defaults();
  settings.max_rooms = 4;
  Crowd crowd(settings);
  open_rooms(crowd, 1, 2, 1, true);
  open_rooms(crowd, 2, 2);
  crowd.join(3, players(1, "1/1"), true);
  EXPECT_THAT(crowd.join(kStranger, players(1, "friends")), WasTold("no more rooms"));
  crowd.run_for(31s);
  EXPECT_THAT(crowd.join(kStranger, players(1, "friends")), Plays());
  EXPECT_THAT(crowd.clients()[0], WasTold("a newcomer needed a room"));
  EXPECT_THAT(crowd.join(kStranger + 1, players(1, "more")), WasTold("no more rooms"));
}

TEST(HoardedRooms, ResumedOnesCountAgainstWhoeverReturnsToThem) {
  const TempFolder folder;
  server::ServerSettings settings = defaults();
  settings.record_folder = folder.path();
  settings.max_rooms = 8;
  Crowd crowd(settings);
  open_rooms(crowd, kHoarder, 8);
  crowd.run_for(3s);
  crowd.restart();
  crowd.run_for(10s);
  ASSERT_EQ(crowd.playing(), 8U);
  EXPECT_THAT(crowd.join(kStranger, players(1, "friends")), Plays());
}

/// Seven rooms of one address, whose clients are gone, take 77% of the thread.
void hoard_time(Crowd& crowd) {
  open_rooms(crowd, kHoarder, 7);
  for (int i = 0; i < 7; ++i) crowd.machine.tick_costs["1/" + std::to_string(i)] = 1833us;
  for (Client& client : crowd.clients()) client.stalled = true;
  crowd.run_for(10s);
}

TEST(HoardedRooms, GiveWayWhenTheyTakeTheTimeThatANewRoomNeeds) {
  Crowd crowd(defaults());
  hoard_time(crowd);
  EXPECT_THAT(crowd.join(kHoarder, players(1, "eighth")), WasTold("too busy"));
  EXPECT_THAT(crowd.join(kStranger, players(1, "friends")), Plays());
  EXPECT_EQ(crowd.counters().evictions, 1U);
}

TEST(HoardedRooms, GiveWayWhenTheyTakeTheTimeThatANewPlayerNeeds) {
  Crowd crowd(defaults());
  crowd.join(kStranger);
  hoard_time(crowd);
  crowd.machine.tick_costs["main"] = 2ms;
  crowd.run_for(2s);
  EXPECT_THAT(crowd.join(kStranger + 1), Plays());
  EXPECT_EQ(crowd.counters().evictions, 2U);
}

TEST(HoardedRooms, GiveWayForMemoryButOnlyIfThatIsEnough) {
  Crowd crowd(defaults());
  open_rooms(crowd, kHoarder, 4, 1, true);
  crowd.run_for(31s);
  crowd.machine.free_memory = 0;
  EXPECT_THAT(crowd.join(kStranger), WasTold("too little memory"));
  EXPECT_EQ(crowd.counters().evictions, 0U);

  crowd.machine.free_memory =
      server::opening_bytes(defaults().rules, false) + server::kMemoryLeftByMain - 1;
  const Client& newcomer = crowd.start(kStranger, players());
  ASSERT_TRUE(crowd.run_until([&] { return crowd.counters().evictions == 1; }, 1s));
  ++crowd.machine.free_memory;
  crowd.run_for(1s);
  EXPECT_THAT(newcomer, Plays());
}

TEST(HoardedRooms, MainOpensOnAThreadThatOneSlowRoomHasFilled) {
  Crowd crowd(defaults());
  crowd.machine.tick_costs["1/0"] = 25ms;
  open_rooms(crowd, kHoarder, 1);
  crowd.run_for(2s);
  EXPECT_THAT(crowd.join(kStranger, players(1, "friends")), WasTold("too busy"));
  EXPECT_THAT(crowd.join(kStranger), Plays());
  crowd.run_for(2s);
  EXPECT_THAT(crowd.join(kStranger + 1), Plays());
}

TEST(HoardedRooms, ALoadTestAndAServerOfOneRoomKeepExactlyTheirLimit) {
  for (const auto& [rooms, per_address] : {std::pair(4, 0), std::pair(1, 32)}) {
    server::ServerSettings settings = defaults();
    settings.max_rooms = rooms;
    settings.max_clients_per_address = per_address;
    Crowd crowd(settings);
    open_rooms(crowd, kHoarder, rooms, 1, true);
    crowd.run_for(31s);
    EXPECT_THAT(crowd.join(kStranger), WasTold("no more rooms"));
    EXPECT_EQ(crowd.playing(), rooms);
  }
}

void fill_main(Crowd& crowd, std::size_t seats_each, bool idle = false) {
  for (std::size_t i = 1; i <= 16 / seats_each; ++i) {
    ASSERT_THAT(crowd.join(kHoarder, with_token(players(seats_each), i), idle), Plays());
  }
}

class HoardedSeatsAfter : public testing::TestWithParam<int> {};

TEST_P(HoardedSeatsAfter, ThoseOfKilledClientsGiveWayExceptTheLastOnes) {
  Crowd crowd(defaults());
  fill_main(crowd, 4);
  for (Client& client : crowd.clients()) client.stalled = true;
  crowd.run_for(GetParam() * 1s);
  EXPECT_EQ(crowd.world().ships.count(), 16U);
  EXPECT_THAT(crowd.join(kHoarder), WasTold("too few free seats"));
  EXPECT_THAT(crowd.join(kStranger), Plays());
  EXPECT_EQ(crowd.world().ships.count(), 13U);
  EXPECT_THAT(crowd.join(kStranger + 1, players(4)), Plays());
  EXPECT_THAT(crowd.join(kStranger + 2, players(4)), Plays());
  EXPECT_THAT(crowd.join(kStranger + 3, players(4)), WasTold("too few free seats"));
  crowd.run_for(100ms);
  EXPECT_EQ(crowd.counters().evictions, 3U);
}

// While they are only silent, and once their seats are on hold.
INSTANTIATE_TEST_SUITE_P(Seconds, HoardedSeatsAfter, testing::Values(3, 10));

TEST(HoardedSeats, LongIdleOnesGiveWayButOnlyAsManyAsAreNeeded) {
  Crowd crowd(defaults());
  fill_main(crowd, 1, true);
  crowd.run_for(20s);
  EXPECT_THAT(crowd.join(kStranger), WasTold("too few free seats"));
  crowd.run_for(20s);
  EXPECT_EQ(crowd.playing(), 16U);
  EXPECT_THAT(crowd.join(kStranger, players(2)), Plays());
  crowd.run_for(10s);
  EXPECT_EQ(crowd.playing(), 15U);
  EXPECT_THAT(crowd.clients()[0], WasTold("a newcomer needed your place"));
}

TEST(HoardedSeats, SixteenActivePlayersShareAnAddressAndALoneDropoutKeepsTheirSeat) {
  Crowd crowd(defaults());
  fill_main(crowd, 1);
  crowd.run_for(60s);
  const sim::SeatId seat = crowd.clients()[4].seat();
  crowd.clients()[4].stalled = true;
  crowd.run_for(30s);
  EXPECT_THAT(crowd.join(kStranger), WasTold("too few free seats"));
  const Client& back = crowd.join(kHoarder, with_token(players(), 5));
  ASSERT_THAT(back, Plays());
  EXPECT_EQ(back.seat(), seat);
  EXPECT_EQ(crowd.counters().evictions, 0U);
}

TEST(HoardedSeats, NobodyGivesWayIfThatWouldNotBeEnough) {
  Crowd crowd(defaults());
  fill_main(crowd, 1);
  for (const std::size_t i : {0, 1, 2}) crowd.clients()[i].stalled = true;
  crowd.run_for(10s);
  EXPECT_THAT(crowd.join(kStranger, players(3)), WasTold("too few free seats"));
  EXPECT_EQ(crowd.world().ships.count(), 16U);
}

TEST(HoardedSeats, SpectatorsPlacesGiveWayDownToAFairShare) {
  Crowd crowd(defaults());
  for (int i = 0; i < 16; ++i) crowd.join(kHoarder, players(0));
  EXPECT_THAT(crowd.join(kHoarder, players(0)), WasTold("another spectator"));
  for (std::uint8_t i = 0; i < 12; ++i) EXPECT_THAT(crowd.join(kStranger + i, players(0)), Plays());
  EXPECT_THAT(crowd.join(kStranger + 12, players(0)), WasTold("another spectator"));
  EXPECT_THAT(crowd.clients()[3], Plays());
}

}  // namespace
}  // namespace kirkwood::tests
