// What the real kirkwood-replay tells about a match: its events, rounds and series, and how it goes
// on a changed build.

#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "replays/analysis/rounds.hpp"
#include "replays/offline_recording.hpp"
#include "tests/replays/replay_program.hpp"
#include "tests/replays/scripted_match.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string corpus_file(const std::string& name) {
  return KIRKWOOD_CORPUS "/" + name + ".kwr";
}

class Analysing : public testing::Test {
 protected:
  /// Three short rounds among bots, and the start of a fourth.
  void record_rounds() {
    ASSERT_EQ(replay({"record", "-o", path, "--mode", "versus", "--level", "5,9", "--time-limit",
                      "15", "--skill", "ace", "--seed", "3", "--ticks", "5800"})
                  .exit_code,
              0);
  }

  /// As if it came from a build in which an asteroid was worth less.
  void make_outdated_copy() {
    copy_replay(path, outdated, {.header = [](replays::Header& header) {
                  for (sim::Level& level : header.rules.levels) level.tuning.score_asteroid *= 2;
                }});
  }

  /// Stands for a build that verifies the outdated copy, by answering about the original.
  std::string good_build() {
    std::string program = folder / "good";
    write_file(program,
               "#!/bin/sh\n[ \"$1\" = --version ] && exit\ncommand=$1\nshift 2\n"
               "exec '" KIRKWOOD_REPLAY_PROGRAM "' \"$command\" '" +
                   path + "' \"$@\"");
    std::filesystem::permissions(program, std::filesystem::perms::owner_all);
    return program;
  }

  TempFolder folder;
  std::string path = folder / "a.kwr";
  std::string outdated = folder / "outdated.kwr";
  std::string output = folder / "output.kwr";
};

TEST_F(Analysing, EventsNameWhoJoinedAndLeftWithinTheTicksAskedFor) {
  record_scripted(path, 200);
  EXPECT_EQ(json_from({"events", path, "--kind", "player_joined,Player-Left", "--from", "60",
                       "--to", "150", "--json"}),
            Json::parse(R"({"events": [
              {"tick": 60, "kind": "player_joined", "seat": 2, "name": "Guest", "pilot": "program"},
              {"tick": 150, "kind": "player_left", "seat": 2, "name": "Guest", "pilot": "program"}]})"));
  expect_output({"events", path, "--kind", "ship_kiled"}, 2, "did you mean ship_killed?");
  expect_output({"events", path, "--from", "201"}, 2, "200");
  expect_output({"events", path, "--from", "9", "--to", "8"}, 2, "--from is after --to");
}

TEST_F(Analysing, AWinnerBeyondTheLastSeatHasNoName) {
  sim::Level level{.name = "Short"};
  level.tuning.match_countdown_s = 0;
  level.tuning.campaign_time_limit_s = 1;
  sim::Simulation simulation(sim::Rules{.mode = sim::Mode::Campaign, .levels = {level}});
  simulation.start();
  const std::vector<sim::Command> join = {{.name = sim::Name::from("Ann")}};
  simulation.step({.commands = join});
  simulation.world().match.winner() = 200;  // No step gives this, but a keyframe may hold it.
  replays::OfflineRecording recording(simulation.world(), path, {.room = "main"});
  while (simulation.world().tick() < 90) {
    recording.before_step({});
    simulation.step();
    recording.after_step();
  }
  ASSERT_FALSE(recording.finish());

  const Json event =
      json_from({"events", path, "--kind", "game_over", "--json"}).at("events").at(0);
  EXPECT_EQ(event.at("seat"), 200);
  EXPECT_EQ(event.at("name"), "");
  EXPECT_EQ(json_from({"stats", path, "--json"}).at("rounds").at(0).at("winner"), "");
}

