#include <gtest/gtest.h>

#include "client/viewer/replay_cursor.hpp"
#include "client/viewer/replay_viewer.hpp"
#include "replays/recorder.hpp"
#include "replays/verifier.hpp"
#include "sim/state/encoding.hpp"
#include "tests/client/game/watching.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::client {
namespace {

using namespace std::chrono_literals;
using tests::watch_until;

class Replay : public testing::Test {
 protected:
  static constexpr sim::Tick kTicks = replays::kKeyframeIntervalTicks + 400;

  /// With `meddle_at`, the world is changed behind the log's back in that step.
  void record(sim::Tick meddle_at = 0, sim::Count asteroids = 40, sim::Tick ticks = kTicks) {
    sim::Simulation simulation(tests::field_rules(asteroids, 1, 3));
    sim::World& world = simulation.world();
    simulation.start();
    replays::Recorder recorder(world, {.file = path_, .room = "main"});
    tests::RandomPlayers players(3, 1);
    hashes_ = {sim::hash_state(world)};
    positions_.emplace_back();
    while (world.tick() < ticks) {
      const sim::TickInput input = players.next();
      recorder.before_step(world, input);
      simulation.step(input);
      if (world.tick() == meddle_at) ++world.ships.score[0];
      recorder.after_step(world);
      recorder.pump();
      hashes_.push_back(sim::hash_state(world));
      positions_.push_back(world.ships.position[1]);
    }
    recorder.finish(world, replays::Ending::Finished);
    recorder.pump();
  }

  std::unique_ptr<ReplayViewer> open() const {
    sim::Result<std::unique_ptr<ReplayViewer>> viewer =
        ReplayViewer::open(path_, tests::desktop.make_driver("kirkwood-replay"));
    if (!viewer) throw std::runtime_error(viewer.error().message);
    return std::move(*viewer);
  }

  static const Frame& settle(ReplayViewer& viewer) {
    EXPECT_TRUE(watch_until(viewer.feed(),
                            [&](const Frame&) { return viewer.paused() && !viewer.seeking(); }));
    return *viewer.feed().refresh();
  }

  static const Frame& show(ReplayViewer& viewer, sim::Tick tick) {
    viewer.set_paused(true);
    viewer.seek(tick);
    return settle(viewer);
  }

  static sim::Result<replays::Resumption> take_over(ReplayViewer& viewer, sim::SeatId seat,
                                                    const protocol::Key& token) {
    viewer.take_over(seat, protocol::token_hash(token, 0));
    std::optional<sim::Result<replays::Resumption>> match;
    EXPECT_TRUE(watch_until(
        viewer.feed(), [&](const Frame&) { return (match = viewer.take_match()).has_value(); }));
    return match.value();
  }

  void expect_reaches(ReplayCursor& cursor, sim::Tick target, sim::Tick reached) const {
    cursor.approach(target);
    while (cursor.tick() < target && cursor.step()) {
    }
    ASSERT_EQ(cursor.tick(), reached) << "seeking " << target;
    EXPECT_EQ(sim::hash_state(cursor.simulation().world()), hashes_[reached]) << reached;
  }

