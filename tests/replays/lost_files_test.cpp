// A recorder whose file, folder or memory is taken away, and the lock that it keeps meanwhile.

#include <gmock/gmock.h>
#include <zstd.h>

#include <cstdlib>

#include "replays/file/file_lock.hpp"
#include "replays/file/framing.hpp"
#include "replays/verifier.hpp"
#include "sim/state/encoding.hpp"
#include "tests/replays/scripted_match.hpp"
#include "tests/support/temp_folder.hpp"

namespace {

/// How many more of this thread's allocations succeed, if not all.
constinit thread_local std::optional<int> allocations_left;

}  // namespace

void* operator new(std::size_t size) {
  void* block = allocations_left && (*allocations_left)-- <= 0 ? nullptr : std::malloc(size);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
  std::free(block);
}

[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept {
  std::free(block);
}

namespace kirkwood::tests {
namespace {

namespace fs = std::filesystem;
using namespace replays;
using Kind = RecordingNote::Kind;
using testing::ElementsAre;

struct WatchedRecording {
  TempFolder parent;
  fs::path folder = parent / "replays";
  ScriptedMatch match;
  std::vector<Kind> notes;
  std::vector<fs::path> files;
  Recorder recorder{match.world(),
                    {.folder = folder,
                     .on_note =
                         [this](const RecordingNote& note) {
                           notes.push_back(note.kind);
                           if (note.kind == Kind::Opened) files.push_back(note.path);
                         },
                     .max_file_bytes = 1}};

  void expect_ends_whole_in(const fs::path& file) const {
    const Verdict verdict = verify_replay(file);
    EXPECT_EQ(verdict.status, VerifyStatus::Ok) << verdict.message;
    EXPECT_EQ(verdict.final_hash, sim::hash_state(match.world()));
  }
};

TEST(LinkedFolder, IsMadeAgainOnceItsTargetHasBeenDeleted) {
  WatchedRecording recording;
  fs::create_directory_symlink("elsewhere", recording.folder);
  recording.recorder.finish(recording.match.world(), Ending::Finished);
  recording.recorder.pump();
  EXPECT_THAT(recording.notes, ElementsAre(Kind::Opened, Kind::Closed));
  EXPECT_FALSE(fs::is_empty(recording.parent / "elsewhere"));
}

TEST(Chunks, StateTheirSizeInTheirZstdFramesToo) {
  WatchedRecording recording;
  recording.recorder.finish(recording.match.world(), Ending::Finished);
  recording.recorder.pump();
  const std::string bytes = read_file(recording.files.at(0));
  const std::string_view frame =
      std::string_view(bytes).substr(sizeof(PreambleBytes) + kChunkHeaderBytes);
  std::vector<char> payload(1 << 20);
  const std::size_t size =
      ZSTD_decompress(payload.data(), payload.size(), frame.data(),
                      ZSTD_findFrameCompressedSize(frame.data(), frame.size()));
  ASSERT_EQ(ZSTD_isError(size), 0U);
  EXPECT_EQ(ZSTD_getFrameContentSize(frame.data(), frame.size()), size);
}

using Mishap = void (*)(const fs::path& file);

struct LostFile : testing::TestWithParam<Mishap>, WatchedRecording {};

INSTANTIATE_TEST_SUITE_P(
    Mishaps, LostFile,
    testing::Values(
        +[](const fs::path& file) { fs::remove(file); },
        +[](const fs::path& file) { fs::remove_all(file.parent_path()); },
        +[](const fs::path& file) { fs::rename(file, file.string() + ".old"); },
        +[](const fs::path& file) { fs::rename(file.parent_path(), file.parent_path() += "2"); },
        +[](const fs::path& file) { fs::resize_file(file, 0); },
        +[](const fs::path& file) {
          fs::copy_file(file, file.string() + ".new");
          fs::rename(file.string() + ".new", file);
        }));

TEST_P(LostFile, IsReportedAndALinkedFileStarts) {
  match.play_to(130, &recorder);
  GetParam()(files.at(0));
  match.play_to(400, &recorder);
  match.finish(recorder);
  ASSERT_THAT(notes, ElementsAre(Kind::Opened, Kind::Failed, Kind::Opened, Kind::Closed));
  expect_ends_whole_in(files[1]);
  const PreviousPart previous = Reader::open(files[1])->header().previous.value_or(PreviousPart{});
  EXPECT_EQ(previous.tick, 120U);
  EXPECT_EQ(verify_replay(files[1]).ticks_verified, 160U);
}

TEST_P(LostFile, JustBeforeTheEndIsNotCalledFinishedAndTheLastStateIsKept) {
  match.play_to(130, &recorder);
  GetParam()(files.at(0));
  match.finish(recorder, Ending::Interrupted);
  ASSERT_THAT(notes, ElementsAre(Kind::Opened, Kind::Failed, Kind::Opened, Kind::Closed));
  expect_ends_whole_in(files[1]);
}

TEST(RecordersLock, IsOnTheMatchsLastFileAtEveryTickUntilItIsDone) {
  WatchedRecording watched;
  auto& [parent, folder, match, notes, files, recorder] = watched;
  for (sim::Tick tick = 1; tick <= 3700; ++tick) {
    match.play_to(tick, &recorder);
    ASSERT_EQ(lock_state(files.back()).kind, LockState::Kind::Writer) << tick;
  }
  ASSERT_EQ(files.size(), 2U);
  EXPECT_FALSE(lock_state(files[0]).held());
  EXPECT_FALSE(FileLock::claim(files[1]));

  fs::remove(files[1]);
  match.play_to(3730, &recorder);
  EXPECT_TRUE(lock_state(files[0]).held());
  match.play_to(3800, &recorder);
  ASSERT_EQ(files.size(), 3U);

  // A write fails, and no file is open for the next second.
  fs::resize_file(files[2], fs::file_size(files[2]) - 1);
  match.play_to(3850, &recorder);
  ASSERT_EQ(notes.back(), Kind::Failed);
  EXPECT_TRUE(lock_state(files[2]).held());

  match.finish(recorder);
  for (const fs::path& file : files) EXPECT_FALSE(lock_state(file).held()) << file;
}

TEST(RecordersMemory, RunningOutAtAnyAllocationIsAFailureAndARetry) {
  int failures = 0;
  for (int allowed = 0;; ++allowed) {
    WatchedRecording watched;
    watched.notes.reserve(16);
    watched.match.play_to(1, &watched.recorder, 0);
    allocations_left = allowed;
    watched.recorder.pump();
    const bool ran_out = std::exchange(allocations_left, std::nullopt) < 0;
    if (!ran_out) break;

    watched.match.play_to(100, &watched.recorder);
    watched.match.finish(watched.recorder);
    const std::vector<fs::path> left(fs::directory_iterator(watched.folder), {});
    ASSERT_EQ(left.size(), 1U) << allowed;
    watched.expect_ends_whole_in(left[0]);
    const bool failed = watched.notes.front() == Kind::Failed;
    EXPECT_EQ(verify_replay(left[0]).ticks_verified, failed ? 40U : 100U) << allowed;
    failures += failed ? 1 : 0;
  }
  EXPECT_GT(failures, 10);
}

TEST(RecordersMemory, AFailureThatTheListenerCouldNotTakeIsToldAgain) {
  WatchedRecording watched;
  watched.match.play_to(1, &watched.recorder, 0);
  allocations_left = 0;
  watched.recorder.pump();
  allocations_left.reset();
  ASSERT_TRUE(watched.notes.empty());
  watched.recorder.pump();
  EXPECT_THAT(watched.notes, ElementsAre(Kind::Failed));
}

TEST(RecordersMemory, AFlushAfterACrashNeedsNone) {
  WatchedRecording watched;
  watched.match.play_to(89, &watched.recorder);
  allocations_left = 0;
  watched.recorder.flush_and_stop();
  allocations_left.reset();
  EXPECT_EQ(verify_replay(watched.files.at(0)).ticks_verified, 89U);
}

}  // namespace
}  // namespace kirkwood::tests
