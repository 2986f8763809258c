// The marks, players and winner of a replay, and clips of it.

#include <gmock/gmock.h>

#include "client/viewer/clip_writer.hpp"
#include "client/viewer/replay_scanner.hpp"
#include "replays/reader.hpp"
#include "replays/recorder.hpp"
#include "replays/summary.hpp"
#include "replays/verifier.hpp"
#include "tests/client/game/manual_platform.hpp"
#include "tests/client/game/watching.hpp"
#include "tests/support/scenes.hpp"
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

/// Of short rounds between two players, who take `early` names at the start and `late` ones
/// halfway.
ReplaySummary summary_of_duel(std::array<const char*, 2> early, std::array<const char*, 2> late) {
  constexpr sim::Tick kTicks = 2000;
  sim::Level level = tests::crowded_level();
  level.tuning.match_countdown_s = level.tuning.match_results_s = 1;
  level.tuning.versus_time_limit_s = 4;
  sim::Simulation simulation(tests::rules_of(level, sim::Mode::Versus, 1, 2));
  const sim::World& world = simulation.world();
  simulation.start();
  const tests::TempFolder folder;
  replays::Recorder recorder(world, {.file = folder / "duel.kwr", .room = "main"});
  tests::RandomPlayers players(2, 1);
  while (world.tick() < kTicks) {
    sim::TickInput input = players.next();
    std::vector<sim::Command> commands(input.commands.begin(), input.commands.end());
    for (sim::SeatId seat = 0; seat < 2 && world.tick() % (kTicks / 2) == 0; ++seat) {
      commands.push_back({.kind = sim::CommandKind::Rename,
                          .seat = seat,
                          .name = sim::Name::from((world.tick() == 0 ? early : late)[seat])});
    }
    input.commands = commands;
    recorder.before_step(world, input);
    simulation.step(input);
    recorder.after_step(world);
    recorder.pump();
  }
  recorder.finish(world, replays::Ending::Finished);
  recorder.pump();
  return summary_of(folder / "duel.kwr");
}

TEST(ReplaySummary, HasAPlayerWhoChangesTheirNameUnderTheLastOneWithAllTheirWins) {
  const ReplaySummary unchanged = summary_of_duel({"Ada", "Bo"}, {"Ada", "Bo"});
  ASSERT_THAT(unchanged.outcome, testing::ContainsRegex("^(Ada|Bo) won . of 5 rounds"));
  const ReplaySummary renamed = summary_of_duel({"Player 1", "Player 2"}, {"Ada", "Bo"});
  EXPECT_THAT(renamed.players, testing::ElementsAre("Ada", "Bo"));
  EXPECT_EQ(renamed.outcome, unchanged.outcome);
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

TEST(Clip, IsSavedThoughTheViewerClosesAtOnce) {
  const tests::TempFolder folder;
  tests::ManualPlatform platform;
  {
    const ClipWriter writer({kCorpus / "field.kwr", 100, 250, folder.path()},
                            platform.make_driver("clip"), [] {});
  }
  EXPECT_EQ(replays::verify_replay(folder / "field-clip.kwr").status, replays::VerifyStatus::Ok);
}

}  // namespace
}  // namespace kirkwood::client
