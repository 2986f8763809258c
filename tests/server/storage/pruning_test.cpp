#include <gmock/gmock.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "server/storage/pruner.hpp"
#include "server/storage/resume.hpp"
#include "tests/server/ops/running_server.hpp"
#include "tests/server/storage/recorded_match.hpp"

namespace kirkwood::tests {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using replays::Ending;
using testing::ElementsAre;
using testing::IsEmpty;

/// Counts how often the files in a folder are opened.
class OpenCounter {
 public:
  explicit OpenCounter(const fs::path& folder) {
    inotify_add_watch(events_, folder.c_str(), IN_OPEN | IN_CLOSE);
  }
  ~OpenCounter() { close(events_); }

  /// Since the last call.
  int take() const {
    int opened = 0;
    alignas(inotify_event) std::array<char, 4096> buffer{};
    for (ssize_t size = 0; (size = read(events_, buffer.data(), buffer.size())) > 0;) {
      for (ssize_t at = 0; at < size;) {
        const auto* event = reinterpret_cast<const inotify_event*>(&buffer[at]);
        if (event->mask == IN_OPEN) ++opened;
        at += static_cast<ssize_t>(sizeof *event + event->len);
      }
    }
    return opened;
  }

 private:
  int events_ = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
};

struct Pruning : testing::Test {
  TempFolder folder;
  RecordedMatch match{folder.path(), 1};

  std::vector<fs::path> left_under(std::uint64_t most_bytes) const {
    server::Pruner(folder.path(), most_bytes).prune();
    return replays_in(folder.path());
  }
};

TEST_F(Pruning, TakesAMatchsPartsInTheOrderOfTheirLinksWithTheirNotes) {
  const fs::path first = match.add_part(10min, Ending::Interrupted);
  const fs::path last = match.add_part(20min, Ending::Finished);
  write_file(first.string() + ".crashes", "1");
  EXPECT_THAT(left_under(fs::file_size(first) + fs::file_size(last) - 1), ElementsAre(last));
  EXPECT_THAT(left_under(0), IsEmpty());
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST_F(Pruning, KeepsTheLastPartWhileAnEarlierOneCannotGo) {
  const TempFolder elsewhere;
  const fs::path first = match.add_part(300min, Ending::Interrupted);
  fs::rename(first, elsewhere / "first.kwr");
  fs::create_symlink(elsewhere / "first.kwr", first);
  match.add_part(200min, Ending::Continued);
  const fs::path last = match.add_part(100min, Ending::Finished);
  EXPECT_THAT(left_under(0), ElementsAre(first, last));
  EXPECT_TRUE(server::find_interrupted(folder.path(), 16).matches.empty());
}

TEST_F(Pruning, SparesAClaimedFileUntilItsMatchHasGoneOn) {
  const fs::path first = match.add_part(300min, Ending::Interrupted);
  const auto claimed = server::open_interrupted(first);
  EXPECT_THAT(left_under(0), ElementsAre(first));
  const fs::path next = match.add_part(1min, RecordedMatch::kCrashed);
  EXPECT_THAT(left_under(0), ElementsAre(next));
}

TEST_F(Pruning, SparesAnInterruptedMatchForAnHourThoughOthersHaveItsSeed) {
  const fs::path recent = match.add_part(50min, Ending::Interrupted);
  RecordedMatch other(folder.path(), 2);
  other.add_part(40min, Ending::Interrupted);
  other.add_part(30min, Ending::Finished);
  RecordedMatch(folder.path(), 3).add_part(70min, Ending::Interrupted);
  EXPECT_THAT(left_under(0), ElementsAre(recent));
}

TEST_F(Pruning, TakesWhatIsDatedAheadForOlderThanTheRest) {
  match.add_part(-600min, Ending::Finished);
  const fs::path newer = RecordedMatch(folder.path(), 2).add_part(5min, Ending::Finished);
  EXPECT_THAT(left_under(fs::file_size(newer) * 3 / 2), ElementsAre(newer));
}

TEST_F(Pruning, DeletesOnlyReplaysAndOldDrafts) {
  const std::array kept = {"pointer.kwr", "notes.txt", "a.kwr.gz", ".kirkwood-2.draft"};
  for (const char* name : kept) write_file(folder / name, "version https://git-lfs");
  write_file(folder / ".kirkwood-1.draft", "");
  for (const char* name : {"pointer.kwr", ".kirkwood-1.draft"}) set_age(folder / name, 2h);
  fs::rename(match.add_part(5min, Ending::Finished), folder / "LOUD.KWR");
  left_under(0);
  for (const char* name : kept) EXPECT_TRUE(fs::remove(folder / name)) << name;
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST_F(Pruning, OpensEachFileOnceAndThenOnlyNewOnes) {
  constexpr int kFiles = 100;
  for (int i = 0; i < kFiles; ++i) {
    RecordedMatch(folder.path(), i).add_part(5min, Ending::Interrupted, 70);
  }
  const OpenCounter opened(folder.path());
  server::Pruner pruner(folder.path(), 0);
  pruner.prune();
  EXPECT_EQ(opened.take(), kFiles);
  pruner.prune();
  EXPECT_EQ(opened.take(), 0);

  const fs::path finished = match.add_part(1min, Ending::Finished);
  pruner.prune();
  EXPECT_FALSE(fs::exists(finished));
  EXPECT_EQ(replays_in(folder.path()).size(), std::size_t{kFiles});
}

TEST_F(Pruning, DoesNotGoByWhatItRemembersOfAReplacedFile) {
  const fs::path file = match.add_part(5min, Ending::Interrupted);
  server::Pruner pruner(folder.path(), 0);
  pruner.prune();
  match.add_part(1min, Ending::Finished);
  write_file(file, "precious");
  for (int pass = 0; pass < 2; ++pass) pruner.prune();
  EXPECT_THAT(replays_in(folder.path()), ElementsAre(file));
}

TEST_F(Pruning, AStopEndsThePass) {
  const fs::path file = match.add_part(5min, Ending::Finished);
  std::stop_source stop;
  stop.request_stop();
  server::Pruner(folder.path(), 0).prune(stop.get_token());
  EXPECT_TRUE(fs::exists(file));
}

}  // namespace
}  // namespace kirkwood::tests
