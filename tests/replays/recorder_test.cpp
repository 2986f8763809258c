#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

#include "replays/playback.hpp"
#include "replays/verifier.hpp"
#include "sim/state/encoding.hpp"
#include "tests/replays/scripted_match.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/file_size_limit.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using namespace replays;
using Kind = RecordingNote::Kind;
namespace fs = std::filesystem;

class Recording : public testing::Test {
 protected:
  RecordingOptions noted(RecordingOptions options) {
    options.on_note = [this](const RecordingNote& note) {
      notes.push_back(note.kind);
      if (note.kind == Kind::Opened) files.push_back(note.path);
      if (note.kind == Kind::Failed) failure = note.message;
    };
    return options;
  }

  /// Checks that the second file names the first one's last state, and that both verify.
  void expect_linked(VerifyStatus first_status) {
    ASSERT_EQ(files.size(), 2U);
    const Verdict first = verify_replay(files[0]);
    EXPECT_EQ(first.status, first_status) << first.message;
    const Verdict second = verify_replay(files[1]);
    EXPECT_EQ(second.status, VerifyStatus::Ok) << second.message;
    EXPECT_EQ(second.final_hash, sim::hash_state(match.world()));
    EXPECT_EQ(Reader::open(files[1])->header().previous,
              (PreviousPart{1, first.ticks_verified, first.final_hash}));
  }

  TempFolder folder;
  fs::path path = folder / "a.kwr";
  ScriptedMatch match;
  std::vector<Kind> notes;
  std::vector<fs::path> files;
  std::string failure;
};

TEST_F(Recording, ReadsBackEveryInputAndCommand) {
  match.idle_commands = 100;  // Enough to end chunks early.
  Recorder recorder(match.world(), noted({.file = path, .room = "main"}));
  match.play_to(200, &recorder);
  EXPECT_FALSE(recorder.done());
  match.finish(recorder, Ending::Interrupted);
  EXPECT_EQ(notes, (std::vector{Kind::Opened, Kind::Closed}));

  auto reader = Reader::open(path);
  ASSERT_TRUE(reader);
  EXPECT_EQ(reader->header().rules, match.world().rules);
  EXPECT_EQ(reader->header().room, "main");
  sim::Tick tick = 0;
  for (auto item = reader->next(); item && *item != Reader::Item::End; item = reader->next()) {
    for (std::size_t step = 0; *item == Reader::Item::Ticks && step < reader->ticks().size();
         ++step) {
      const sim::TickInput read = reader->ticks().input(step);
      const sim::TickInput given = match.input_of(++tick);
      EXPECT_TRUE(std::equal(read.inputs.begin(), read.inputs.end(), given.inputs.begin(),
                             given.inputs.end()))
          << tick;
      EXPECT_TRUE(std::equal(read.commands.begin(), read.commands.end(), given.commands.begin(),
                             given.commands.end()))
          << tick;
    }
  }
  EXPECT_EQ(tick, 200U);
  EXPECT_EQ(reader->seen().ending, Ending::Interrupted);
  EXPECT_EQ(verify_replay(path).status, VerifyStatus::Ok);
}

TEST_F(Recording, MayStartAtAnyTickAndKeepsKeyframesOnTheMinute) {
  match.play_to(3511, nullptr);
  const PreviousPart resumed{.part = 4, .tick = 3511, .hash = sim::hash_state(match.world())};
  Recorder recorder(match.world(), {.file = path, .resumes = resumed});
  match.play_to(3700, &recorder, 0);
  match.finish(recorder);

  EXPECT_EQ(verify_replay(path).status, VerifyStatus::Ok);
  EXPECT_EQ(verify_replay(path).ticks_verified, 189U);
  auto reader = Reader::open(path);
  EXPECT_EQ(reader->header().previous, resumed);
  std::vector<sim::Tick> ticks;
  for (const KeyframePlace& place : reader->index().keyframes) ticks.push_back(place.tick);
  EXPECT_EQ(ticks, (std::vector<sim::Tick>{3511, 3600, 3700}));
}

