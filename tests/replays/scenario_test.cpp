// `kirkwood-replay test` itself. The scenarios for the game's rules are in tests/scenarios/.

#include <gmock/gmock.h>

#include "tests/replays/replay_program.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using testing::HasSubstr;

/// Nine lines. The shot lands at tick 11.
constexpr std::string_view kDuel = R"(mode = "versus"
ticks = 60
[[seats]]
name = "Gunner"
position_m = [0, 0, 0]
inputs = [{from = 2, to = 2, fire = true}]
[[seats]]
name = "Target"
position_m = [0, 0, -30]
)";

class Scenarios : public testing::Test {
 protected:
  const std::string& duel_with(const std::string& expectation) {
    write_file(path, std::string(kDuel) + "[[expect]]\n" + expectation);
    return path;
  }

  TempFolder folder;
  std::string path = folder / "duel.toml";
};

TEST_F(Scenarios, AFileMayReachEveryLimitAtOnceAndAFloodOfValuesIsRefused) {
  std::string script;
  std::string text = "mode = 'field'\nticks = 2\n";
  for (int i = 0; i < 1000; ++i) {
    script +=
        "  { from = 2, to = 2, thrust = [0.125, 0.125, -0.125], turn = [0.125, 0.125, -0.125], "
        "fire = true, boost = true, assist_off = true, missile = true },\n";
    const int row = i / 32;
    text += "[[asteroids]]\nposition_m = [" + std::to_string(i % 32 * 4.5 - 70) + ", " +
            std::to_string(row * 4.5 - 70) +
            ", 90.5]\nvelocity_mps = [0.5, 0.5, 0.5]\n[[expect]]\nfield = 'ships.count'\n"
            "equals = 128\n";
  }
  for (int i = 0; i < 128; ++i) text += "[[seats]]\ninputs = [\n" + script + "]\n";
  write_file(path, text);
  expect_output({"test", path}, 0, "1 passed, 0 failed");

  write_file(path, "ticks = [" + std::string(6'000'000, ',') + ']');
  expect_output({"test", path}, 2, "far too many values");
  write_file(path, std::string((32 << 20) + 1, '#'));
  expect_output({"test", path}, 2, "at most 32 MiB");
}

TEST_F(Scenarios, AFailureSaysWhatWasExpectedAndWhatHappened) {
  for (const auto& [expectation, message] : std::vector<std::pair<std::string, std::string>>{
           {"event = 'ship_hit'\nto = 5",
            "line 10: expected at least 1 ship_hit in ticks 0 to 5, but there was none; others of "
            "that kind, 1: at tick 11 by seat 0 with victim 1"},
           {"event = 'ship_hit'\ncount = 0", "but there were 1: at tick 11"},
           {"event = 'ship_hit'\nseat = 'Target'",
            "by seat 1 in ticks 0 to 60, but there was none"},
           {"field = 'ships[1].shield'\nequals = 80\nwithin = 5.5",
            "expected ships[1].shield to be from 74.5 to 85.5 at tick 60, but it was 86"},
           {"field = 'ships[1].status'\nequals = 'out'", "but it was \"flying\""},
           {"field = 'shots[3].owner'\nequals = 0", "but there was no shots[3]"},
           {"outcome = 'round_over'", "but it had not ended by tick 60"}})
    expect_output({"test", duel_with(expectation)}, 1, message);
  expect_output({"test", duel_with("outcome = 'none'")}, 0, "1 passed, 0 failed");
}

TEST_F(Scenarios, AnotherWinnerFails) {
  write_file(path, "score_limit = 1\n" + std::string(kDuel) +
                       "shield = 1\n[[expect]]\noutcome = 'round_over'\nwinner = 'Target'");
  // A round is judged at the start of the tick after the kill.
  expect_output({"test", path}, 1, "it was round_over at tick 12, won by Gunner");
}

