// The real kirkwood-replay on folders as they arrive, and on a machine that is short of memory.

#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "replays/file/state_size.hpp"
#include "replays/summary.hpp"
#include "sim/state/encoding.hpp"
#include "tests/replays/scripted_match.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using Json = nlohmann::json;
using Words = std::vector<std::string>;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// `prefix` is a command that runs the rest of its arguments.
ProgramResult replay_under(Words prefix, const Words& args) {
  prefix.emplace_back(KIRKWOOD_REPLAY_PROGRAM);
  prefix.insert(prefix.end(), args.begin(), args.end());
  return run_program(std::move(prefix));
}

Words column(const Json& list, const char* field) {
  Words values;
  for (const Json& each : list) values.push_back(each.at(field));
  return values;
}

std::string replace_all(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

struct ArrivedFolder : testing::Test {
  ArrivedFolder() { record_scripted(good, 200); }

  Json verify(int exit_code) const {
    const ProgramResult result = replay_under({}, {"verify", "--json", folder.path()});
    EXPECT_EQ(result.exit_code, exit_code) << result.err;
    return Json::parse(result.out);
  }

  TempFolder folder;
  fs::path good = folder / "good.kwr";
};

TEST_F(ArrivedFolder, LinksAreFollowedOnceAndLoopsAreNamed) {
  const TempFolder elsewhere;
  write_file(elsewhere / "bad.kwr", "This is no replay at all.");
  fs::create_directory_symlink(elsewhere.path(), folder / "a");
  fs::create_directory_symlink(elsewhere.path(), folder / "b");
  fs::create_directory_symlink(folder.path(), elsewhere / "back");
  fs::create_symlink(good, folder / "c.kwr");
  fs::create_directory_symlink("..", folder / "d");
  fs::create_directory_symlink("unmounted", folder / "e");
  fs::create_directory_symlink("f", folder / "f");
  const Json report = verify(3);
  EXPECT_THAT(column(report["files"], "path"), ElementsAre(folder / "a/bad.kwr", good));
  EXPECT_THAT(column(report["skipped"], "message"),
              ElementsAre(HasSubstr("already"), HasSubstr("already"), HasSubstr("loops"),
                          HasSubstr("broken link to unmounted"), HasSubstr("broken link to f"),
                          AllOf(HasSubstr("a/back"), HasSubstr("loops"))));
}

TEST_F(ArrivedFolder, LeftoversAreNamedAndFailNothing) {
  const std::string apple_double = "\0\5\26\7"s + std::string(78, '\0');
  fs::create_directory(folder / "__MACOSX");
  write_file(folder / "__MACOSX/._good.kwr", apple_double);
  write_file(folder / "._good.kwr", apple_double);
  write_file(folder / "good.kwr.crashes", "1");
  write_file(folder / "linked", "__MACOSX");
  write_file(folder / "more.tar.gz", "\x1F\x8B");
  write_file(folder / "old.kwr.zst", "\x28\xB5\x2F\xFD");
  write_file(folder / "README", "Our replays.");
  fs::copy_file(good, folder / "LOUD.KWR");
  fs::copy_file(good, folder / "._real.kwr");
  const Json report = verify(0);
  EXPECT_THAT(column(report["files"], "path"),
              ElementsAre(folder / "._real.kwr", folder / "LOUD.KWR", good));
  EXPECT_THAT(column(report["skipped"], "message"),
              ElementsAre(HasSubstr("macOS"), HasSubstr("macOS"), HasSubstr("core.symlinks"),
                          HasSubstr("unpack"), HasSubstr("unpack")));
  EXPECT_THAT(replay_under({}, {"verify", folder.path()}).err, HasSubstr("old.kwr.zst"));
}

TEST_F(ArrivedFolder, AFileThatOnlyLooksLikeAReplayIsToldForWhatItIs) {
  const std::string bytes = read_file(good);
  const std::pair<std::string, const char*> cases[] = {
      {"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 9\n", "git lfs pull"},
      {"/annex/objects/SHA256E-s9--4d7a.kwr\n", "git annex get"},
      {"../matches/final.kwr", "core.symlinks"},
      {"\x1F\x8B\x08", "gzip"},
      {"PK\x03\x04", "zip archive"},
      {"\x28\xB5\x2F\xFD", "zstd"},
      {std::string(257, 'a') + "ustar", "tar archive"},
      {"\n<!DOCTYPE html>", "web page"},
      {"", "empty"},
      {std::string(9000, '\0'), "zeros"},
      {replace_all(bytes, "\r\n", "\n"), "line endings"},
      {replace_all(bytes, "\n", "\r\n"), "line endings"},
      {replace_all(replace_all(bytes, "\r\n", "\n"), "\n", "\r\n"), "line endings"},
      {replace_all(bytes, "\x89", "\xEF\xBF\xBD"), "encoding"}};
  for (const auto& [contents, advice] : cases) {
    write_file(folder / "odd.kwr", contents);
    EXPECT_THAT(verify(3)["files"][1]["message"], HasSubstr(advice));
    EXPECT_THAT(replay_under({}, {"info", folder / "odd.kwr"}).err, HasSubstr(advice));
  }
}

TEST_F(ArrivedFolder, WhatCannotBeReadIsMissedAndTheRestIsVerified) {
  fs::create_symlink(".git/annex/objects/Zx/SHA256E-s9--4d7a.kwr", folder / "annexed.kwr");
  fs::create_directory(folder / "locked");
  fs::permissions(folder / "locked", fs::perms::none);
  ASSERT_EQ(mkfifo((folder / "pipe.kwr").c_str(), 0600), 0);
  const Words without_privilege = {"setpriv", "--bounding-set=-dac_override,-dac_read_search"};
  const ProgramResult result = replay_under(geteuid() == 0 ? without_privilege : Words{},
                                            {"verify", "--json", folder.path()});
  fs::permissions(folder / "locked", fs::perms::owner_all);
  EXPECT_EQ(result.exit_code, 2);
  const Json report = Json::parse(result.out);
  EXPECT_THAT(column(report["files"], "status"), ElementsAre("ok"));
  EXPECT_THAT(
      column(report["missed"], "message"),
      ElementsAre(HasSubstr("Permission denied"), HasSubstr("a pipe"), HasSubstr("git annex get")));
}

#ifndef KIRKWOOD_SANITIZED  // A sanitizer cannot start in a capped address space.
struct HugeClaim : ArrivedFolder {
  void SetUp() override {
    copy_replay(good, huge, {.header = [](replays::Header& header) {
                  header.rules.levels[0].tuning.pool_asteroids = 2'000'000;
                }});
  }

  static ProgramResult capped(const Words& args) {
    return replay_under({"prlimit", "--as=60000000"}, args);
  }

  fs::path huge = folder / "big.kwr";
};

TEST_F(HugeClaim, IsNamedWhileTheOtherFilesAreVerified) {
  const ProgramResult result = capped({"verify", "--json", "-j2", folder.path()});
  EXPECT_EQ(result.exit_code, 6) << result.err;
  EXPECT_THAT(column(Json::parse(result.out)["files"], "status"),
              ElementsAre("out_of_memory", "ok"));
}

TEST_F(HugeClaim, CostsInfoNothingAndGivesTheSameScores) {
  const ProgramResult result = capped({"info", "--json", huge});
  EXPECT_EQ(result.exit_code, 0) << result.err;
  const Json players = Json::parse(result.out)["players"];
  EXPECT_EQ(players.size(), 3U);
  EXPECT_EQ(players, Json::parse(capped({"info", "--json", good}).out)["players"]);
}

TEST_F(HugeClaim, IsAMessageFromEachSubcommandThatNeedsTheWorld) {
  const fs::path changed = folder / "changed.kwr";
  copy_replay(good, changed, {.ticks = [](replays::TickBatch& batch) { ++batch.hashes[0]; }});
  const fs::path slice = folder / "slice.kwr";
  for (const auto& [args, exit_code] : {std::pair{Words{"dump", huge, "--tick=1"}, 6},
                                        {{"cut", huge, "--from=1", "--to=2", "-o", slice}, 6},
                                        {{"diff", huge, changed}, 1}}) {
    const ProgramResult result = capped(args);
    EXPECT_EQ(result.exit_code, exit_code) << args[0];
    EXPECT_THAT(result.err, AllOf(HasSubstr("big.kwr"), HasSubstr("not enough memory")));
  }
  EXPECT_FALSE(fs::exists(slice));
}

TEST_F(HugeClaim, VerifyingGoesOnWhenNoThreadCanStart) {
  // Each thread's stack would be larger than the whole address space.
  const ProgramResult result = replay_under({"prlimit", "--as=60000000", "--stack=100000000"},
                                            {"verify", "--json", "-j4", good, huge, good});
  EXPECT_EQ(result.exit_code, 6) << result.err;
  EXPECT_THAT(column(Json::parse(result.out)["files"], "status"),
              ElementsAre("ok", "out_of_memory", "ok"));
}

TEST_F(HugeClaim, ALongFileThatFitsOnceVerifiesWithAnyJobs) {
  const fs::path file = folder / "long.kwr";
  ASSERT_EQ(replay({"record", "--mode=field", "--asteroids=20000", "--bots=0", "--ticks=7300", "-o",
                    file})
                .exit_code,
            0);
  for (const char* jobs : {"-j1", "-j3"}) {
    const ProgramResult result = replay_under({"prlimit", "--as=40000000"}, {"verify", jobs, file});
    EXPECT_EQ(result.exit_code, 0) << jobs << result.out << result.err;
  }
}
#endif

TEST(StateSize, IsWorkedOutAsAWorldGivesIt) {
  for (const sim::Count asteroids : {0, 12, 5000}) {
    const ScriptedMatch match(asteroids);
    EXPECT_EQ(replays::max_state_bytes_under(match.world().rules),
              sim::max_state_bytes(match.world()));
  }
}

TEST(StateSize, ASummaryFollowsAMatchThatOutgrowsItsKeyframes) {
  // The first level is won at once, and the file ends before a keyframe shows the second.
  sim::Level small = sim::field_level(5);
  small.tuning.match_countdown_s = 0;
  small.tuning.campaign_quota = 1;
  sim::Simulation simulation(
      {.mode = sim::Mode::Campaign, .seats = 4, .levels = {small, sim::field_level(6000)}});
  simulation.start();
  simulation.world().match.bursts() = 1;
  const sim::World& world = simulation.world();
  const TempFolder folder;
  replays::Recorder recorder(world, {.file = folder / "a.kwr"});
  ScriptedMatch script;
  while (world.match.level() == 0 && world.tick() < replays::kKeyframeIntervalTicks) {
    const sim::TickInput input = script.input_of(world.tick() + 1);
    recorder.before_step(world, input);
    simulation.step(input);
    recorder.after_step(world);
    recorder.pump();
  }
  recorder.flush_and_stop();
  ASSERT_EQ(world.asteroids.count(), 6000U);
  const auto summary = replays::summarize_replay(folder / "a.kwr");
  ASSERT_TRUE(summary) << summary.error().message;
  EXPECT_EQ(summary->fault.value_or(replays::Fault{}).status, replays::VerifyStatus::Incomplete);
  EXPECT_GE(summary->players.size(), 2U);
}

}  // namespace
}  // namespace kirkwood::tests
