// Which matches a folder gives to resume.

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <future>
#include <latch>

#include "replays/outline.hpp"
#include "replays/verifier.hpp"
#include "server/storage/resume.hpp"
#include "tests/server/storage/recorded_match.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using replays::Ending;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr auto kCrashed = RecordedMatch::kCrashed;

struct Search : testing::Test {
  TempFolder folder;
  RecordedMatch match{folder.path(), 1};
  RecordedMatch other{folder.path(), 2};

  std::vector<fs::path> resumed() const {
    std::vector<fs::path> files;
    for (const auto& each : server::find_interrupted(folder.path(), 16).matches) {
      files.push_back(each.file);
    }
    return files;
  }

  std::vector<std::string> warnings() const {
    return server::find_interrupted(folder.path(), 16).warnings;
  }
};

/// With today's links, and with release 1's.
struct SearchByLinks : Search, testing::WithParamInterface<bool> {
  SearchByLinks() { match.as_release_1 = other.as_release_1 = GetParam(); }
};
INSTANTIATE_TEST_SUITE_P(Releases, SearchByLinks, testing::Bool());

TEST_P(SearchByLinks, TheLastPartIsResumedThoughTheClockRanBackwards) {
  match.add_part(-60min, Ending::Interrupted);
  match.add_part(10min, kCrashed);
  match.add_part(20min, Ending::Continued, 3700);
  match.add_part(30min, Ending::Interrupted, 0);
  const fs::path last = match.add_part(40min, kCrashed);
  EXPECT_THAT(resumed(), ElementsAre(last));
  match.add_part(50min, Ending::Finished);
  EXPECT_THAT(resumed(), IsEmpty());
}

TEST_P(SearchByLinks, APartDatedAheadStaysEndedAcrossAMissingOne) {
  match.add_part(-60min, Ending::Interrupted);
  const fs::path middle = match.add_part(20min, Ending::Interrupted);
  match.add_part(10min, Ending::Finished);
  fs::remove(middle);
  EXPECT_THAT(resumed(), IsEmpty());
}

TEST_P(SearchByLinks, AnEarlierMatchOfTheSameSeedWithPrunedPartsHidesNoLaterOne) {
  fs::remove(other.add_part(50min, Ending::Continued));
  fs::remove(other.add_part(40min, Ending::Continued));
  other.add_part(30min, Ending::Finished);
  const fs::path crashed = match.add_part(10min, kCrashed);
  EXPECT_THAT(resumed(), ElementsAre(crashed));
}

TEST_P(SearchByLinks, OfTwoForksOnlyTheLaterGoesOn) {
  const fs::path first = match.add_part(50min, Ending::Interrupted);
  match.add_part(40min, Ending::Interrupted);
  match.add_part(30min, Ending::Interrupted);
  match.resume_from(first);
  const fs::path fork = match.add_part(20min, kCrashed);
  EXPECT_THAT(resumed(), ElementsAre(fork));
  match.add_part(10min, Ending::Finished);
  EXPECT_THAT(resumed(), IsEmpty());
}

TEST_F(Search, LinksReachAcrossMissingPartsWhateverTheDates) {
  match.add_part(10min, kCrashed);
  fs::remove(match.add_part(20min, Ending::Interrupted));
  fs::remove(match.add_part(30min, Ending::Interrupted));
  match.add_part(40min, Ending::Finished);
  EXPECT_THAT(resumed(), IsEmpty());
}

TEST_F(Search, CopiesNeitherReviveAMatchNorHideOne) {
  const fs::path first = other.add_part(50min, Ending::Interrupted);
  const fs::path second = other.add_part(40min, Ending::Finished);
  fs::copy_file(first, folder / "copy.kwr");
  for (const fs::path& file : {first, second}) {
    const std::string bytes = read_file(file);
    write_file(folder / ("partial-" + file.filename().string()),
               bytes.substr(0, bytes.size() - 99));
  }
  EXPECT_THAT(resumed(), IsEmpty());

  const fs::path crashed = match.add_part(10min, kCrashed);
  fs::copy_file(crashed, folder / "again.kwr");
  fs::copy_file(RecordedMatch(folder.path(), 3).add_part(90min, Ending::Finished),
                folder / "favourite.kwr");
  EXPECT_THAT(resumed(), ElementsAre(crashed));
}

TEST_F(Search, ARoomThatBeganAnotherMatchDoesNotGoBack) {
  match.add_part(20min, kCrashed);
  other.add_part(10min, Ending::Finished);
  EXPECT_THAT(resumed(), IsEmpty());
}

TEST_F(Search, NorDoesOneWhoseNameWasSpeltAnotherWay) {
  match.add_part(50min, Ending::Interrupted);
  RecordedMatch(folder.path(), 3, "MAIN").add_part(10min, Ending::Finished);
  EXPECT_THAT(resumed(), IsEmpty());
}

TEST_F(Search, AnyNumberOfServersMayStartFromAFinishedMatch) {
  const fs::path file = match.add_part(10min, Ending::Finished);
  const auto first = server::open_interrupted(file);
  ASSERT_TRUE(first);
  EXPECT_TRUE(server::open_interrupted(file));
}

TEST_F(Search, AMatchFromBeforeTheClockWasSetBackHidesNone) {
  other.add_part(-60min, Ending::Finished);
  const fs::path crashed = match.add_part(1min, kCrashed);
  EXPECT_THAT(resumed(), ElementsAre(crashed));
}