TEST_F(Scenarios, AMistakeIsRefusedWithItsLineAndCause) {
  for (const auto& [expectation, message] : std::vector<std::pair<std::string, std::string>>{
           {"event = 'ship_hitt'", ":11: event cannot be \"ship_hitt\"; did you mean ship_hit?"},
           {"evnt = 'ship_hit'", ":11: evnt is not a key here; did you mean event?"},
           {"event = 'ship_hit'\nseat = 'Nobody'", ":12: seat must be the name of one of the 2"},
           {"event = 'ship_hit'\nto = 61", ":12: to must be a whole number from 0 to 60"},
           {"event = 'ship_hit'\nat_least = 0", ":12: at_least is 0, which always holds"},
           {"field = 'ships[0].sheild'\nequals = 1", "did you mean shield?"},
           {"field = 'ships[2].shield'\nequals = 1", ":11: field names a slot beyond the 2"},
           {"field = 'ships[0].shield'", ":10: equals is missing"},
           {"field = 'ships[0].shield'\nequals = '1'", "without quotes"},
           {"outcome = 'none'\n[[asteroids]]\nposition_m = [0, 0, 500]",
            ":13: position_m must be three numbers [x, y, z], with z from -120 to 120"},
           {"outcome = 'none'\n[tuning.gun]\ndamage = -1", ":13: gun.damage"},
           {"outcome = 'none'\n[tuning]\nname = 'a'", ":13: name is not a section of tuning"},
           {"outcome = 'none'\n[tuning]\nbriefing = 'a'",
            ":13: briefing is not a section of tuning"},
           {"outcome = 'none'\n[tuning]\nformat = 99", ":13: format is not a section of tuning"},
           {"outcome = 'none'\n[[tuning.asteroids]]", ":12: asteroids is not a section of tuning"},
           {"outcome = 'none'\n[[tuning.waves]]", ":12: waves is not a section of tuning"},
           {"outcome = 'none'\n[[seats]]\nreplay = 'gone.kwr'", ":13: replay cannot be used"},
           {"event = 'ship_bumped'\nseat = 0",
            ":12: seat can never match, since ship_bumped has none; did you mean victim?"},
           {"event = 'pickup_taken'\nvictim = 0", ":12: victim can never match"},
           {"event = 'ship_hit'\ndetail = 1", ":12: detail can never match"},
           {"event = 'attack_fired'\ndetail = 'station'", ":12: detail can never match"},
           {"event = 'wave_started'\ndetail = 1", ":12: detail can never match"},
           {"event = 'ship_killed'\nseat = 0\nvictim = 0", ":12: seat can never match"},
           {"event = 'actor_destroyed'\nby = 0\ndetail = 'boss'", ":12: by can never match"},
           {"event = 'ship_hit'\nto = 0", ":12: to can never match"},
           {"event = 'ship_hit'\nby = 0\nseat = 0", ":13: seat cannot go with by"},
           {"field = 'ships[Nobody].shield'\nequals = 1", ":11: field must be like"},
           {"outcome = 'none'\n[[seats]]\nteam = 'blue'", ":13: team needs teams = true"},
           {"outcome = 'none'\n[[enemies]]\nkind = 'target'\nposition_m = [9, 9, 9]",
            ":13: kind is \"target\", which needs a campaign"},
           {"outcome = none", ":11: "}})
    expect_output({"test", duel_with(expectation)}, 2, message);
  write_file(path, kDuel);
  expect_output({"test", path}, 2, "nothing would be tested");
}

TEST_F(Scenarios, AForbiddenLossThatHappensFailsWhicheverWordNamesTheSeat) {
  const auto forbidding = [&](const std::string& role) {
    write_file(path,
               "ticks = 120\n[[seats]]\nname = 'A'\nposition_m = [0, 0, 0]\nshield = 1\n"
               "velocity_mps = [0, 0, -40]\n[[asteroids]]\nposition_m = [0, 0, -20]\nrank = 2\n"
               "[[expect]]\nevent = 'ship_killed'\ncount = 0\n" +
                   role + " = 'A'");
    return path;
  };
  expect_output({"test", forbidding("victim")}, 1, "but there were 1");
  expect_output({"test", forbidding("seat")}, 1, "that seat was the victim of 1");
  expect_output({"test", forbidding("by")}, 0, "1 passed");
}

