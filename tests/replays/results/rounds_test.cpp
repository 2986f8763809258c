#include <gmock/gmock.h>

#include "replays/results/excerpt.hpp"
#include "replays/results/json.hpp"
#include "replays/results/round_finder.hpp"
#include "replays/verifier.hpp"
#include "tests/replays/replay_program.hpp"
#include "tests/replays/signed_match.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using replays::RoundFinder;
using replays::RoundResult;

class Rounds : public testing::Test {
 protected:
  static std::vector<RoundResult> found_in(std::span<const std::filesystem::path> files,
                                           RoundFinder::Pace pace = RoundFinder::Pace::Skim) {
    std::vector<RoundResult> rounds;
    RoundFinder finder(pace, [&](RoundResult result) {
      if (result.is_whole()) rounds.push_back(std::move(result));
    });
    for (const std::filesystem::path& file : files) finder.read(file);
    return rounds;
  }

  static std::string all_about(const RoundResult& result) {
    std::string text = replays::json_of_result(result).dump();
    for (const replays::RoundPlayer& player : result.round.players)
      text += ' ' + std::to_string(player.seated_ticks);
    return text;
  }

  /// Saves the round's own replay, which must verify.
  std::filesystem::path cut_out(const RoundResult& result) {
    const sim::Result<std::string> bytes =
        replays::assemble({{result.span.files.begin(), result.span.files.end()},
                           result.span.start,
                           result.round.first_tick,
                           result.round.last_tick},
                          key_);
    std::filesystem::path file = folder_ / (replays::hash_text(result.id) + ".kwr");
    write_file(file, bytes ? *bytes : bytes.error().message);
    const replays::Verdict verdict = replays::verify_replay(file);
    EXPECT_EQ(verdict.status, replays::VerifyStatus::Ok) << verdict.message;
    EXPECT_EQ(verdict.ticks_verified, result.round.last_tick - result.round.first_tick);
    return file;
  }

  const TempFolder folder_;
  const protocol::Key secret_{7};
  const replays::SigningKey key_{secret_};
};

TEST_F(Rounds, SkimmingGivesWhatSimulatingDoesAndEachRoundsReplayTheSameAgain) {
  SignedMatch match(folder_ / "in", secret_, stock_versus(70, 3, true), {});
  match.seat(0, "Ann", 1);
  match.seat(1, "Bo", 2);
  match.run(1000);
  match.seat(2, "Cy", 3);
  match.run(500);
  match.command({.kind = sim::CommandKind::Rename, .seat = 0, .name = sim::Name::from("Anna")});
  match.run_round();
  match.run(1000);
  match.stop(std::nullopt);  // A crash and a restart fall into the second round.
  match.resume(secret_);
  match.run(2000);
  match.command({.kind = sim::CommandKind::Leave, .seat = 1});
  match.run(100);
  match.stop(replays::Ending::Interrupted);
  match.resume(secret_);
  match.run_round();
  match.run_round();
  match.run(700);  // The file is still being written.

  const std::vector<RoundResult> skimmed = found_in(match.files());
  const std::vector<RoundResult> simulated = found_in(match.files(), RoundFinder::Pace::Simulate);
  ASSERT_EQ(skimmed.size(), 3U);
  ASSERT_EQ(simulated.size(), 3U);
  EXPECT_EQ(skimmed[0].round.players[0].name, "Anna");
  EXPECT_EQ(skimmed[1].span.files.size(), 3U);
  EXPECT_TRUE(skimmed[1].round.players[0].left_at_tick);
  for (std::size_t i = 0; i < skimmed.size(); ++i) {
    EXPECT_EQ(all_about(skimmed[i]), all_about(simulated[i]));
    const std::filesystem::path own = cut_out(skimmed[i]);
    EXPECT_EQ(replays::read_provenance(own).signed_by, key_.public_key());
    EXPECT_EQ(all_about(found_in({&own, 1}).at(0)), all_about(skimmed[i]));
  }
}

TEST_F(Rounds, PlayThatAnotherKeySignedIsNeverSignedAgain) {
  SignedMatch match(folder_ / "in", {9}, stock_versus(10), {});
  match.seat(0, "Ann", 1);
  match.run(300);
  for (const protocol::Key& next : {secret_, protocol::Key{9}, secret_}) {
    match.stop(replays::Ending::Interrupted);
    match.resume(next);
    match.run_round();
    match.run(700);
  }
  match.run_round();
  const std::vector<RoundResult> rounds = found_in(match.files());
  ASSERT_EQ(rounds.size(), 4U);
  for (const RoundResult& round : rounds) {
    const bool is_all_ours = &round == &rounds.back();
    EXPECT_EQ(round.signed_by.has_value(), is_all_ours);
    EXPECT_EQ(replays::read_provenance(cut_out(round)).signed_by.has_value(), is_all_ours);
  }
}

