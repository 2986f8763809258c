// Bots that fill a room for which nobody chose any, and names that change during a match.

#include "tests/server/room/den_fixture.hpp"

namespace kirkwood::tests::den {
namespace {

class FilledRoom : public testing::Test {
 protected:
  Client& join(SessionOptions options) {
    Client& client = cluster_.add_client(std::move(options), {});
    cluster_.run_for(2s);
    EXPECT_TRUE(client.playing()) << client.session->explanation();
    return client;
  }
  /// People and bots.
  std::pair<int, int> ships(const std::string& room = "den") {
    const sim::Ships& all = cluster_.world(room).ships;
    std::pair count{0, 0};
    for (const sim::Slot seat : all.live()) ++(all.bot[seat] != 0 ? count.second : count.first);
    return count;
  }
  static server::ServerSettings settings(const TempFolder& folder) {
    server::ServerSettings result =
        settings_for(rules_of(sim::builtin_levels()[4], sim::Mode::Versus));
    result.record_folder = folder.path();
    result.restarts = result.fills = true;
    result.max_players = 5;
    return result;
  }

  TempFolder folder_;
  Cluster cluster_{settings(folder_)};
};

TEST_F(FilledRoom, BotsGiveWayAsPeopleComeAndReturnAsTheyGoAlsoAfterARestart) {
  std::vector<Client*> people;
  for (int count = 1; count <= 5; ++count) {
    people.push_back(&join(person("Pilot " + std::to_string(count), Intent::EnterOrMake)));
    EXPECT_EQ(ships(), std::pair(count, std::max(4 - count, 0)));
  }
  for (int i = 0; i < 3; ++i) cluster_.leave(*people[i]);
  cluster_.run_for(2s);
  EXPECT_EQ(ships(), std::pair(2, 2));
  cluster_.shut_down();
  cluster_.restart();
  cluster_.run_for(15s);
  EXPECT_EQ(ships(), std::pair(2, 2));
  join(person("Late"));
  EXPECT_EQ(ships(), std::pair(3, 1));
}

TEST_F(FilledRoom, IsNotOneWhoseMakerChoseItsBotsNorOneWithoutRivals) {
  join(maker());
  EXPECT_EQ(ships(), std::pair(1, 0));
  SessionOptions campaign = person("Bo", Intent::Make);
  campaign.join.room = "crew";
  campaign.join.spec.mode = sim::Mode::Campaign;
  join(campaign);
  EXPECT_EQ(ships("crew"), std::pair(1, 0));
}

TEST_F(Den, NoClientIsShownAPhaseBeforeItIsToldOne) {
  join(maker());
  // The level fills most of a snapshot, and the phase follows it.
  for (int visit = 0; visit < 10; ++visit) {
    Client& client = cluster_.add_client(person("Bo"), kLossy);
    ASSERT_TRUE(cluster_.run_until([&] { return client.playing(); }, 20s));
    EXPECT_EQ(client.view().match.phase, Phase::WarmUp);
    leave(client);
  }
}

TEST_F(Den, ANewNameKeepsTheSeatTheRoomAndTheReplayAndTakesNobodyElses) {
  Client& ada = join(maker());
  Client& bo = join(person("Bo"));
  const sim::SeatId seat = ada.seat();
  for (const auto& [asked, given] : {std::pair("Zoë", "Zoë"), std::pair("bo", "bo 2")}) {
    ada.session->rename(0, asked, cluster_.now() - ada.started);
    cluster_.run_for(5s);
    EXPECT_EQ(bo.replica().roster()[seat].name.view(), given);
    EXPECT_TRUE(owns(ada) && ada.seat() == seat);
    EXPECT_EQ(world().ships.count(), 2U);
  }
  expect_replays_to_verify(1);
}

}  // namespace
}  // namespace kirkwood::tests::den
