// What the menus do around a match: hosting, results, spectating, replays and typing.

#include "client/draw/appearance.hpp"
#include "replays/summary.hpp"
#include "tests/client/app/app_in_process.hpp"
#include "tests/client/app/observer.hpp"

namespace kirkwood::client {
namespace {

namespace fs = std::filesystem;
using Menus = AppInProcess;

class HostedGame : public AppInProcess {
 protected:
  /// On loopback and a free port, with one guest.
  void SetUp() override {
    open({.names = {"Player 1"}});
    choose("Host a game");
    choose("Open to network");
    app_->profile().settings.hosting_port = 0;
    choose("Continue");
    keys("AA");
    ASSERT_TRUE(turn_until([&] { return page() == "Hosting"; }));
    guest_.emplace(app_->menu().page().items[0].label, "main", "Guest");
    ASSERT_TRUE(guest_sees([](const Frame& frame) { return frame.knows_room(); }));
  }

  bool guest_sees(const std::function<bool(const Frame&)>& holds) {
    return turn_until([&] { return guest_->sees(holds); });
  }

  std::optional<Observer> guest_;
};

TEST_F(HostedGame, WaitsForItsHostWhoIsAskedBeforeLeavingAndFindsTheLastChoicesAgain) {
  guest_->game->choose({.ready = {true}});
  sim::Tick since = 0;
  ASSERT_TRUE(guest_sees([&](const Frame& frame) {
    since = frame.view.tick;
    return frame.roster[frame.seats[0]].ready;
  }));
  ASSERT_TRUE(guest_sees([&](const Frame& frame) { return frame.view.tick > since + 90; }));
  EXPECT_TRUE(guest_->sees(
      [](const Frame& frame) { return frame.view.match.phase == sim::Phase::WarmUp; }));

  choose("Continue");
  ASSERT_EQ(page(), "Lobby");
  choose("Main menu");
  ASSERT_EQ(page(), "End the game?");
  keys("A");
  EXPECT_EQ(page(), "Lobby");
  choose("Main menu");
  choose("Main menu");
  ASSERT_TRUE(turn_until([&] { return guest_->game->state() == GameState::Ended; }));
  EXPECT_EQ(guest_->game->explanation(), "the host left");

  choose("Host a game");
  ASSERT_TRUE(select("Open to network"));
  EXPECT_EQ(selected().value, "Off");
  const Settings saved = load_settings(settings_file()).value;
  EXPECT_TRUE(saved.hosting_port == 0 && !saved.hosting_open);
}

TEST_F(HostedGame, APadChangesTheMatchSaysAPhraseAndRemovesAGuest) {
  SDL_Joystick* pad = plug();
  tap(pad, "A");
  ASSERT_TRUE(select("Change the match"));
  tap(pad, "ADRDRS");
  ASSERT_TRUE(guest_sees(
      [](const Frame& frame) { return frame.level.name == "Sentries" && frame.facts.bots == 1; }));
  ASSERT_TRUE(turn_until([&] { return page() == "Lobby" && select("Change the match"); }));

  ASSERT_TRUE(select("Chat"));
  tap(pad, "ADA");
  EXPECT_TRUE(turn_until([&] { return guest_->has_heard("Player 1", "Ready when you are"); }));
  choose("Players");
  ASSERT_TRUE(turn_until([&] { return select("Guest"); }));
  tap(pad, "ARDA");
  EXPECT_EQ(selected().value, "Muted");
  ASSERT_TRUE(turn_until([&] { return guest_->game->state() == GameState::Ended; }));
  EXPECT_EQ(guest_->game->explanation(), "the room's owner removed you");
}

TEST_F(HostedGame, ARemovedGuestStaysOutFromAnotherGameAndUnderAnotherName) {
  const std::string address = app_->menu().page().items[0].label;
  protocol::SessionOptions session{.join = {.names = {"Bo"}}, .secret = protocol::random_key()};
  const auto is_removed = [&](const Observer& guest) {
    return turn_until([&] { return guest.game->ending().cause == protocol::EndCause::Removed; });
  };
  const Observer first(address, session);
  choose("Continue");
  choose("Players");
  ASSERT_TRUE(turn_until([&] { return select("Bo"); }));
  keys("A");
  choose("Remove");
  EXPECT_TRUE(is_removed(first));
  session.join.names = {"Cy"};
  EXPECT_TRUE(is_removed(Observer(address, session)));
}

TEST_F(Menus, TheResultsShowOnesOwnRowHoweverLowAndEscapeDoesWhatItSays) {
  tests::write_file(home_ / "brief.toml",
                    "name = 'Brief'\n[world]\nsize_m = 100\n[versus]\ntime_limit_s = "
                    "4\n[match]\ncountdown_s = 0\n"
                    "results_s = 2\n[[asteroids]]\ncount = 150\nrank = 0\nspeed_mps = 0\n");
  open(
      {.spec = {.levels = sim::LevelChoice::in_file(home_ / "brief.toml"), .bots = 12, .seed = 1}});
  ASSERT_TRUE(turn_until([&] { return page() == "Round over"; }));
  const std::vector<Item>& items = app_->menu().page().items;
  EXPECT_TRUE(has(items.at(7).label, "Player 1"));
  EXPECT_EQ(app_->menu().page().back_label, "main menu");
  EXPECT_EQ(SDL_IsScreenSaverEnabled(), SDL_TRUE);
  keys("B");
  EXPECT_TRUE(app_->menu().page().logo);
}

TEST_F(Menus, ASpectatorChatsAndTakesASeatAndTheScreenStaysAwakeUntilAPause) {
  const std::string address = serve();
  const Observer pilot(address, "main", "Ada");
  open({.server = *parse_host_port(address), .spectate = true});
  const auto watchers = [&](int count) {
    return turn_until([&] {
      return pilot.sees([&](const Frame& frame) {
        return frame.knows_room() && frame.people.spectators == count;
      });
    });
  };
  ASSERT_TRUE(watchers(1));
  ASSERT_TRUE(turn_until([&] { return page().empty(); }));
  EXPECT_EQ(SDL_IsScreenSaverEnabled(), SDL_FALSE);
  ASSERT_TRUE(turn_until([&] {
    keys("A");
    return page() == "To everyone";
  }));
  // Ctrl+V as X11 reports it on a Russian layout: the key's letter, and then that letter as text.
  SDL_SetClipboardText("привет");
  SDL_Event key{.key = {.type = SDL_KEYDOWN, .keysym = {SDL_SCANCODE_V, U'м', KMOD_LCTRL}}};
  SDL_Event text{.text = {.type = SDL_TEXTINPUT, .text = "м"}};
  SDL_PushEvent(&key);
  SDL_PushEvent(&text);
  keys("A");
  EXPECT_TRUE(turn_until([&] { return pilot.has_heard("Player 1", "привет"); }));

  keys("t");
  ASSERT_TRUE(watchers(0));
  EXPECT_TRUE(turn_until([&] {
    return pilot.sees([](const Frame& frame) { return frame.roster[1].name.view() == "Player 1"; });
  }));
}

TEST_F(Menus, TheViewerJumpsToMarksAndSavesAClipThatTheListCanDelete) {
  fs::create_directories(replays());
  fs::copy_file(KIRKWOOD_CORPUS "/rules-1/versus-to-score.kwr", replays() / "a.kwr");
  open({});
  choose("Replays");
  ASSERT_TRUE(turn_until([&] { return has(selected().detail, "Bot 1, Bot 2"); }));
  keys("AA");
  ASSERT_TRUE(turn_until_title("Replay"));
  keys(" ");
  ASSERT_TRUE(turn_until([&] {
    testing::internal::CaptureStderr();
    keys("n");
    return !has(testing::internal::GetCapturedStderr(), "the marks are still being found");
  }));
  keys(".mnnm");
  ASSERT_TRUE(turn_until([&] { return page() == "Clip"; }));
  choose("Done");
  keys("B");
  ASSERT_EQ(page(), "Replays");
  EXPECT_EQ(selected().hint, "a-clip.kwr");
  keys("A");
  choose("Delete");
  choose("Delete");
  EXPECT_EQ(selected().hint, "a.kwr");
  EXPECT_FALSE(fs::exists(replays() / "a-clip.kwr"));
}

TEST_F(Menus, AClipBecomesAGifUnlessThatIsCancelled) {
  open({.replay = KIRKWOOD_CORPUS "/rules-1/versus-to-score.kwr"});
  ASSERT_TRUE(turn_until_title("Replay"));
  keys(" RmRm");
  ASSERT_TRUE(turn_until([&] { return page() == "Clip"; }));
  choose("Save as MP4");
  ASSERT_EQ(page(), "Saving the video");
  choose("Cancel");
  EXPECT_EQ(std::distance(fs::directory_iterator(replays()), {}), 1) << "only the clip itself";

  keys("m......m");
  ASSERT_TRUE(turn_until([&] { return page() == "Clip"; }));
  choose("Save as GIF");
  ASSERT_TRUE(turn_until([&] { return page().empty(); }));
  EXPECT_TRUE(tests::read_file(replays() / "versus-to-score-clip2.gif").starts_with("GIF89a"));
}

TEST_F(Menus, TheViewerReturnsToTheChosenShipAfterGoingBackToBeforeItJoined) {
  open({.replay = KIRKWOOD_CORPUS "/rules-1/versus-to-score.kwr"});
  SDL_Joystick* pad = plug();
  ASSERT_TRUE(turn_until_title("Replay"));
  keys(" R");
  ASSERT_TRUE(turn_until_still());
  for (const int down : {1, 0}) {
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, down);
    turn();
  }
  keys(".");
  ASSERT_TRUE(turn_until_still());
  keys("R");
  ASSERT_TRUE(turn_until_still());
  // Taking over shows which ship it follows: the new game has a person in that seat.
  keys("t");
  std::optional<replays::Summary> summary;
  ASSERT_TRUE(turn_until([&] {
    if (!fs::exists(replays()) || fs::is_empty(replays())) return false;
    if (auto read = replays::summarize_replay(*fs::directory_iterator(replays())))
      summary = std::move(*read);
    return summary && summary->players.size() > 1;
  }));
  EXPECT_TRUE(summary->players[0].bot && !summary->players[1].bot);
}

TEST_F(Menus, AccessibilityAndDisplaySettingsApplyAtOnceAndLast) {
  open({});
  choose("Settings");
  choose("Accessibility");
  keys("RRDRDRB");
  EXPECT_TRUE(appearance().colour_blind && appearance().calm);
  EXPECT_FLOAT_EQ(appearance().text_scale, 1.2F);
  choose("Display");
  keys("LLDRDRDRB");
  EXPECT_FLOAT_EQ(app_->presenter().render_scale, 0.9F);
  EXPECT_FALSE(app_->presenter().window->vsync());
  const Settings saved = load_settings(settings_file()).value;
  EXPECT_TRUE(saved.frame_cap == 30 && saved.colour_blind && saved.calm && !saved.vsync &&
              !saved.auto_render_scale);
}

}  // namespace
}  // namespace kirkwood::client