TEST_F(Scenarios, WhatHasNoEffectIsToldWithItsLineAndStillRuns) {
  write_file(path,
             "mode = 'campaign'\nteams = true\ntime_limit = 5\nticks = 9\n[[seats]]\n"
             "[tuning.versus]\nscore_limit = 1\n[tuning.raider]\nshield = 1\n"
             "[[expect]]\nevent = 'round_over'\ncount = 0");
  const auto is_at = [&](const std::string& rest) { return testing::StartsWith(path + rest); };
  EXPECT_THAT(json_from({"test", path, "--json"}).at("scenarios")[0].at("warnings").get<Args>(),
              testing::ElementsAre(is_at(":2: teams has no effect in the mode campaign"),
                                   is_at(":3: time_limit has no effect"),
                                   is_at(":6: [versus] has no effect"),
                                   is_at(":8: [raider] has no effect, since no raider comes"),
                                   is_at(":11: event can never happen here")));
  write_file(path, "difficulty = 'hard'\n" + std::string(kDuel) + "[[expect]]\noutcome = 'none'");
  expect_output({"test", path}, 0, ":1: difficulty has no effect in the mode versus");
  const std::string at_wave_2 = "mode = 'campaign'\nlevel = 5\nwave = 2\nticks = 1\n[[seats]]\n";
  write_file(path, at_wave_2 + "[[expect]]\nevent = 'wave_started'\ndetail = 1\ncount = 0");
  expect_output({"test", path}, 0, "since the level starts after that");
  write_file(path, at_wave_2 + "[[expect]]\nevent = 'ship_hit'\nby = 0\ncount = 0");
  expect_output({"test", path}, 0, "since that seat has no rival");
  write_file(path, at_wave_2 + "[[expect]]\noutcome = 'none'\n[tuning.boss]\nreach_m = 9");
  EXPECT_EQ(replay({"test", path}).err, "") << "a later level has a boss";
}

TEST_F(Scenarios, OurOwnHaveNothingWithoutEffect) {
  EXPECT_EQ(replay({"test", KIRKWOOD_SOURCE_DIR "/tests/scenarios"}).err, "");
}

TEST_F(Scenarios, AShipIsFoundByAnyNameAndAnAsteroidHasItsKind) {
  duel_with(
      "field = 'ships[target].shield'\nequals = 86\n"
      "[[seats]]\nname = 'Dr. [X]'\nposition_m = [50, 0, 0]\nshield = 7\n"
      "[[expect]]\nfield = 'ships[Dr. [X]].shield'\ntick = 1\nequals = 7\n"
      "[[asteroids]]\nposition_m = [0, 60, 0]\nkind = 'ice'\n"
      "[[expect]]\nfield = 'asteroids[0].kind'\nequals = 'ice'");
  expect_output({"test", path}, 0, "1 passed");
}

TEST_F(Scenarios, ASavedReplayOfEachKindOfStartVerifiesAndHasNoStockRules) {
  for (const char* name : {"two-against-one", "raider-and-drone", "last-wave", "last-phase"}) {
    const std::string file = KIRKWOOD_SOURCE_DIR "/tests/scenarios/" + std::string(name) + ".toml";
    const std::string saved = json_from({"test", file, "--save", folder.path(), "--json"})
                                  .at("scenarios")[0]
                                  .at("replay");
    expect_output({"verify", saved}, 0, ": ok");
    EXPECT_EQ(json_from({"info", saved, "--json"}).at("stock_rules"), false) << name;
  }
}

