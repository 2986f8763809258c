// Menus and flight with virtual gamepads.

#include "client/app/screens/campaign_log.hpp"
#include "tests/client/app/app_in_process.hpp"

namespace kirkwood::client {
namespace {

using ClientPads = AppInProcess;

TEST_F(ClientPads, TakeSeatsTypeANameAndFlyTheirOwnShips) {
  open({.names = {"Player 1"}});
  SDL_Joystick* first = plug();
  SDL_Joystick* second = plug();
  tap(first, "AA");
  ASSERT_EQ(page(), "Who is playing?");
  tap(second, "A");
  tap(first, "A");
  // The second pad took the first seat. Its name loses a letter, and gains the grid's "b".
  tap(second, "UUABRAS");
  tap(second, "S");
  ASSERT_TRUE(turn_until([&] { return flights_in(replays()).contains("Player b"); }));

  SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
  EXPECT_TRUE(turn_until([&] { return flights_in(replays())["Player b"].thrust_forward; }));
  const auto flights = flights_in(replays());
  ASSERT_TRUE(flights.contains("Player 2"));
  EXPECT_FALSE(flights.at("Player 2").touched);

  SDL_JoystickDetachVirtual(0);
  ASSERT_TRUE(turn_until([&] { return page() == "Paused"; }));
  EXPECT_TRUE(has(app_->menu().page().note, "Player 2 has no pad"));
  first = plug();
  tap(first, "S");
  SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
  EXPECT_TRUE(turn_until([&] { return flights_in(replays())["Player 2"].fired; }));
  EXPECT_FALSE(flights_in(replays())["Player b"].fired);
}

TEST_F(ClientPads, ALostLevelOffersAnotherTry) {
  tests::write_file(
      home_ / "brief.toml",
      "name = 'Brief'\n[campaign]\ntime_limit_s = 1\n[match]\ncountdown_s = 0\nresults_s = 60\n"
      "[[asteroids]]\ncount = 20\nrank = 0\n");
  open({.spec = {.mode = sim::Mode::Campaign,
                 .levels = sim::LevelChoice::in_file(home_ / "brief.toml")}});
  SDL_Joystick* pad = plug();
  ASSERT_TRUE(turn_until([&] { return page() == "Game over"; })) << page();
  tap(pad, "A");
  EXPECT_EQ(page(), "");
  EXPECT_TRUE(turn_until(
      [&] { return std::distance(std::filesystem::directory_iterator(replays()), {}) == 2; }));
}

TEST(CampaignLog, SavesEachLevelsStartAndIgnoresStartingOver) {
  Frame frame;
  frame.seats.push(3);
  Progress progress;
  CampaignLog log;
  const auto reach = [&](sim::Count level, sim::Phase phase, std::uint32_t points) {
    frame.level.number = level;
    frame.view.match.phase = phase;
    frame.roster[3] = {.present = true, .score = {.points = points, .lives = 2}};
    return log.note(frame, progress);
  };
  EXPECT_TRUE(reach(4, sim::Phase::Countdown, 100));
  EXPECT_FALSE(reach(4, sim::Phase::Playing, 150));
  EXPECT_TRUE(reach(4, sim::Phase::LevelCleared, 200));
  EXPECT_EQ(progress.unlocked, 5U);
  EXPECT_TRUE(reach(5, sim::Phase::Countdown, 200));
  EXPECT_FALSE(reach(4, sim::Phase::Countdown, 0));
  EXPECT_EQ(progress.start_of(4, 0), (SeatProgress{100, 2}));
  EXPECT_EQ(progress.start_of(5, 0), (SeatProgress{200, 2}));
}

TEST(TextEntry, KeepsWholePlainCharactersWithinItsLimit) {
  TextEntry entry("Name", {.max_bytes = 6});
  entry.type("Zo\në\xFF€");
  EXPECT_EQ(entry.field().text, "Zoë");
  entry.erase();
  EXPECT_EQ(entry.field().text, "Zo");
}

}  // namespace
}  // namespace kirkwood::client