TEST_F(Analysing, APlayerWhoComesBackHasOneRowAndNobodyElseSharesOne) {
  const auto join = [](sim::SeatId seat, const char* name, std::uint8_t token,
                       std::uint32_t score) {
    return sim::Command{
        .seat = seat, .score = score, .name = sim::Name::from(name), .token = {{token}}};
  };
  const auto leave = [](sim::SeatId seat) {
    return sim::Command{.kind = sim::CommandKind::Leave, .seat = seat};
  };
  const std::vector<std::vector<sim::Command>> steps = {
      {join(0, "Ann", 1, 100), join(1, "Bo", 2, 7), join(2, "Offline", 0, 1)},
      {leave(0), leave(1), leave(2)},
      {join(0, "Ann", 3, 5), join(1, "Ann 2", 1, 20), join(2, "Offline", 0, 2),
       join(3, "Bo", 2, 1)},
      {leave(1), join(1, "Annie", 1, 3), leave(3)},
      {}};
  sim::Simulation simulation(
      sim::Rules{.mode = sim::Mode::Campaign, .seats = 4, .levels = {{.name = "Empty"}}});
  simulation.start();
  replays::OfflineRecording recording(simulation.world(), path, {.room = "main"});
  for (const std::vector<sim::Command>& commands : steps) {
    recording.before_step({.commands = commands});
    simulation.step({.commands = commands});
    recording.after_step();
  }
  ASSERT_FALSE(recording.finish());

  for (const Json& whole : {json_from({"stats", path, "--json"}).at("rounds").at(0),
                            json_from({"info", path, "--json"})}) {
    Json rows = Json::array();
    for (const Json& player : whole.at("players"))
      rows.push_back(
          {player["seat"], player["name"], player["score"], player.value("left_at_tick", 0)});
    EXPECT_EQ(rows, Json::parse(R"([[2, "Offline", 1, 2], [3, "Bo", 8, 4], [0, "Ann", 5, 0],
                                    [1, "Annie", 123, 0], [2, "Offline", 2, 0]])"));
  }
  EXPECT_EQ(std::ranges::count(replay({"stats", path, "--csv"}).out, '\n'), 1 + 5);
}

TEST(PlayerRows, AddUpWithinARoundOnlyAndTakeAReturnEvenWhenFull) {
  const auto stay = [](std::uint32_t round, std::uint32_t count) {
    return replays::RoundPlayer{{.score = count,
                                 .kills = count,
                                 .deaths = count,
                                 .left_at_tick = 1,
                                 .token = {{1}},
                                 .round = round},
                                sim::Team::None,
                                count,
                                count};
  };
  std::vector<replays::RoundPlayer> rows(replays::kMaxDepartedPlayers - 1, {{.left_at_tick = 1}});
  for (const replays::RoundPlayer& each : {stay(1, 50), stay(2, 3), stay(2, 4), rows.front()})
    replays::add_stay(rows, each);
  ASSERT_EQ(rows.size(), replays::kMaxDepartedPlayers);
  const replays::RoundPlayer& row = rows.back();
  EXPECT_THAT((std::array{row.score, row.kills, row.deaths, row.shots, row.hits}),
              testing::Each(7U));
}

TEST_F(Analysing, EachRoundsStatsAgreeWithItsEventsAndItsLastState) {
  record_rounds();
  for (const std::string& file : {path, corpus_file("rules-1/versus-to-score")}) {
    const Json rounds = json_from({"stats", file, "--json"}).at("rounds");
    ASSERT_GE(rounds.size(), 2U) << file;
    EXPECT_EQ(rounds.back().at("finished"), false);
    int all_kills = 0;
    for (const Json& round : rounds) {
      const std::string last = round.at("last_tick").dump();
      const Json events = json_from({"events", file, "--from", round.at("first_tick").dump(),
                                     "--to", last, "--json"})
                              .at("events");
      const Json ships = json_from({"dump", file, "--tick", last}).at("ships");
      std::map<std::string, int> kills;
      for (const Json& event : events) {
        if (event.at("kind") == "ship_killed") ++kills[event.value("name", "")];
        if (event.at("kind") != "round_over") continue;
        EXPECT_EQ(event.value("name", Json()), round.at("winner"));
      }
      for (const Json& player : round.at("players")) {
        EXPECT_EQ(player.at("kills"), kills[player.at("name")]);
        EXPECT_EQ(player.at("score"), ships.at(player.at("seat").get<int>()).at("score"));
        EXPECT_LE(player.at("hits"), player.at("shots"));
        if (round.at("finished").get<bool>()) {
          EXPECT_GT(player.at("hits"), 0);
        }
        all_kills += player.at("kills").get<int>();
      }
    }
    EXPECT_GT(all_kills, 0);
  }
}