TEST_F(Search, TwoServersThatPlayedAtOnceEachGetAMatchBack) {
  const fs::path longer = match.add_part(10min, Ending::Interrupted, 7300);
  const fs::path shorter = other.add_part(9min, Ending::Interrupted);
  const server::InterruptedMatches first = server::find_interrupted(folder.path(), 16);
  ASSERT_EQ(first.matches.size(), 1U);
  EXPECT_EQ(first.matches[0].file, shorter);
  other.add_part(0min, Ending::Finished);
  EXPECT_THAT(resumed(), ElementsAre(longer));
}

TEST_F(Search, OfServersThatStartTogetherExactlyOneGetsTheMatch) {
  fs::copy_file(match.add_part(1min, kCrashed), folder / "copy.kwr");
  for (int round = 0; round < 50; ++round) {
    std::latch start(3);
    std::vector<std::future<server::InterruptedMatches>> searches(3);
    for (auto& search : searches) {
      search = std::async(std::launch::async, [&] {
        start.arrive_and_wait();
        return server::find_interrupted(folder.path(), 16);
      });
    }
    for (const auto& search : searches) search.wait();
    std::size_t found = 0;
    for (auto& search : searches) found += search.get().matches.size();
    ASSERT_EQ(found, 1U) << round;
  }
}

TEST_F(Search, AClaimOnTheLastPartCoversTheWholeMatchUntilItIsDropped) {
  const fs::path first = match.add_part(20min, Ending::Interrupted);
  const fs::path last = match.add_part(10min, Ending::Interrupted);
  {
    const auto claimed = server::open_interrupted(last);
    ASSERT_TRUE(claimed);
    EXPECT_THAT(resumed(), IsEmpty());
    EXPECT_THAT(server::open_interrupted(first).error().message, HasSubstr("another server"));
    EXPECT_FALSE(server::open_interrupted(last));
    EXPECT_TRUE(server::load_match(*claimed));
  }
  EXPECT_THAT(resumed(), ElementsAre(last));
}

TEST_F(Search, AnyNumberOfServersMayStartFromAnOfflineRecording) {
  const fs::path file = match.add_part(1min, Ending::Offline);
  const auto first = server::open_interrupted(file);
  EXPECT_TRUE(first);
  EXPECT_TRUE(server::open_interrupted(file));
}

TEST_F(Search, AnOutlineEndsWhereItsFileVerifiesToWhereverThatIsCut) {
  const std::string bytes = read_file(match.add_part(1min, Ending::Interrupted));
  const fs::path cut = folder / "cut.kwr";
  for (std::size_t size = bytes.size() % 29; size <= bytes.size(); size += 29) {
    fs::remove(cut);
    write_file(cut, bytes.substr(0, size));
    const replays::Verdict verdict = replays::verify_replay(cut);
    const auto outline = replays::read_outline(cut);
    const replays::PreviousPart none{.tick = 0, .hash = 0};
    ASSERT_EQ(outline ? outline->end.value_or(none) : none,
              (replays::PreviousPart{1, verdict.ticks_verified, verdict.final_hash}))
        << size;
  }
}

TEST_F(Search, LinksAndCapitalsAreResumedAndTheRestIsNamed) {
  const TempFolder elsewhere;
  fs::create_symlink(RecordedMatch(elsewhere.path(), 3, "linked").add_part(2min, kCrashed),
                     folder / "linked.kwr");
  fs::rename(match.add_part(1min, kCrashed), folder / "MATCH.KWR");
  write_file(folder / "MATCH.KWR.crashes", "1");
  write_file(folder / "._MATCH.KWR", std::string("\0\5\26\7", 4) + std::string(78, '\0'));
  EXPECT_THAT(resumed(), ElementsAre(folder / "MATCH.KWR", folder / "linked.kwr"));
  EXPECT_THAT(warnings(), IsEmpty());

  write_file(folder / "pointer.kwr", "version https://git-lfs.github.com/spec/v1\n");
  write_file(folder / "packed.kwr.gz", "\x1F\x8B");
  ASSERT_EQ(mkfifo((folder / "pipe.kwr").c_str(), 0600), 0);
  fs::create_symlink("nowhere", folder / "broken.kwr");
  fs::create_directory_symlink(elsewhere.path(), folder / "more");
  EXPECT_THAT(warnings(), testing::UnorderedElementsAre(
                              AllOf(HasSubstr("pointer.kwr"), HasSubstr("git lfs pull")),
                              AllOf(HasSubstr("packed.kwr.gz"), HasSubstr("unpack")),
                              AllOf(HasSubstr("pipe.kwr"), HasSubstr("a pipe")),
                              AllOf(HasSubstr("broken.kwr"), HasSubstr("broken link")),
                              AllOf(HasSubstr("more"), HasSubstr("not searched"))));
  EXPECT_EQ(resumed().size(), 2U);
}

TEST_F(Search, AFloodOfBadFilesGivesAFewLinesAndHidesNothing) {
  const fs::path crashed = match.add_part(1min, kCrashed);
  for (int i = 0; i < 500; ++i) write_file(folder / (std::to_string(i) + ".kwr"), "junk");
  EXPECT_THAT(resumed(), ElementsAre(crashed));
  ASSERT_EQ(warnings().size(), 11U);
  EXPECT_THAT(warnings().back(), HasSubstr("490 more"));
}

TEST_F(Search, AFolderThatCannotBeListedIsNamed) {
  EXPECT_THAT(server::find_interrupted(folder / "absent", 16).warnings,
              ElementsAre(AllOf(HasSubstr("absent"), HasSubstr("No such file"))));
}

TEST_F(Search, AStopEndsItWithNothingClaimed) {
  match.add_part(1min, kCrashed);
  std::stop_source stop;
  stop.request_stop();
  EXPECT_TRUE(server::find_interrupted(folder.path(), 16, stop.get_token()).matches.empty());
}

}  // namespace
}  // namespace kirkwood::tests
