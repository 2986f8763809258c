// Real servers that are stopped, killed and restarted, on disks that fill, stall or are shared.

#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "replays/file/framing.hpp"
#include "replays/summary.hpp"
#include "server/storage/pruner.hpp"
#include "server/storage/resume.hpp"
#include "tests/server/ops/running_server.hpp"
#include "tests/server/storage/recorded_match.hpp"
#include "tests/server/storage/small_disk.hpp"
#include "tests/support/machine_needs.hpp"

namespace kirkwood::tests {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using replays::VerifyStatus;
using testing::HasSubstr;

struct Recordings : testing::Test {
  TempFolder folder;

  Words flags(const Words& more = {}) const {
    Words words = {"--mode=field", "--asteroids=300", "--record-dir", folder.path()};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  /// Records a short match that ends with its players leaving, and returns its file.
  fs::path finished_match(RunningServer& server) const {
    const auto bots = server.start_bots(1);
    EXPECT_TRUE(server.runs_ticks(20));
    bots->signal(SIGTERM);
    // The file is whole sooner, but stays locked until it has reached the disk.
    EXPECT_TRUE(server.process().wait_for_line(": finished "));
    fs::path file = replays_in(folder.path()).back();
    EXPECT_EQ(replays::verify_replay(file).status, VerifyStatus::Ok);
    return file;
  }

  /// Ends a match with `signal`, starts the server again, and expects the match to carry on.
  void interrupt_and_resume(int signal, VerifyStatus first_status) {
    RunningServer first(flags({"--resume", folder.path(), "--bots=1"}));
    const auto bots = first.start_bots(2, {"--seats=2", "--room=night"});
    ASSERT_TRUE(first.runs_ticks(240));
    const double ticks = first.metric("kirkwood_ticks_total");
    first.process().signal(signal);
    first.process().wait();
    const fs::path before = replays_in(folder.path()).at(0);
    const std::string bytes = read_file(before);
    const replays::Verdict verdict = replays::verify_replay(before);
    EXPECT_EQ(verdict.status, first_status) << verdict.message;
    EXPECT_GE(verdict.ticks_verified, ticks - 120);

    RunningServer second(flags({"--resume", folder.path(), "--port", first.port()}));
    ASSERT_TRUE(eventually([&] { return second.metric("kirkwood_clients") == 2; }));
    EXPECT_EQ(second.metric("kirkwood_players"), 4);
    ASSERT_TRUE(second.runs_ticks(240));
    EXPECT_EQ(second.stop().exit_code, 0);

    const fs::path after = replays_in(folder.path()).at(1);
    EXPECT_EQ(read_file(before), bytes);
    EXPECT_EQ(replays::verify_replay(after).status, VerifyStatus::Ok);
    const auto old_part = replays::summarize_replay(before);
    const auto new_part = replays::summarize_replay(after);
    EXPECT_EQ(new_part->header.room, "night");
    EXPECT_EQ(new_part->header.previous,
              (replays::PreviousPart{1, verdict.ticks_verified, verdict.final_hash}));
    ASSERT_EQ(new_part->players.size(), 5U);
    std::uint32_t gained = 0;
    for (std::size_t i = 0; i < 4; ++i) {
      EXPECT_EQ(new_part->players[i].name, old_part->players.at(i).name);
      ASSERT_GE(new_part->players[i].score, old_part->players[i].score);
      gained += new_part->players[i].score - old_part->players[i].score;
    }
    EXPECT_GT(gained, 0U);
  }
};

TEST_F(Recordings, AfterAKillAtMostTwoSecondsAreLostAndPlayersReturnToTheirShips) {
  interrupt_and_resume(SIGKILL, VerifyStatus::Incomplete);
}

TEST_F(Recordings, AnUpgradeInterruptsAMatchWithoutEndingIt) {
  interrupt_and_resume(SIGTERM, VerifyStatus::Ok);
}

TEST_F(Recordings, AFinishedMatchIsResumedOnlyByNameAndABadFileDoesNotStopTheStart) {
  RunningServer server(flags());
  const fs::path finished = finished_match(server);
  write_file(folder / "junk.kwr", "not a replay");
  const auto found = server::find_interrupted(folder.path(), 16);
  EXPECT_TRUE(found.matches.empty());
  EXPECT_THAT(found.warnings, testing::ElementsAre(HasSubstr("junk.kwr")));
  EXPECT_TRUE(server::load_match(*server::open_interrupted(finished)));

  RunningServer next(flags({"--resume", folder.path()}));
  EXPECT_TRUE(next.process().wait_for_line("junk.kwr"));
  const auto bots = next.start_bots(1);
  EXPECT_THAT(next.stop().err, testing::Not(HasSubstr(": resumed")));
}

TEST_F(Recordings, ASliceInTheFolderDoesNotHideItsMatchButANewerReleasesFileDoes) {
  RunningServer server(flags());
  const auto bots = server.start_bots(1);
  ASSERT_TRUE(server.runs_ticks(10));
  server.stop();
  const fs::path interrupted = replays_in(folder.path()).at(0);
  const ProgramResult cut = run_program({KIRKWOOD_REPLAY_PROGRAM, "cut", interrupted, "--from=1",
                                         "--to=5", "-o", folder / "slice.kwr"});
  ASSERT_EQ(cut.exit_code, 0) << cut.err;
  EXPECT_THAT(server::find_interrupted(folder.path(), 16).matches,
              testing::ElementsAre(testing::Field(&server::InterruptedMatch::file, interrupted)));

  const replays::PreambleBytes newer = replays::encode_preamble(replays::kFormatVersion + 1);
  write_file(folder / "zz.kwr", std::string(newer.begin(), newer.end()));
  EXPECT_TRUE(server::find_interrupted(folder.path(), 16).matches.empty());
}

TEST_F(Recordings, AMatchThatEndedAfterAResumptionStaysEndedThroughACopyAndTheSizeCap) {
  RunningServer first(flags({"--resume", folder.path()}));
  const auto bots = first.start_bots(1);
  ASSERT_TRUE(first.runs_ticks(70));  // so that the two files' names differ in their time
  first.stop();
  RunningServer second(flags({"--resume", folder.path(), "--port", first.port()}));
  ASSERT_TRUE(eventually([&] { return second.metric("kirkwood_clients") == 1; }));
  bots->signal(SIGTERM);
  ASSERT_TRUE(second.process().wait_for_line(": finished "));
  second.stop();

  const std::vector<fs::path> files = replays_in(folder.path());
  ASSERT_EQ(files.size(), 2U);
  fs::last_write_time(files[0], fs::file_time_type::clock::now());
  EXPECT_TRUE(server::find_interrupted(folder.path(), 16).matches.empty());
  const auto claim = replays::FileLock::claim(files[0]);  // as the server that resumed it has
  server::Pruner(folder.path(), fs::file_size(files[1])).prune();
  EXPECT_THAT(replays_in(folder.path()), testing::ElementsAre(files[1]));
}

TEST_F(Recordings, AMatchOfBotsThatWasRecordedOfflineCanBeResumedAndJoined) {
  const std::string file = folder / "bots.kwr";
  ASSERT_EQ(run_program({KIRKWOOD_REPLAY_PROGRAM, "record", "-o", file, "--ticks=600", "--bots=3"})
                .exit_code,
            0);
  RunningServer server(flags({"--resume", file}));
  const auto bots = server.start_bots(1);
  EXPECT_THAT(server.get("/status").body,
              testing::ContainsRegex(R"("name":"main".*"tick":[6-9][0-9][0-9].*"bots":2)"));
}

TEST_F(Recordings, ACrashLosesNoTickAndKeepsTheFatalOnesInputs) {
  // In a world this large a step takes milliseconds, so a signal that is sent as its thread wakes
  // will most likely land in one.
  bool fatal_tick_kept = false;
  for (int tries = 0; tries < 2 || (tries < 40 && !fatal_tick_kept); ++tries) {
    const int signal = tries % 2 == 0 ? SIGSEGV : SIGABRT;
    RunningServer server(flags({"--asteroids=500000"}));
    const auto bots = server.start_bots(1);
    ASSERT_TRUE(server.runs_ticks(5));
    const double ticks = server.metric("kirkwood_ticks_total");
    const pid_t thread = server.thread_named("kirkwood-tick");
    const auto has_state = [stat = "/proc/" + std::to_string(thread) + "/task/" +
                                   std::to_string(thread) + "/stat"](const char* state) {
      return read_file(stat).find(state) != std::string::npos;
    };
    // On a busy machine it never sleeps, and then any moment is as good.
    eventually([&] { return has_state(") S "); }, {.limit = 100ms, .longest_pause = 1ms});
    eventually([&] { return has_state(") R "); }, {.limit = 100ms, .longest_pause = 1ms});
    tgkill(server.process().pid(), thread, signal);
    EXPECT_EQ(server.process().wait().exit_code, 128 + signal);
    const replays::Verdict verdict = replays::verify_replay(replays_in(folder.path()).back());
    ASSERT_EQ(verdict.status, VerifyStatus::Incomplete) << verdict.message;
    ASSERT_GE(verdict.ticks_verified, ticks);
    fatal_tick_kept |= verdict.message.find("--run-fatal-tick") != std::string::npos;
  }
  EXPECT_TRUE(fatal_tick_kept);
}

TEST_F(Recordings, OnAFullDiskItStartsAndPlaysAndRecordsAgainWhenItCan) {
  KIRKWOOD_TEST_NEEDS(mount_small_disk(folder.path()), "root, to mount a small file system");
  fill_disk(folder.path());
  RunningServer server(flags({"--key-file", folder / "server.key"}));
  const auto bots = server.start_bots(2);
  const auto errors = [&] { return server.metric("kirkwood_recording_errors_total"); };
  EXPECT_TRUE(
      server.process().wait_for_line("recording interrupted").value_or("").find("No space left") !=
      std::string::npos);
  EXPECT_GT(errors(), 0);

  fs::remove(folder / "filler");
  ASSERT_TRUE(eventually([&] {
    const auto files = replays_in(folder.path());
    return !files.empty() && replays::verify_replay(files.back()).ticks_verified > 0;
  }));
  const fs::path cut_off = replays_in(folder.path()).back();
  const double before = errors();
  fill_disk(folder.path());
  EXPECT_TRUE(eventually([&] { return errors() > before; }));
  EXPECT_TRUE(server.runs_ticks(30));
  EXPECT_EQ(server.metric("kirkwood_clients"), 2);
  EXPECT_EQ(server.stop().exit_code, 0);
  const replays::Verdict verdict = replays::verify_replay(cut_off);
  EXPECT_EQ(verdict.status, VerifyStatus::Incomplete) << verdict.message;
  EXPECT_GT(verdict.ticks_verified, 0U);
  umount(folder.path().c_str());
}

TEST_F(Recordings, OnAStalledDiskItPlaysOnSaysSoAndLinksANewFile) {
  RunningServer server(flags());
  const auto bots = server.start_bots(1);
  ASSERT_TRUE(server.runs_ticks(70));
  {
    const FrozenThread stalled(server.thread_named("kirkwood-disk"));
    ASSERT_TRUE(server.runs_ticks(720));
    EXPECT_THAT(server.process().err(), HasSubstr("the disk has stalled"));
    EXPECT_GT(server.metric("kirkwood_recording_errors_total"), 0);
  }
  ASSERT_TRUE(eventually([&] { return replays_in(folder.path()).size() == 2; }));
  EXPECT_EQ(server.stop().exit_code, 0);
  for (const fs::path& file : replays_in(folder.path())) {
    EXPECT_EQ(replays::verify_replay(file).status, VerifyStatus::Ok) << file;
  }
}

TEST_F(Recordings, OnlyASizeCapDeletesReplaysAndThenOnlyTheOldestFinishedOnes) {
  RunningServer uncapped(flags());
  const fs::path newest = finished_match(uncapped);
  uncapped.stop();
  const auto copy = [&](const char* name, const std::string& bytes, std::chrono::minutes age) {
    write_file(folder / name, bytes);
    fs::last_write_time(folder / name, fs::file_time_type::clock::now() - age);
  };
  const std::string replay = read_file(newest);
  copy("notes.kwr", "not a replay", 500min);
  copy("open.kwr", replay.substr(0, replay.size() - 1), 30min);
  copy("old.kwr", replay, 20min);
  copy("newer.kwr", replay, 10min);
  RunningServer(flags()).stop();
  EXPECT_EQ(replays_in(folder.path()).size(), 5U);

  RunningServer capped(flags({"--record-max-size", std::to_string(3 * replay.size() + 100)}));
  // Pruning runs beside the serving, and a stop cuts it short.
  EXPECT_TRUE(eventually([&] { return !fs::exists(folder / "old.kwr"); }));
  EXPECT_EQ(capped.stop().exit_code, 0);
  EXPECT_THAT(replays_in(folder.path()),
              testing::ElementsAre(folder / "notes.kwr", folder / "open.kwr", folder / "newer.kwr",
                                   newest));
}

TEST_F(Recordings, AnUnwritableVolumeStopsTheStartAndNamesTheFolderAndTheUid) {
  for (const auto& [use, exit_code] :
       {std::pair("--record-dir=/proc/self", 1), {"--key-file=/proc/self/server.key", 2}}) {
    const ProgramResult result =
        run_program({KIRKWOOD_SERVER_PROGRAM, "--bind=127.0.0.1", "--port=0", use});
    EXPECT_EQ(result.exit_code, exit_code);
    EXPECT_THAT(result.err, HasSubstr("/proc/self"));
    EXPECT_THAT(result.err, HasSubstr("UID " + std::to_string(geteuid())));
  }
}

/// With an ordinary volume, and with one that lacks locks and more.
struct SharedFolder : Recordings, testing::WithParamInterface<bool> {
  static Words volume() {
    if (!GetParam()) return {};
    return {"LD_PRELOAD=" KIRKWOOD_BARE_VOLUME, "ASAN_OPTIONS=verify_asan_link_order=0"};
  }
};
INSTANTIATE_TEST_SUITE_P(Volumes, SharedFolder, testing::Bool());

TEST_P(SharedFolder, ASecondServerLeavesEveryPartOfALiveMatchAlone) {
  RecordedMatch(folder.path(), 1, "main", field_rules(12))
      .add_part(300min, replays::Ending::Interrupted);
  RunningServer first(flags({"--resume", folder.path()}), volume());
  ASSERT_TRUE(first.process().wait_for_line("recording to"));
  const std::vector<fs::path> parts = replays_in(folder.path());
  ASSERT_EQ(parts.size(), 2U);
  // It would be the last to go, so the pruning has passed over the match once it is gone.
  const fs::path finished =
      RecordedMatch(folder.path(), 2, "other").add_part(0min, replays::Ending::Finished, 10);

  RunningServer second(flags({"--resume", folder.path(), "--record-max-size=1"}), volume());
  EXPECT_TRUE(second.process().wait_for_line("another server")) << second.process().err();
  EXPECT_TRUE(eventually([&] { return !fs::exists(finished); }));
  EXPECT_EQ(second.stop().exit_code, 0);
  for (const fs::path& part : parts) {
    const ProgramResult refused =
        run_program({KIRKWOOD_SERVER_PROGRAM, "--bind=127.0.0.1", "--port=0", "--http-port=0",
                     "--no-record", "--resume", part},
                    volume());
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, HasSubstr("another server"));
  }
  EXPECT_EQ(replays_in(folder.path()), parts);
  EXPECT_EQ(first.metric("kirkwood_recording_errors_total"), 0);
}

TEST_P(SharedFolder, ADeletedFolderIsCountedAndMadeAgainAndItsMatchSurvivesAKill) {
  RunningServer first(flags(), volume());
  const auto bots = first.start_bots(1);
  ASSERT_TRUE(first.process().wait_for_line("recording to"));
  fs::remove_all(folder.path());
  ASSERT_TRUE(eventually([&] { return replays_in(folder.path()).size() == 1; }));
  EXPECT_EQ(first.metric("kirkwood_recording_errors_total"), 1);
  first.process().signal(SIGKILL);
  EXPECT_THAT(first.process().wait().err, testing::Not(HasSubstr(": finished ")));

  RunningServer second(flags({"--resume", folder.path()}), volume());
  ASSERT_TRUE(second.process().wait_for_line("recording to"));
  EXPECT_THAT(second.stop().err, testing::Not(HasSubstr("recording interrupted")));
  const auto last = replays::summarize_replay(replays_in(folder.path()).back());
  EXPECT_EQ(last->header.part(), 3U);
  EXPECT_EQ(last->index.ending, replays::Ending::Interrupted);
}

TEST_F(Recordings, AReadOnlyFolderIsResumedByOneServerAtATime) {
  RecordedMatch(folder.path(), 1).add_part(5min, RecordedMatch::kCrashed);
  const char* path = folder.path().c_str();
  KIRKWOOD_TEST_NEEDS(keep_mounts_private(), "root, to mount a folder read-only");
  ASSERT_EQ(mount(path, path, nullptr, MS_BIND, nullptr), 0);
  ASSERT_EQ(mount(nullptr, path, nullptr, MS_BIND | MS_REMOUNT | MS_RDONLY, nullptr), 0);
  {
    const server::InterruptedMatches found = server::find_interrupted(path, 16);
    ASSERT_EQ(found.matches.size(), 1U);
    EXPECT_TRUE(server::load_match(found.matches[0]));
    EXPECT_TRUE(server::find_interrupted(path, 16).matches.empty());
  }
  umount(path);
}

}  // namespace
}  // namespace kirkwood::tests