TEST_F(Analysing, RoundsFollowTheRotation) {
  record_rounds();
  const Json rounds = json_from({"stats", path, "--json"}).at("rounds");
  ASSERT_EQ(rounds.size(), 4U);
  EXPECT_EQ(rounds[1].at("level_name"), "Pressure Cooker");
  EXPECT_EQ(rounds[2].at("level_name"), "Scrapyard");
  EXPECT_EQ(rounds[2].at("outcome"), "round_over");
  EXPECT_EQ(std::ranges::count(replay({"stats", path, "--csv"}).out, '\n'), 1 + 4 * 4);
}

TEST_F(Analysing, ASeriesHasTheValuesOfSingleDumpsWithWordsForEnumerations) {
  record_scripted(path, 200);
  const Json rows =
      json_from({"dump", path, "--from", "100", "--to", "200", "--every", "50"}).at("ships");
  ASSERT_EQ(rows.size(), 3U + 2 + 2);
  for (const Json& row : rows) {
    const Json ship = json_from({"dump", path, "--tick", row.at("tick").dump()})
                          .at("ships")
                          .at(row.at("slot").get<int>());
    EXPECT_EQ(row.at("position"), ship.at("position"));
    EXPECT_EQ(row.at("velocity_mps").at(1).get<float>(), ship.at("velocity_mps")[1].get<float>());
  }
  EXPECT_EQ(rows[0].at("status"), "flying");
  EXPECT_EQ(rows[2].at("status"), "parked");

  const Json input = json_from({"dump", path, "--pool", "inputs", "--tick", "77"}).at("inputs")[1];
  const sim::Input given = ScriptedMatch().input_of(77).inputs[1];
  EXPECT_EQ(input.at("turn"), Json(given.turn));
  EXPECT_EQ(input.at("thrust"), Json(given.thrust));
  expect_output({"dump", path, "--pool", "ship"}, 2, "did you mean ships?");
}

TEST_F(Analysing, ASeriesNamesEachPilotAsStatsDoes) {
  record_rounds();
  const Json ships = json_from({"dump", path, "--pool", "ships", "--tick", "10"}).at("ships");
  ASSERT_EQ(ships.size(), 4U);
  for (const Json& ship : ships) EXPECT_EQ(ship.at("pilot"), "bot");
}

TEST_F(Analysing, LaterRulesAddColumnsOnlyAtTheEndOfASeries) {
  const auto columns = [](sim::RulesVersion version, const char* pool) {
    const std::string file = corpus_file("rules-" + std::to_string(version) + "/level-01");
    const std::string csv = replay({"dump", file, "--pool", pool, "--tick=1", "--csv"}).out;
    return csv.substr(0, csv.find('\n')) + ',';
  };
  EXPECT_EQ(columns(3, "ships"), columns(2, "ships") + "player,pilot,");
  for (const char* pool : {"match", "asteroids", "ships", "shots", "drones", "pickups", "actors",
                           "bolts", "missiles"}) {
    for (sim::RulesVersion version = 3; version <= sim::kRulesVersion; ++version) {
      const std::string earlier = columns(version - 1, pool);
      EXPECT_THAT(earlier, StartsWith("tick,slot,")) << pool;
      EXPECT_THAT(columns(version, pool), StartsWith(earlier)) << pool;
    }
  }
}

