// Marks, players and winners, and clips, of the corpus's matches.
#include <gmock/gmock.h>

#include "client/viewer/clip_writer.hpp"
#include "client/viewer/replay_scanner.hpp"
#include "replays/reader.hpp"
#include "replays/summary.hpp"
#include "replays/verifier.hpp"
#include "tests/client/game/watching.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::client {
namespace {

namespace fs = std::filesystem;
using Kind = ReplayMark::Kind;

const fs::path kCorpus = KIRKWOOD_CORPUS "/rules-1";

template <class Look>
auto await(Look look) {
  if (!tests::eventually([&] { return look() != nullptr; }))
    throw std::runtime_error("it never came");
  return *look();
}

ReplaySummary summary_of(const fs::path& path) {
  ReplayScanner scanner(tests::desktop.make_driver("scan"), [] {});
  return await([&] { return scanner.summary_of(path); });
}

sim::Result<fs::path> saved(const Clip& clip) {
  const ClipWriter writer(clip, tests::desktop.make_driver("clip"), [] {});
  return await([&] { return writer.result(); });
}

TEST(ReplaySummary, HasTheKillsRoundsPlayersAndWinner) {
  const fs::path path = kCorpus / "versus-to-score.kwr";
  const ReplaySummary summary = summary_of(path);
  EXPECT_GT(std::ranges::count(summary.marks, Kind::Kill, &ReplayMark::kind), 0);
  EXPECT_GT(std::ranges::count(summary.marks, Kind::RoundEnd, &ReplayMark::kind), 0);
  EXPECT_EQ(summary.marks.front().kind, Kind::RoundStart);
  EXPECT_EQ(summary.players.size(), replays::summarize_replay(path)->players.size());
  EXPECT_THAT(summary.outcome, testing::ContainsRegex("^(Bot . won|A draw)"));
  EXPECT_EQ(summary_of(kCorpus / "campaign-victory.kwr").outcome, "Victory");
  EXPECT_EQ(summary_of(kCorpus / "field.kwr").outcome, "");
}

TEST(ReplaySummary, OfADamagedFileGoesAsFarAsThatCanBePlayed) {
  const tests::TempFolder folder;
  const std::string bytes = tests::read_file(kCorpus / "versus-to-score.kwr");
  tests::write_file(folder / "cut.kwr", bytes.substr(0, bytes.size() / 2));
  const std::vector<ReplayMark> whole = summary_of(kCorpus / "versus-to-score.kwr").marks;
  const std::vector<ReplayMark> part = summary_of(folder / "cut.kwr").marks;
  ASSERT_TRUE(!part.empty() && part.size() < whole.size());
  EXPECT_TRUE(std::equal(part.begin(), part.end(), whole.begin()));
  EXPECT_TRUE(summary_of(folder / "missing.kwr").players.empty());
}

TEST(Clip, VerifiesHoldsJustItsStretchAndReplacesNothing) {
  const tests::TempFolder folder;
  const Clip clip{kCorpus / "field.kwr", 100, 250, folder / "new"};
  const sim::Result<fs::path> first = saved(clip);
  ASSERT_TRUE(first) << first.error().message;
  EXPECT_EQ(replays::verify_replay(*first).status, replays::VerifyStatus::Ok);
  const replays::Index index = replays::Reader::open(*first)->index();
  EXPECT_EQ(std::pair(index.keyframes.at(0).tick, index.last_tick), std::pair(clip.from, clip.to));
  EXPECT_EQ(saved(clip)->filename(), "field-clip2.kwr");
  EXPECT_THAT(saved({clip.replay, 100, 1'000'000, folder.path()}).error().message,
              testing::HasSubstr("does not hold"));
}

}  // namespace
}  // namespace kirkwood::client