TEST_F(Recording, GivesTheSameBytesWheneverItIsPumped) {
  record_scripted(path, 3700);
  for (const sim::Tick pump_ticks : {15, 499}) {
    const fs::path other = folder / std::to_string(pump_ticks);
    ScriptedMatch again;
    Recorder recorder(again.world(), {.file = other, .room = "main"});
    again.play_to(3700, &recorder, pump_ticks);
    again.finish(recorder);
    EXPECT_TRUE(read_file(path) == read_file(other)) << pump_ticks;
  }
}

TEST_F(Recording, GivesTheSameBytesWithASharedCompressor) {
  record_scripted(path, 3700);
  const auto compressor = std::make_shared<Compressor>();
  std::array<ScriptedMatch, 2> matches;
  Recorder first(matches[0].world(),
                 {.file = folder / "first", .room = "main", .compressor = compressor});
  Recorder second(matches[1].world(),
                  {.file = folder / "second", .room = "main", .compressor = compressor});
  for (sim::Tick tick = 100; tick <= 3700; tick += 100) {
    matches[0].play_to(tick, &first);
    matches[1].play_to(tick, &second);
  }
  matches[0].finish(first);
  matches[1].finish(second);
  EXPECT_TRUE(read_file(path) == read_file(folder / "first"));
  EXPECT_TRUE(read_file(path) == read_file(folder / "second"));
}

TEST_F(Recording, FilesFromARacingWriterAllVerify) {
  Recorder recorder(match.world(), noted({.folder = folder.path()}));
  std::thread writer([&] {
    while (!recorder.done()) {
      recorder.pump();
      std::this_thread::yield();
    }
  });
  match.play_to(8000, &recorder, 0);
  recorder.finish(match.world(), Ending::Finished);
  writer.join();
  ASSERT_FALSE(files.empty());
  for (const fs::path& file : files) EXPECT_EQ(verify_replay(file).status, VerifyStatus::Ok);
}

TEST_F(Recording, AStalledWriterGivesLinkedFiles) {
  Recorder recorder(match.world(), noted({.folder = folder.path()}));
  match.play_to(100, &recorder);
  match.play_to(2000, &recorder, 0);
  match.play_to(2200, &recorder);
  match.finish(recorder);

  ASSERT_NO_FATAL_FAILURE(expect_linked(VerifyStatus::Ok));
  EXPECT_GT(verify_replay(files[0]).ticks_verified, 100U + 9 * sim::kTicksPerSecond);
  EXPECT_EQ(verify_replay(files[1]).ticks_verified, 199U);
  EXPECT_NE(failure.find("fell behind"), std::string::npos);
}

TEST_F(Recording, AFloodOfCommandsCountsAsAStall) {
  match.idle_commands = 250;
  Recorder recorder(match.world(), noted({.file = path}));
  match.play_to(50, &recorder, 0);
  match.play_to(100, &recorder);
  match.finish(recorder);
  expect_linked(VerifyStatus::Ok);
  EXPECT_EQ(files.back(), folder / "a-2.kwr");
}

