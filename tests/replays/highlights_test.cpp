// `kirkwood-replay highlights`, on matches that scenarios stage.

#include <gmock/gmock.h>

#include "tests/replays/replay_program.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

class Highlights : public testing::Test {
 protected:
  Json of_file(const std::string& scenario) {
    const Json ran = json_from({"test", scenario, "--save", folder_.path(), "--json"});
    return json_from({"highlights", ran.at("scenarios")[0].at("replay"), "--json"})
        .at("highlights");
  }

  /// The scenario must make that event happen that often.
  Json of(const std::string& scenario, const std::string& event, int count) {
    write_file(folder_ / "a.toml", scenario + "\n[[expect]]\nevent = '" + event +
                                       "'\ncount = " + std::to_string(count));
    return of_file(folder_ / "a.toml");
  }

  /// Ada fires at the ticks in `shots`, down a line of ships that one shot each destroys.
  static std::string firing_line(const std::vector<int>& shots) {
    std::string text =
        "ticks = 1500\n[tuning.ship]\nrespawn_s = 600\n[tuning.gun]\ndamage = 100\n"
        "[[seats]]\nname = 'Ada'\nposition_m = [0, 0, 0]\ninputs = [";
    std::string victims;
    int distance_m = 0;
    for (const int tick : shots) {
      text +=
          "{fire = true, from = " + std::to_string(tick) + ", to = " + std::to_string(tick) + "},";
      victims += "[[seats]]\nposition_m = [0, 0, " + std::to_string(distance_m -= 20) + "]\n";
    }
    return text + "]\n" + victims;
  }

  TempFolder folder_;
};

TEST_F(Highlights, ThreeKillsInARowAreOneButNotTwoOrThreeFarApart) {
  const Json found = of(firing_line({300, 500, 700}), "ship_killed", 3);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].at("kind"), "kill_streak");
  EXPECT_EQ(found[0].at("seat"), 0);
  EXPECT_EQ(found[0].at("description"), "Ada makes 3 kills in a row");
  EXPECT_NEAR(found[0].at("from"), 300 - 240, 10);
  EXPECT_NEAR(found[0].at("to"), 700 + 120, 30);
  EXPECT_TRUE(of(firing_line({300, 500}), "ship_killed", 2).empty());
  EXPECT_TRUE(of(firing_line({300, 500, 1200}), "ship_killed", 3).empty());
}

TEST_F(Highlights, AnEscapeIsNarrowOnlyIfTheShipFliesOn) {
  const auto shot_at = [](const std::string& shield, const std::string& later_shot) {
    return "ticks = 600\n[[seats]]\nposition_m = [0, 0, 0]\n"
           "inputs = [{from = 2, to = 2, fire = true}" +
           later_shot + "]\n[[seats]]\nposition_m = [0, 0, -30]\nshield = " + shield;
  };
  const Json found = of(shot_at("16", ""), "ship_hit", 1);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].at("kind"), "narrow_escape");
  EXPECT_EQ(found[0].at("seat"), 1);
  EXPECT_EQ(found[0].at("from"), 1) << "the replay's first tick";
  EXPECT_TRUE(of(shot_at("50", ""), "ship_hit", 1).empty());
  EXPECT_TRUE(of(shot_at("16", ", {from = 99, to = 99, fire = true}"), "ship_killed", 1).empty());
}

TEST_F(Highlights, ALeadThatChangesCountsOnlyNearTheEnd) {
  const auto lasting = [](int seconds) {
    return "ticks = 2000\ntime_limit = " + std::to_string(seconds) +
           "\n[tuning.match]\nresults_s = 60\n"
           "[[seats]]\nposition_m = [0, 0, 0]\ninputs = [{from = 2, to = 2, fire = true}]\n"
           "[[seats]]\nposition_m = [40, 0, 0]\ninputs = [{from = 300, to = 300, fire = true}]\n"
           "[[seats]]\nposition_m = [40, 0, -30]\n[tuning.gun]\ndamage = 100\n"
           "[[asteroids]]\nposition_m = [0, 0, -30]\nkind = 'ice'";
  };
  const Json found = of(lasting(10), "round_over", 1);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].at("kind"), "late_lead");
  EXPECT_EQ(found[0].at("seat"), 1);
  EXPECT_TRUE(of(lasting(30), "round_over", 1).empty());
}

TEST_F(Highlights, AKillByAPushedAsteroidAndABossesFallAreFoundAndTheBestComesFirst) {
  const Json pushed = of_file(KIRKWOOD_SOURCE_DIR "/tests/scenarios/credited-rock.toml");
  EXPECT_EQ(pushed.at(0).at("kind"), "asteroid_kill");
  EXPECT_EQ(pushed.at(0).at("seat"), 0);
  const Json boss = of_file(KIRKWOOD_SOURCE_DIR "/tests/scenarios/last-phase.toml");
  EXPECT_EQ(boss.at(0).at("kind"), "boss_fall");
  EXPECT_EQ(boss.at(0).at("seat"), 0);

  const Json many =
      json_from({"highlights", KIRKWOOD_CORPUS "/rules-1/carnage.kwr", "--json"}).at("highlights");
  ASSERT_GT(many.size(), 1U);
  for (std::size_t i = 1; i < many.size(); ++i) EXPECT_GE(many[i - 1]["merit"], many[i]["merit"]);
}

}  // namespace
}  // namespace kirkwood::tests
