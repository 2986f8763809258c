#include <gtest/gtest.h>

#include <future>

#include "protocol/net/sockets.hpp"
#include "replays/verifier.hpp"
#include "sim/os/clock.hpp"
#include "tests/client/game/watching.hpp"
#include "tests/server/puppets.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::client {
namespace {

using namespace std::chrono_literals;
using tests::watch_ticks;
using tests::watch_until;

LocalOptions sandbox(std::vector<std::string> names = {"Ada"}) {
  return {.play = {.session = {.join = {.names = std::move(names)}}},
          .match = {.mode = sim::Mode::Field, .asteroids = 10}};
}

LocalOptions hosted() {
  LocalOptions options = sandbox();
  options.hosting = Hosting{.bind = "127.0.0.1", .port = 0};
  return options;
}

std::unique_ptr<Game> start(LocalOptions options) {
  sim::Result<std::unique_ptr<Game>> game = Game::local(std::move(options), tests::desktop);
  if (!game) throw std::runtime_error(game.error().message);
  return std::move(*game);
}

std::unique_ptr<Game> join(const RemoteOptions& options) {
  return Game::remote(options, tests::desktop);
}

RemoteOptions guest_of(const Game& host, std::vector<std::string> names = {"Guest"}) {
  return {.play = {.session = {.join = {.names = std::move(names)}}},
          .server = {"127.0.0.1", host.port()}};
}

constexpr auto all_fly = [](const Frame& frame) {
  return std::ranges::all_of(frame.seats,
                             [&](sim::SeatId seat) { return frame.view.ship(seat) != nullptr; });
};

bool pause(Game& game) {
  game.set_paused(true);
  return watch_until(game.feed(), [&](const Frame&) { return game.stopped(); }) &&
         game.feed().refresh() != nullptr;
}

std::string ending_of(const Game& game) {
  tests::eventually([&] { return game.state() == GameState::Ended; });
  return game.explanation();
}

bool mentions(const std::string& text, const char* part) {
  return text.find(part) != std::string::npos;
}

std::ptrdiff_t open_sockets() {
  return std::ranges::count_if(tests::files_in("/proc/self/fd"), [](const auto& path) {
    std::error_code ignored;
    return std::filesystem::is_socket(path, ignored);
  });
}

TEST(LocalGame, OnlyTheSteeredShipMovesAndItsReplayVerifies) {
  const tests::TempFolder folder;
  LocalOptions options = sandbox({"Ada", "Bo"});
  options.record_folder = folder / "replays";
  const std::ptrdiff_t sockets = open_sockets();
  auto game = start(options);
  ASSERT_TRUE(watch_until(game->feed(), all_fly));
  EXPECT_EQ(open_sockets(), sockets);
  ASSERT_TRUE(watch_until(game->feed(), [&](const Frame& frame) {
    game->steer(1, {.thrust = {0, 0, -127}});
    return sim::length(frame.view.ship(frame.seats[1])->flight.velocity) > 15;
  }));
  const Frame& frame = *game->feed().frame();
  EXPECT_EQ(frame.roster[frame.seats[1]].name.view(), "Bo");
  EXPECT_EQ(frame.view.ship(frame.seats[0])->flight.velocity, sim::Vec3(0));
  EXPECT_EQ(game->take_notice(), std::nullopt);
  game.reset();

  const auto files = tests::files_in(folder / "replays");
  ASSERT_EQ(files.size(), 1U);
  const replays::Verdict verdict = replays::verify_replay(files[0]);
  EXPECT_EQ(verdict.status, replays::VerifyStatus::Ok) << verdict.message;
  EXPECT_GT(verdict.ticks_verified, 5U);
}

TEST(LocalGame, ASavedCampaignKeepsItsScoreAndLives) {
  LocalOptions options = sandbox();
  options.match = {.mode = sim::Mode::Campaign, .levels = sim::LevelChoice::from(2)};
  options.carry_over = {{.score = 1234, .lives = 7}};
  const auto game = start(options);
  ASSERT_TRUE(
      watch_until(game->feed(), [](const Frame& frame) { return frame.roster[0].present; }));
  const Frame& frame = *game->feed().frame();
  EXPECT_EQ(frame.level.number, 2U);
  EXPECT_EQ(frame.roster[0].score.points, 1234U);
  EXPECT_EQ(frame.roster[0].score.lives, 7);
}

TEST(LocalGame, WrongOptionsAreRefusedWithTheirCause) {
  LocalOptions options = sandbox();
  options.match.bots = 128;
  EXPECT_TRUE(mentions(Game::local(options, tests::desktop).error().message, "127 bots"));
  options = sandbox();
  options.match = {.levels = sim::LevelChoice::from(99)};
  EXPECT_TRUE(mentions(Game::local(options, tests::desktop).error().message, "99"));
  const auto first = start(hosted());
  options = hosted();
  options.hosting->port = first->port();
  EXPECT_TRUE(mentions(Game::local(options, tests::desktop).error().message, "in use"));
}

TEST(LocalGame, AFolderThatCannotBeWrittenIsOnlyANotice) {
  const tests::TempFolder folder;
  tests::write_file(folder / "file", "");
  LocalOptions options = sandbox();
  options.record_folder = folder / "file" / "replays";
  const auto game = start(options);
  ASSERT_TRUE(watch_ticks(game->feed(), 10));
  EXPECT_TRUE(mentions(game->take_notice().value_or(""), "not being recorded"));
  EXPECT_EQ(game->take_notice(), std::nullopt);
}

TEST(LocalGame, PausedPastTheSilenceLimitItNeitherTicksNorWakesAndThenGoesOn) {
  const tests::TempFolder folder;
  LocalOptions options = hosted();
  options.record_folder = folder.path();
  const auto game = start(options);
  ASSERT_TRUE(watch_ticks(game->feed(), 10));
  ASSERT_TRUE(pause(*game));
  const sim::Tick tick = game->feed().frame()->view.tick;
  const std::uint32_t epoch = game->feed().frame()->epoch;
  const float fraction = game->feed().fraction(os::steady_now());

  EXPECT_EQ(tests::wakings_during(protocol::kSilenceLimit), 0);
  EXPECT_EQ(game->feed().refresh()->view.tick, tick);
  EXPECT_EQ(game->feed().fraction(os::steady_now()), fraction);

  game->set_paused(false);
  ASSERT_TRUE(watch_ticks(game->feed(), 10));
  EXPECT_LT(game->feed().frame()->view.tick, tick + 120);
  EXPECT_EQ(game->feed().frame()->epoch, epoch);
}

TEST(HostedGame, AGuestGetsInDuringAPauseAndKeepsItRunningUntilLeaving) {
  const auto host = start(hosted());
  EXPECT_EQ(host->addresses(), std::vector{"127.0.0.1:" + std::to_string(host->port())});
  ASSERT_TRUE(pause(*host));
  auto guest = join(guest_of(*host));
  ASSERT_TRUE(watch_until(guest->feed(), all_fly));
  ASSERT_TRUE(watch_until(host->feed(), [&](const Frame& frame) {
    guest->steer(0, {.thrust = {127, 0, 0}});
    const protocol::ShipView* ship = frame.view.ship(1);
    return ship != nullptr && sim::length(ship->flight.velocity) > 15;
  }));
  EXPECT_EQ(host->guests(), 1U);
  EXPECT_FALSE(host->stopped());
  guest.reset();
  EXPECT_TRUE(watch_until(host->feed(), [&](const Frame&) { return host->stopped(); }));
  EXPECT_EQ(host->guests(), 0U);
}

TEST(HostedGame, AWrongPasswordDoesNotMoveAPausedGame) {
  LocalOptions options = hosted();
  options.play.session.password = "right";
  const auto host = start(options);
  ASSERT_TRUE(pause(*host));
  const sim::Tick tick = host->feed().frame()->view.tick;
  RemoteOptions stranger = guest_of(*host);
  stranger.play.session.password = "wrong";
  EXPECT_TRUE(mentions(ending_of(*join(stranger)), "password"));
  EXPECT_EQ(host->feed().refresh()->view.tick, tick);
}

TEST(HostedGame, NeitherAJoinThatIsRefusedNorAHandshakeThatStallsMovesAPausedGame) {
  LocalOptions options = hosted();
  options.hosting = {.bind = "127.0.0.1", .port = 0, .max_players = 1};
  const auto host = start(options);
  ASSERT_TRUE(pause(*host));
  const sim::Tick tick = host->feed().frame()->view.tick;
  EXPECT_TRUE(mentions(ending_of(*join(guest_of(*host))), "too few free seats"));

  const auto socket = protocol::UdpSocket::open("127.0.0.1", 0);
  const protocol::Path path{{protocol::ipv4({127, 0, 0, 1}), host->port()}};
  tests::PuppetClient stranger;
  ASSERT_TRUE(watch_until(host->feed(), [&](const Frame&) {
    (*socket)->send(path, protocol::to_bytes(stranger.hello));
    (*socket)->receive([&](protocol::Bytes bytes, const protocol::Path&) { stranger.hear(bytes); });
    return stranger.connected();
  }));
  for (int i = 0; i < 8; ++i) (*socket)->send(path, stranger.seal_report({}));
  // This one's refusal shows that all before it has been read.
  EXPECT_TRUE(mentions(ending_of(*join(guest_of(*host))), "too few free seats"));
  EXPECT_EQ(host->feed().refresh()->view.tick, tick);
}

TEST(RemoteGame, ABlockedMainThreadLosesNeitherTheConnectionNorEvents) {
  const auto host = start(hosted());
  const auto guest = join(guest_of(*host));
  ASSERT_TRUE(watch_until(guest->feed(), all_fly));
  const sim::Tick tick = guest->feed().frame()->view.tick;
  const std::uint32_t epoch = guest->feed().frame()->epoch;
  guest->steer(0, {.turn = {9000, 0, 0}});
  ASSERT_TRUE(watch_ticks(join(guest_of(*host, {"Passer-by"}))->feed(), 5));
  std::this_thread::sleep_for(protocol::kSilenceLimit + 300ms);

  const Frame& frame = *guest->feed().refresh();
  EXPECT_GT(frame.view.tick, tick + 150);
  EXPECT_EQ(frame.epoch, epoch);
  EXPECT_FALSE(frame.reconnecting);
  EXPECT_EQ(frame.view.ship(frame.seats[0])->input, sim::Input{});
  for (const sim::EventKind kind : {sim::EventKind::PlayerJoined, sim::EventKind::PlayerLeft}) {
    EXPECT_EQ(std::ranges::count_if(
                  guest->feed().events(),
                  [&](const sim::Event& event) { return event.kind == kind && event.seat == 2; }),
              1);
  }
}

TEST(RemoteGame, ASpectatorSeesTheWatchedShipAndHearsWhyTheGameEnds) {
  LocalOptions options = hosted();
  options.match.asteroids = 10'000;
  options.match.bots = 1;
  auto host = start(options);
  const auto spectator = join(guest_of(*host, {}));
  for (const sim::SeatId seat : {16, 0}) {
    spectator->watch(seat);
    EXPECT_TRUE(watch_until(spectator->feed(),
                            [&](const Frame& frame) { return frame.view.ship(seat) != nullptr; }));
  }
  EXPECT_TRUE(spectator->feed().frame()->seats.empty());
  host.reset();
  EXPECT_TRUE(mentions(ending_of(*spectator), "host left"));
}

TEST(RemoteGame, AServerThatVanishesShowsAsAPoorConnectionAndThenAsReconnecting) {
  // Holding up the host's thread silences it without a goodbye.
  std::promise<void> revive;
  std::atomic<bool> vanish = false;
  LocalOptions options = hosted();
  options.play.on_change = [&, revived = revive.get_future().share()] {
    if (vanish) revived.wait();
  };
  const auto host = start(options);
  const auto guest = join(guest_of(*host));
  ASSERT_TRUE(watch_until(guest->feed(), all_fly));
  vanish = true;
  const auto second = join(guest_of(*host, {}));
  EXPECT_TRUE(watch_until(guest->feed(), [](const Frame& frame) { return frame.poor_connection; }));
  EXPECT_TRUE(watch_until(guest->feed(), [](const Frame& frame) { return frame.reconnecting; }));
  revive.set_value();
  EXPECT_TRUE(watch_until(
      guest->feed(), [](const Frame& frame) { return !frame.reconnecting && all_fly(frame); }));
  EXPECT_EQ(guest->feed().frame()->seats[0], 1);
}

TEST(RemoteGame, AnUnknownHostEndsItWithTheCause) {
  DesktopPlatform platform(
      [](const HostPort& server) { return sim::Error{"cannot find " + server.host}; });
  const auto game = Game::remote({.server = {"nowhere.invalid"}}, platform);
  EXPECT_EQ(ending_of(*game), "cannot find nowhere.invalid");
}

TEST(RemoteGame, LeavingDoesNotWaitForALookUp) {
  std::promise<void> answer;
  const auto timed_out = std::make_shared<std::atomic<bool>>(false);
  DesktopPlatform platform([timed_out, answered = answer.get_future().share()](const HostPort&) {
    *timed_out = answered.wait_for(5s) == std::future_status::timeout;
    return sim::Error{"too late"};
  });
  Game::remote({}, platform).reset();
  EXPECT_FALSE(*timed_out);
  answer.set_value();
}

TEST(HostedGame, NoThreadAllocatesWhileHostAndGuestPlay) {
  const tests::TempFolder folder;
  LocalOptions options = hosted();
  options.match.asteroids = 200;
  options.match.bots = 2;
  options.play.autopilot = true;
  options.record_folder = folder.path();
  const auto host = start(options);
  const auto guest = join(guest_of(*host));
  ASSERT_TRUE(watch_ticks(guest->feed(), 60));
  ASSERT_TRUE(watch_ticks(host->feed(), 60));

  const tests::AllocationCounter allocations;
  const sim::Tick end = host->feed().frame()->view.tick + 120;
  bool flown = false;
  const bool played = watch_until(host->feed(), [&](const Frame& frame) {
    guest->feed().refresh();
    guest->steer(0, {.buttons = sim::Input::kFire}, {0.01F, 0, 0});
    const protocol::ShipView* ship = frame.view.ship(0);
    flown = flown || (ship != nullptr && ship->input != sim::Input{});
    return frame.view.tick >= end;
  });
  EXPECT_EQ(allocations.count(), 0U);
  EXPECT_TRUE(played);
  EXPECT_TRUE(flown);
}

}  // namespace
}  // namespace kirkwood::client