  tests::TempFolder folder_;
  std::filesystem::path path_ = folder_ / "match.kwr";
  Notices notices_;
  std::vector<std::uint64_t> hashes_;
  std::vector<sim::Position> positions_;  ///< Of seat 1.
};

TEST_F(Replay, SeekingEitherWayGivesTheStateOfPlayingThrough) {
  record();
  auto cursor = ReplayCursor::open(path_, std::move(*replays::file_source(path_)), notices_);
  ASSERT_TRUE(cursor);
  for (const sim::Tick tick : {3700, 3599, 3600, 3601, 0, 61, 60, 59, 4000, 3999, 1, 2000, 1999}) {
    expect_reaches(**cursor, tick, tick);
  }
  (*cursor)->approach(1970);
  EXPECT_EQ((*cursor)->tick(), 1920U) << "a short way back starts from a remembered second";
  EXPECT_EQ(notices_.take(), std::nullopt);
}

TEST_F(Replay, AStateThatTheFileDoesNotVouchForIsNeverShown) {
  record(500);
  auto cursor = ReplayCursor::open(path_, std::move(*replays::file_source(path_)), notices_);
  ASSERT_TRUE(cursor);
  expect_reaches(**cursor, 900, 499);
  EXPECT_NE(notices_.take().value_or("").find("500"), std::string::npos);
  ASSERT_TRUE((*cursor)->skip_damage());
  expect_reaches(**cursor, 3650, 3650);
  expect_reaches(**cursor, 200, 200);
}

TEST_F(Replay, WithAnyByteDamagedItIsRefusedOrPlaysWhatIsIntact) {
  record(0, 40, 300);
  const std::string bytes = tests::read_file(path_);
  int played = 0;
  for (std::size_t at = 0; at < bytes.size(); at += bytes.size() / 60) {
    std::string damaged = bytes;
    damaged[at] = static_cast<char>(~damaged[at]);
    tests::write_file(path_, damaged);
    Notices notices;
    auto opened = ReplayCursor::open(path_, std::move(*replays::file_source(path_)), notices);
    if (!opened) {
      EXPECT_TRUE(opened.error().message.starts_with("cannot play match.kwr: "));
      continue;
    }
    ReplayCursor& cursor = **opened;
    int steps = 0;
    for (; cursor.step() || cursor.skip_damage(); ++steps) {
      ASSERT_EQ(sim::hash_state(cursor.simulation().world()), hashes_[cursor.tick()]) << at;
    }
    EXPECT_EQ(cursor.tick(), cursor.last_tick()) << at;
    EXPECT_TRUE(steps == 300 || notices.take()) << at;
    ++played;
  }
  EXPECT_GT(played, 10);
}

TEST_F(Replay, AFileThatIsCutShortPlaysToItsEndAndThenFromTheStart) {
  record();
  std::filesystem::resize_file(path_, std::filesystem::file_size(path_) / 2);
  const auto viewer = open();
  EXPECT_NE(viewer->take_notice().value_or("").find("cut short"), std::string::npos);
  const sim::Tick last = viewer->last_tick();
  ASSERT_GT(last, 1000U);
  ASSERT_LT(last, kTicks);
  viewer->set_speed(1000);
  EXPECT_EQ(viewer->speed(), ReplayViewer::kFastest);
  viewer->seek(last - 900);  // 15 seconds, which only a raised speed plays in time
  EXPECT_EQ(settle(*viewer).view.tick, last);
  viewer->set_speed(1);
  viewer->set_paused(false);
  EXPECT_TRUE(
      watch_until(viewer->feed(), [](const Frame& frame) { return frame.view.tick < 500; }));
}

TEST_F(Replay, TheViewerStepsBothWaysAndSleepsWhilePaused) {
  record();
  const auto viewer = open();
  viewer->follow(1);
  const std::uint32_t epoch = show(*viewer, 3600).epoch;
  viewer->step(1);
  EXPECT_EQ(settle(*viewer).view.tick, 3601U);
  EXPECT_EQ(viewer->feed().frame()->epoch, epoch);
  viewer->step(-1);
  viewer->step(-1);
  const Frame& frame = settle(*viewer);
  EXPECT_EQ(frame.view.tick, 3599U);
  EXPECT_NE(frame.epoch, epoch);
  ASSERT_NE(frame.view.ship(1), nullptr);
  EXPECT_EQ(frame.view.ship(1)->flight.position, positions_[3599]);
  viewer->step(-100'000);
  EXPECT_EQ(settle(*viewer).view.tick, 0U);
  EXPECT_EQ(tests::wakings_during(600ms), 0);
}

TEST_F(Replay, FramesHoldWhatIsAroundTheEye) {
  record(0, 10'000, 20);
  const auto viewer = open();
  viewer->follow(1);
  ASSERT_NE(show(*viewer, 20).view.ship(1), nullptr);
  const sim::Position far = positions_[20] + sim::Position(0x8000'0000U);
  viewer->look_from(far);
  ASSERT_TRUE(watch_until(viewer->feed(),
                          [](const Frame& frame) { return frame.view.ship(1) == nullptr; }));
  const protocol::View& view = viewer->feed().frame()->view;
  EXPECT_FALSE(view.asteroids.empty());
  for (const protocol::AsteroidView& asteroid : view.asteroids) {
    ASSERT_TRUE(view.space.within(far, asteroid.position, view.tuning.world_view_range_m));
  }
}

TEST_F(Replay, PlayingAllocatesNothing) {
  record();
  const auto viewer = open();
  viewer->set_speed(4);
  ASSERT_TRUE(tests::watch_ticks(viewer->feed(), 120));
  const tests::AllocationCounter allocations;
  const bool played = tests::watch_ticks(viewer->feed(), 240);
  EXPECT_EQ(allocations.count(), 0U);
  EXPECT_TRUE(played);
}

TEST_F(Replay, TakingOverPlaysOnFromThatTickIntoAReplayThatVerifies) {
  record();
  const auto viewer = open();
  const protocol::Key token = protocol::random_key();
  show(*viewer, 0);
  EXPECT_TRUE(take_over(*viewer, 1, token));
  EXPECT_FALSE(take_over(*viewer, 9, token));
  const std::uint32_t points = show(*viewer, 1000).roster[1].score.points;
  sim::Result<replays::Resumption> match = take_over(*viewer, 1, token);
  ASSERT_TRUE(match);

  auto game = Game::local({.play = {.session = {.join = {.names = {"Ada"}, .token = token}}},
                           .resume = *match,
                           .record_folder = folder_ / "new"},
                          tests::desktop);
  ASSERT_TRUE(game);
  ASSERT_TRUE(watch_until((*game)->feed(), [&](const Frame& frame) {
    (*game)->steer(0, {.turn = {0, 0, 777}});
    const protocol::ShipView* own = frame.view.ship(1);
    const protocol::ShipView* bot = frame.view.ship(0);
    return static_cast<std::uint32_t>(frame.view.tick) > 1030 && own != nullptr &&
           own->input.turn[2] == 777 && bot != nullptr && bot->input != sim::Input{};
  }));
  const Frame& frame = *(*game)->feed().frame();
  EXPECT_EQ(frame.seats[0], 1);
  EXPECT_GE(frame.roster[1].score.points, points);
  EXPECT_TRUE(frame.roster[0].bot && !frame.roster[1].bot && frame.roster[2].bot);
  game->reset();

  path_ = tests::files_in(folder_ / "new").at(0);
  const replays::Verdict verdict = replays::verify_replay(path_);
  EXPECT_EQ(verdict.status, replays::VerifyStatus::Ok) << verdict.message;
  const auto second = open();
  second->follow(1);
  EXPECT_EQ(second->first_tick(), 1000U);
  EXPECT_EQ(show(*second, 0).view.ship(1)->flight.position, positions_[1000]);
}

}  // namespace
}  // namespace kirkwood::client