TEST_F(Rounds, AStretchWithoutKeyframesAtItsEndsIsSimulatedUpToThem) {
  SignedMatch match(folder_ / "in", secret_, stock_versus(10), {});
  match.seat(0, "Ann", 1);
  match.run(500);
  match.stop(std::nullopt);
  const std::filesystem::path file =
      cut_out({.round = {.first_tick = 100, .last_tick = 333},
               .span = {{match.files()[0]},
                        replays::Reader::open(match.files()[0])->index().keyframes[0]}});
  EXPECT_EQ(replays::read_provenance(file).signed_by, key_.public_key());
  EXPECT_FALSE(replays::assemble({.files = match.files(), .to = 501}, key_));
}

TEST_F(Rounds, StandingsComeFromAFolderByIdsAndLeavePrivateRoomsOut) {
  const auto play = [&](const char* room, bool locked, int day, const char* first,
                        std::uint8_t id) {
    SignedMatch::Options options{room, {.locked = locked}};
    options.start += std::chrono::days(day);
    SignedMatch match(folder_ / "in", secret_, stock_versus(30, day), options);
    match.seat(0, first, id);
    match.seat(1, "=Bo", 2);
    match.run_round();
    match.stop(replays::Ending::Finished);
    // A round's copies do not count again, signed or not.
    cut_out(found_in(match.files()).at(0));
    expect_output({"join", match.files()[0], "-o", folder_ / (std::to_string(day) + ".kwr")}, 0,
                  "");
  };
  play("league", false, 0, "Ann", 1);
  play("League", false, 1, "Annie", 1);
  play("main", false, 2, "Ann", 3);
  play("den", true, 3, "Secret", 4);
  const auto table = [&](Args flags) {
    flags.insert(flags.begin(), {"standings", "--json", folder_.path()});
    std::map<std::string, int> rounds;
    const Json json = json_from(flags);
    for (const Json& row : json["players"]) rounds[row["name"]] = row["rounds"];
    return rounds;
  };
  using Table = std::map<std::string, int>;
  EXPECT_EQ(table({}), (Table{{"Annie", 2}, {"Ann", 1}, {"=Bo", 3}}));
  EXPECT_EQ(table({"--room=LEAGUE", "--until=2031-05-17"}), (Table{{"Ann", 1}, {"=Bo", 1}}));
  EXPECT_EQ(table({"--since=2031-05-20", "--private"}), (Table{{"Secret", 1}, {"=Bo", 1}}));
  EXPECT_EQ(table({"--signed-by", std::string(64, 'a')}), Table());
  expect_output({"standings", folder_.path()}, 0, "left out 1 round of unlisted or locked rooms");
  expect_output({"standings", folder_.path(), "--csv"}, 0, R"("'=Bo",person,3,)");
  expect_output({"standings", folder_.path(), "--since=May"}, 2, "must be like 2031-05-17");
}

TEST_F(Rounds, OlderFilesGiveWhatTheyHold) {
  const std::string corpus = KIRKWOOD_CORPUS;
  const Json first =
      json_from({"stats", "--json", corpus + "/rules-1/campaign-victory.kwr"})["rounds"][0];
  EXPECT_GT(first["play_ticks"], 0);
  EXPECT_EQ(first["ended"], nullptr);
  const Json teams =
      json_from({"stats", "--json", corpus + "/rules-2/versus-teams.kwr"})["rounds"][0]["teams"];
  EXPECT_GT(teams[0]["score"].get<int>() + teams[1]["score"].get<int>(), 0);

  const std::filesystem::path named = folder_ / "20300102T030405Z-main-0.kwr";
  std::filesystem::copy(corpus + "/rules-2/versus-to-time.kwr", named);
  EXPECT_THAT(json_from({"stats", "--json", named})["rounds"][0]["ended"].get<std::string>(),
              testing::StartsWith("2030-01-02T03:0"));
  EXPECT_GT(json_from({"standings", "--json", named})["players"][0]["rounds"], 0);
}

}  // namespace
}  // namespace kirkwood::tests