TEST_F(Scenarios, TuningChangesTheRules) {
  expect_output(
      {"test", duel_with("field = 'ships[1].shield'\nequals = 75\n[tuning.gun]\ndamage = 25")}, 0,
      "passed");
}

TEST_F(Scenarios, AShareOfTheSeedsMustHold) {
  const auto with_share = [&](double share) {
    write_file(path,
               "level = 1\nticks = 1\nseeds = 40\n[[expect]]\nshare = " + std::to_string(share) +
                   "\nfield = 'asteroids[0].spin_radps.x'\nat_least = 0");
    return path;
  };
  const int held = json_from({"test", with_share(1), "--json"}, 1)
                       .at("scenarios")[0]
                       .at("expectations")[0]
                       .at("seeds_held");
  ASSERT_GT(held, 5);
  ASSERT_LT(held, 35);
  expect_output({"test", with_share(held / 40.0)}, 0, "passed");
  expect_output({"test", with_share((held + 1) / 40.0)}, 1,
                "of 40 seeds, but it held with " + std::to_string(held) + "; with seed ");
}

TEST_F(Scenarios, SaveLeavesAReplayOfWhatHappenedAndJunitAReport) {
  const std::string report = folder / "report.xml";
  const Args args = {
      "test",  duel_with("event = 'ship_killed'"), "--save", folder / "saved", "--junit", report,
      "--json"};
  const std::string saved = json_from(args, 1).at("scenarios")[0].at("replay");
  expect_output({"verify", saved}, 0, ": ok");
  expect_output({"events", saved}, 0, "11 kind=ship_hit seat=0 name=\"Gunner\"");
  EXPECT_THAT(read_file(report), HasSubstr("<failure"));
  EXPECT_NE(json_from(args, 1).at("scenarios")[0].at("replay"), saved);
}

TEST_F(Scenarios, ASavedReplayVerifiesWithAnAsteroidLargerThanTheLevelsOwn) {
  duel_with(
      "field = 'asteroids[0].radius_m'\nequals = 8\n"
      "[[asteroids]]\nposition_m = [0, 60, 0]\nrank = 2");
  const Json json = json_from({"test", path, "--save", folder / "saved", "--json"});
  const std::string saved = json.at("scenarios")[0].at("replay");
  expect_output({"verify", saved}, 0, ": ok, 59 ticks verified");
}

TEST_F(Scenarios, AReplaysInputsPlayItsMatchAgain) {
  const std::string recorded = folder / "match.kwr";
  replay({"record", "-o", recorded, "--mode", "versus", "--bots", "2", "--seed", "9", "--ticks",
          "1500"});
  const Json score = json_from({"info", recorded, "--json"}).at("players")[1].at("score");
  ASSERT_GT(score, 0);
  write_file(path,
             "mode = 'versus'\nlevel = 5\nseed = 9\nticks = 1500\n"
             "seats = [{replay = 'match.kwr'}, {replay = 'match.kwr'}]\n"
             "[[expect]]\nfield = 'ships[1].score'\nequals = " +
                 score.dump());
  expect_output({"test", path}, 0, "passed");
}

TEST_F(Scenarios, InAFolderLevelsAreSkippedAndOneMistakeStopsNoOther) {
  write_file(folder / "level.toml", "format = 2\nname = 'Mine'\n[[asteroids]]\ncount = 3");
  write_file(folder / "broken.toml", "ticks = ");
  write_file(path,
             "level = 'level.toml'\nticks = 1\n[[expect]]\nfield = 'asteroids.count'\nequals = 3");
  const Json json = json_from({"test", folder.path(), "--json"}, 2);
  ASSERT_EQ(json.at("scenarios").size(), 2U);
  EXPECT_EQ(json.at("scenarios")[0].at("status"), "invalid");
  EXPECT_EQ(json.at("scenarios")[1].at("status"), "passed");
  EXPECT_EQ(json.at("skipped").size(), 1U);
}

}  // namespace
}  // namespace kirkwood::tests