TEST_F(Analysing, ANameInCsvIsNeverAFormula) {
  const std::map<std::string, std::string> cells = {
      {"=1+1", R"("'=1+1")"},   {"+SUM(A1)", R"x("'+SUM(A1)")x"}, {"-2", R"("'-2")"},
      {"@home", R"("'@home")"}, {"a;=1", R"("a;'=1")"},           {"a,\"b\"", R"("a,""b""")"}};
  for (const auto& each : cells) {
    std::filesystem::remove(path);
    sim::Simulation simulation(ScriptedMatch().world().rules);
    simulation.start();
    const std::array join = {sim::Command{.seat = 0, .name = sim::Name::from(each.first)}};
    const std::array<sim::Input, 4> inputs{};
    replays::Recorder recorder(simulation.world(), {.file = path});
    recorder.before_step(simulation.world(), {join, inputs});
    simulation.step({join, inputs});
    recorder.after_step(simulation.world());
    recorder.finish(simulation.world(), replays::Ending::Finished);
    recorder.pump();
    for (const char* command : {"events", "stats", "dump"})
      EXPECT_THAT(replay({command, path, "--csv"}).out, HasSubstr(',' + each.second + ','));
    EXPECT_EQ(json_from({"events", path, "--json"}).at("events")[0].at("name"), each.first);
  }
}

TEST_F(Analysing, AStreamStopsWhereTheFileDivergesAndStaysJson) {
  record_scripted(path, 600);
  copy_replay(path, outdated, changed_input_at(333));
  for (const Args& args : {Args{"events", outdated, "--json"}, Args{"stats", outdated, "--json"},
                           Args{"dump", outdated, "--every", "100", "--json"}})
    EXPECT_EQ(json_from(args, 1).at("problem").at("status"), "diverged");
  expect_output({"dump", outdated, "--tick", "340"}, 1, "--diverged");
  EXPECT_NE(json_from({"dump", outdated, "--tick", "340", "--diverged"}).at("hash"),
            json_from({"dump", path, "--tick", "340"}).at("hash"));
}

TEST_F(Analysing, RerecordingAnUnchangedMatchChangesNothing) {
  const std::string file = corpus_file("rules-1/versus-to-score");
  const Json result = json_from({"rerecord", file, "-o", output, "--json"});
  EXPECT_FALSE(result.contains("first_divergent_tick") || result.contains("problem"));
  EXPECT_EQ(result.at("path"), file);
  EXPECT_EQ(result.at("output"), output);
  EXPECT_EQ(result.at("before"), result.at("after"));
  expect_output({"diff", file, output}, 0, "agree");
  expect_output({"rerecord", file, "-o", output}, 2, "exists");
}

TEST_F(Analysing, ACutFileHasAProblemAndNoEnding) {
  record_scripted(path, 600);
  std::filesystem::resize_file(path, std::filesystem::file_size(path) - 1);
  EXPECT_EQ(json_from({"rerecord", path, "-o", output, "--json"}).at("problem").at("status"),
            "incomplete");
  EXPECT_FALSE(
      json_from({"list", path, "--json"}).at("matches").at(0).at("parts").at(0).contains("ending"));
}

TEST_F(Analysing, AHitThatKillsLeavesAHealthOfZero) {
  const Json events = json_from({"events", corpus_file("rules-2/level-06"), "--from=562",
                                 "--to=562", "--kind=actor_hit", "--json"});
  EXPECT_EQ(events.at("events").back().at("size"), 0);
}

TEST_F(Analysing, EveryEventOfAKindHasASizeOrNoneHas) {
  std::map<std::string, bool> is_sized;
  const Json events = json_from({"events", corpus_file("rules-2/level-06"), "--json"});
  for (const Json& event : events.at("events")) {
    const bool has_size = event.contains("size");
    EXPECT_EQ(is_sized.emplace(event.at("kind"), has_size).first->second, has_size) << event;
  }
  EXPECT_TRUE(is_sized.at("actor_hit") && !is_sized.at("ship_spawned"));
}

TEST_F(Analysing, OnlyACampaignHasADifficulty) {
  EXPECT_TRUE(
      json_from({"info", corpus_file("rules-2/level-06"), "--json"}).contains("difficulty"));
  for (const char* name : {"rules-2/full-pools", "rules-1/versus-to-score"})
    EXPECT_FALSE(json_from({"info", corpus_file(name), "--json"}).contains("difficulty")) << name;
}

TEST_F(Analysing, StatsInCsvGiveTheWinnersSeat) {
  const std::string file = corpus_file("rules-1/versus-to-score");
  const Json round = json_from({"stats", file, "--json"}).at("rounds").at(0);
  const std::string csv = replay({"stats", file, "--csv"}).out;
  EXPECT_THAT(csv, HasSubstr(",winner,winner_seat,"));
  EXPECT_THAT(
      csv, HasSubstr(round.at("winner").dump() + ',' + round.at("winner_seat").dump() + ",none,"));
}

TEST_F(Analysing, RerecordingShowsHowScoresAndWinnersMovedAndVerifies) {
  record_rounds();
  make_outdated_copy();
  const Json verdict = json_from({"verify", outdated, "--json"}, 1).at("files")[0];
  const Json result = json_from({"rerecord", outdated, "-o", output, "--json"});
  EXPECT_EQ(result.at("first_divergent_tick"), verdict.at("first_divergent_tick"));
  EXPECT_EQ(result.at("before").at("players"), json_from({"info", path, "--json"}).at("players"));
  EXPECT_EQ(result.at("after").at("players"), json_from({"info", output, "--json"}).at("players"));
  EXPECT_EQ(result.at("after").at("rounds").size(), 3U);
  EXPECT_EQ(result.at("all_rounds_known"), false);
  expect_output({"verify", output}, 0, result.at("final_hash"));

  const ProgramResult told =
      replay({"rerecord", outdated, "-o", folder / "again.kwr", "--reference", good_build()});
  EXPECT_THAT(told.out, HasSubstr("Result 1: round_over, won by Bot"));
  EXPECT_THAT(told.out, HasSubstr("a world that the players never saw"));
}

TEST_F(Analysing, AnOldMatchCanBeRerecordedUnderTheLatestRules) {
  expect_output({"rerecord", corpus_file("rules-1/level-01"), "-o", output, "--latest-rules"}, 0,
                "recorded -> now");
  EXPECT_EQ(json_from({"info", output, "--json"}).at("rules_version"), sim::kRulesVersion);
  expect_output({"verify", output}, 0, ": ok");
}

TEST_F(Analysing, ADivergenceWithoutLastingEffectIsExplainedAndSummedUp) {
  record_scripted(path, 600);
  copy_replay(path, outdated, {.ticks = [](replays::TickBatch& batch) {
                if (batch.first_tick == 61) ++batch.hashes[4];
              }});
  const std::string out = replay({"verify", path, outdated}).out;
  EXPECT_THAT(out, HasSubstr("the states agree again"));
  EXPECT_THAT(out, testing::Not(HasSubstr("0 fields")));
  EXPECT_THAT(out.substr(out.find("Summary")), StartsWith("Summary: 2 files, 1 ok, 1 diverged."));
  EXPECT_THAT(out, HasSubstr("kirkwood-replay verify " + outdated + " --reference"));
  expect_output({"diff", path, outdated}, 1, "the states agree again");
}

TEST_F(Analysing, DiffAsksAReferenceForAStateThatItCannotReproduce) {
  record_rounds();
  make_outdated_copy();
  replay({"rerecord", outdated, "-o", output});
  expect_output({"diff", outdated, output}, 1, "give --reference");
  const Json json = json_from({"diff", outdated, output, "--reference", good_build(), "--json"}, 1);
  EXPECT_EQ(json.at("state").at("tick"), json.at("first_different_tick"));
  const Json score = json.at("state").at("fields").at(0);
  EXPECT_EQ(score.at("field"), "score");
  EXPECT_LT(score.at("a"), score.at("b"));
}

TEST_F(Analysing, AReferenceGivesEachColumnOnceWithItsValueATickEarlier) {
  record_scripted(path, 600);
  copy_replay(path, outdated, changed_input_at(333));
  const std::string reference = good_build();
  const Json found = json_from({"verify", outdated, "--reference", reference, "--json"},
                               1)["files"][0]["reference"];
  const Json earlier = json_from({"dump", path, "--tick", "332"}).at("ships")[0];
  const auto spin = std::ranges::find(found.at("fields"), "spin_radps.x",
                                      [](const Json& each) { return each.at("field"); });
  ASSERT_NE(spin, found.at("fields").end());
  EXPECT_EQ(spin->at("earlier"), earlier.at("spin_radps")[0]);
  const std::string out = replay({"verify", outdated, "--reference", reference}).out;
  EXPECT_THAT(out, HasSubstr("more in ships.orientation)"));
  EXPECT_THAT(out, HasSubstr("The first differences are in ships."));
}

}  // namespace
}  // namespace kirkwood::tests