TEST_F(Recording, AFailingWriteGivesLinkedFilesAndNoLitter) {
  Recorder recorder(match.world(), noted({.folder = folder.path()}));
  match.play_to(120, &recorder);
  const std::uintmax_t whole_bytes = fs::file_size(files.at(0));
  {
    const FileSizeLimit limit(whole_bytes + 50);
    match.play_to(180, &recorder);
  }
  EXPECT_NE(failure.find("File too large"), std::string::npos) << failure;
  EXPECT_EQ(fs::file_size(files[0]), whole_bytes);
  {
    const FileSizeLimit limit(100);
    match.play_to(500, &recorder);
  }
  match.play_to(1000, &recorder);
  match.finish(recorder);

  expect_linked(VerifyStatus::Incomplete);
  EXPECT_EQ(std::count(notes.begin(), notes.end(), Kind::Failed), 3);  // At 180, 240 and 360.
  EXPECT_EQ(verify_replay(files.back()).ticks_verified, 400U);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

TEST_F(Recording, TheSizeLimitLosesNoTick) {
  Recorder recorder(match.world(), noted({.file = path, .max_file_bytes = 10000}));
  match.play_to(3700, &recorder, 15);
  match.finish(recorder);
  ASSERT_NO_FATAL_FAILURE(expect_linked(VerifyStatus::Ok));
  EXPECT_EQ(verify_replay(files[0]).ticks_verified, 3600U);
  EXPECT_EQ(verify_replay(files[1]).ticks_verified, 100U);
  EXPECT_EQ(failure, "");
}

TEST_F(Recording, AFatalTicksInputsReachTheFile) {
  Recorder recorder(match.world(), {.file = path});
  match.play_to(89, &recorder, 50);
  recorder.before_step(match.world(), match.input_of(90));
  recorder.flush_and_stop();
  EXPECT_TRUE(recorder.done());

  for (const bool run_fatal_tick : {false, true}) {
    const Verdict verdict = verify_replay(path, {.run_fatal_tick = run_fatal_tick});
    EXPECT_EQ(verdict.status, VerifyStatus::Incomplete);
    EXPECT_EQ(verdict.ticks_verified, 89U);
    EXPECT_NE(verdict.message.find("during tick 90"), std::string::npos) << verdict.message;
  }
  auto reader = Reader::open(path);
  while (reader->next()) {
  }
  const sim::TickInput fatal = reader->ticks().input(29);
  ASSERT_EQ(fatal.commands.size(), 1U);
  EXPECT_EQ(fatal.commands[0].kind, sim::CommandKind::Drop);
  EXPECT_EQ(fatal.inputs[0], match.input_of(90).inputs[0]);

  sim::Simulation resumed(reader->header().rules);
  const Index index = reader->index();
  EXPECT_FALSE(seek(*reader, index, index.last_tick, resumed));
  EXPECT_EQ(sim::hash_state(resumed.world()), sim::hash_state(match.world()));
}

TEST_F(Recording, AllocatesNothingOnceAFileIsOpen) {
  ScriptedMatch large(3000, sim::kMaxSeats);
  large.play_to(3400, nullptr);
  Recorder recorder(large.world(), {.file = path});
  const AllocationCounter before_opening;
  large.play_to(3401, &recorder, 0);
  EXPECT_EQ(before_opening.count(), 0U);
  recorder.pump();

  const AllocationCounter while_open;
  large.idle_commands = 200;
  large.play_to(4400, &recorder, 15);
  large.finish(recorder);
  EXPECT_EQ(while_open.count(), 0U);
  EXPECT_EQ(verify_replay(path).ticks_verified, 1000U);
}

TEST_F(Recording, NeverOverwritesAFile) {
  write_file(path, "precious");
  Recorder recorder(match.world(), noted({.file = path}));
  match.play_to(200, &recorder);
  match.finish(recorder);
  EXPECT_EQ(read_file(path), "precious");
  EXPECT_TRUE(files.empty());
  EXPECT_NE(failure.find("File exists"), std::string::npos) << failure;
}

TEST_F(Recording, ARoomsNameCannotLeaveTheFolder) {
  for (int i = 0; i < 2; ++i) {
    Recorder recorder(match.world(), noted({.folder = folder.path(), .room = "../a b\n"}));
    match.finish(recorder);
  }
  ASSERT_EQ(files.size(), 2U);
  EXPECT_EQ(files[0].parent_path(), folder.path());
  EXPECT_NE(files[0].string().find("Z-___a_b_-"), std::string::npos) << files[0];
  EXPECT_EQ(verify_replay(files[1]).status, VerifyStatus::Ok);
}

TEST_F(Recording, PreparingAFolderMakesItOrNamesTheCause) {
  EXPECT_FALSE(prepare_record_folder(folder / "new/deep"));
  EXPECT_TRUE(fs::is_empty(folder / "new/deep"));

  write_file(path, "");
  const std::string message = prepare_record_folder(path / "x").value_or(sim::Error{}).message;
  EXPECT_EQ(message, "cannot write replays to the folder " + (path / "x").string() + " as UID " +
                         std::to_string(geteuid()) + ": Not a directory");
}

}  // namespace
}  // namespace kirkwood::tests
