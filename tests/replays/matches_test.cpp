// The real kirkwood-replay on matches that take several files.

#include <gmock/gmock.h>

#include "sim/state/encoding.hpp"
#include "tests/replays/replay_program.hpp"
#include "tests/replays/scripted_match.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

namespace fs = std::filesystem;
using replays::Ending;
using replays::PreviousPart;
using testing::ElementsAre;
using testing::HasSubstr;

/// One match of 300 ticks in three parts, whose names sort the other way.
class Parts : public testing::Test {
 protected:
  Parts() {
    after_first = record_part(first, std::nullopt, 0, 100);
    after_second = record_part(second, after_first, 100, 200);
    record_part(third, after_second, 200, 300, Ending::Finished);
  }

  /// Returns the link to its end. Seat 2 is there from tick 60 to 150.
  static PreviousPart record_part(const std::string& file, std::optional<PreviousPart> link,
                                  sim::Tick from, sim::Tick to,
                                  Ending ending = Ending::Interrupted) {
    ScriptedMatch match;
    match.play_to(from, nullptr);
    replays::Recorder recorder(match.world(), {.file = file, .room = "Den", .resumes = link});
    match.play_to(to, &recorder);
    match.finish(recorder, ending);
    return replays::as_previous_part(link, to, sim::hash_state(match.world()));
  }

  Json listed(const Args& flags = {}) {
    Args args = {"list", folder.path(), "--json"};
    args.insert(args.end(), flags.begin(), flags.end());
    return json_from(args).at("matches");
  }

  static Args paths_of(const Json& match) {
    Args paths;
    for (const Json& part : match.at("parts")) paths.push_back(part.at("path"));
    return paths;
  }

  void expect_flaw(const char* kind, const std::string& message) {
    const Json chain = json_from({"verify", folder.path(), "--json"}).at("chains").at(0);
    EXPECT_THAT(chain.at(kind).at(0).at("message").get<std::string>(), HasSubstr(message));
    expect_output({"verify", folder.path(), "--whole-matches"}, 5, message);
  }

  void expect_no_join() {
    expect_output({"join", folder.path(), "-o", joined}, 5, "cannot hold a gap or a fork");
    EXPECT_FALSE(fs::exists(joined));
  }

  TempFolder folder;
  TempFolder elsewhere;
  std::string first = folder / "c.kwr";
  std::string second = folder / "b.kwr";
  std::string third = folder / "a.kwr";
  std::string joined = elsewhere / "joined.kwr";
  PreviousPart after_first;
  PreviousPart after_second;
};

TEST_F(Parts, AreListedInOrderApartFromOtherMatchesAndCopies) {
  record_scripted(folder / "other.kwr", 50);
  fs::copy_file(second, folder / "copy.kwr");
  const Json matches = listed();
  ASSERT_EQ(matches.size(), 2U);
  EXPECT_THAT(paths_of(matches[0]), ElementsAre(first, second, third));
  EXPECT_EQ(matches[0].at("whole"), true);
  EXPECT_EQ(matches[0].at("copies").size(), 1U);
  EXPECT_EQ(listed({"--room", "den"}), Json::array({matches[0]}));
  EXPECT_EQ(listed({"--player", " guest"}), Json::array({matches[0]}));
  EXPECT_EQ(listed({"--player", "Bot 1"}), matches);
  EXPECT_EQ(listed({"--player", "Nobody"}), Json::array());
  expect_output({"verify", folder.path(), "--whole-matches"}, 0, "5 ok");
}

TEST_F(Parts, JoinIntoTheMatchThatOneFileWouldHold) {
  expect_output({"join", third, first, second, "-o", joined}, 0, "ticks 0 to 300");
  const std::string whole = elsewhere / "whole.kwr";
  expect_output({"verify", joined}, 0, replays::hash_text(record_scripted(whole, 300)));
  EXPECT_EQ(replay({"events", joined}).out, replay({"events", whole}).out);
  expect_output({"join", folder.path(), "-o", joined}, 2, "exists");
  expect_output({"join", folder.path(), whole, "-o", elsewhere / "two.kwr"}, 2, "2 matches");
}

TEST_F(Parts, AMissingOneIsAGap) {
  fs::remove(second);
  expect_flaw("gaps", "part 2 is missing, between ticks 100 and 200");
  expect_no_join();
}

TEST_F(Parts, TicksThatWereNeverRecordedAreAGap) {
  fs::remove(third);
  record_part(third, after_second, 230, 300);
  expect_flaw("gaps", "nothing was recorded between ticks 200 and 230");
  expect_no_join();
}

TEST_F(Parts, AMissingStartIsAGapButTheRestStillJoin) {
  fs::remove(first);
  expect_flaw("gaps", "part 1 is missing");
  expect_output({"join", folder.path(), "-o", joined}, 0, "ticks 100 to 300");
  expect_output({"verify", joined}, 0, "200 ticks verified");
}

TEST_F(Parts, TwoWaysOnFromOneStateAreAFork) {
  const std::string branch = folder / "d.kwr";
  ScriptedMatch match;
  match.play_to(200, nullptr);
  sim::Simulation other(match.world().rules);
  std::vector<std::uint8_t> state(sim::max_state_bytes(match.world()));
  state.resize(sim::save_state(match.world(), state));
  ASSERT_FALSE(sim::load_state(other.world(), state));
  replays::Recorder recorder(other.world(),
                             {.file = branch, .room = "Den", .resumes = after_second});
  const std::array<sim::Input, 4> hands_off{};
  recorder.before_step(other.world(), {{}, hands_off});
  other.step({{}, hands_off});
  recorder.after_step(other.world());
  recorder.finish(other.world(), Ending::Finished);
  recorder.pump();

  expect_flaw("forks", "it goes on in 2 ways from tick 200");
  expect_no_join();
  expect_output({"join", first, second, branch, "-o", joined}, 0, "ticks 0 to 201");
}

TEST_F(Parts, AFileThatCannotBeReadIsNamedAndTheRestAreListed) {
  write_file(folder / "junk.kwr", "<html>Not found</html>");
  const Json json = json_from({"list", folder.path(), "--json"}, 3);
  EXPECT_EQ(json.at("matches").size(), 1U);
  EXPECT_EQ(json.at("missed").at(0).at("path"), (folder / "junk.kwr").string());
}

TEST_F(Parts, OfReleaseOneJoin) {
  const std::string corpus = KIRKWOOD_CORPUS;
  expect_output(
      {"join", corpus + "/rules-1/resumed.kwr", corpus + "/rules-1/interrupted.kwr", "-o", joined},
      0, "wrote ticks 0 to");
  const Json last = json_from({"verify", KIRKWOOD_CORPUS "/rules-1/resumed.kwr", "--json"});
  expect_output({"verify", joined}, 0, last.at("files")[0].at("final_hash"));
}

}  // namespace
}  // namespace kirkwood::tests
