// A newcomer's way in, with keys and with fingers.

#include "client/app/menu/items.hpp"
#include "client/app/pages/match_form.hpp"
#include "client/app/pages/pages.hpp"
#include "client/draw/appearance.hpp"
#include "tests/client/app/app_in_process.hpp"
#include "tests/client/app/observer.hpp"

namespace kirkwood::client {
namespace {

class Arriving : public AppInProcess {
 protected:
  void finger(Uint32 type, Point at) {
    const Rect window = app_->presenter().window->area();
    SDL_Event event{.tfinger = {.type = type, .x = at.x / window.width, .y = at.y / window.height}};
    SDL_PushEvent(&event);
    turn();
  }
  void touch(Rect place) {
    finger(SDL_FINGERDOWN, middle_of(place));
    finger(SDL_FINGERUP, middle_of(place));
  }
  void take_phone(int width, int height) {
    SDL_SetWindowSize(app_->presenter().window->handle(), width, height);
    app_->devices().use_touch();
    ASSERT_TRUE(turn_until(
        [&] { return app_->presenter().window->area().width == static_cast<float>(width); }));
    turn();
  }
  /// Drags the list until that row is in view, and taps it.
  void touch_row(const std::string& label) {
    const Menu& menu = app_->menu();
    const std::size_t row =
        std::ranges::find(menu.page().items, label, &Item::label) - menu.page().items.begin();
    ASSERT_LT(row, menu.page().items.size()) << label << " is not on " << page();
    for (int drags = 0; !menu.place_of(row) && drags < 20; ++drags) {
      finger(SDL_FINGERDOWN, {100, 200});
      finger(SDL_FINGERUP, {100, 150});
    }
    ASSERT_TRUE(menu.place_of(row)) << label;
    EXPECT_GE(menu.place_of(row)->height, 44);
    touch(*menu.place_of(row));
  }
  void touch_button(ActionKind kind) {
    const ScreenButtons& buttons = app_->presenter().buttons;
    const auto find = [&] {
      return std::ranges::find(buttons.all(), kind,
                               [](const auto& button) { return button.action.kind; });
    };
    ASSERT_TRUE(turn_until([&] { return find() != buttons.all().end(); }));
    const Rect window = app_->presenter().window->area();
    for (const auto& [area, action] : buttons.all()) {
      EXPECT_GE(std::min(area.width, area.height), 44);
      EXPECT_TRUE(contains(window, {area.x, area.y}) &&
                  contains(window, Point(area.x + area.width, area.y + area.height) - 0.5F));
    }
    touch(find()->area);
  }
};

TEST_F(Arriving, FingersAloneGoFromTheTitleThroughAMatchToItsReplay) {
  open({});
  for (const auto& [width, height] : {std::pair(390, 720), std::pair(640, 360)}) {
    take_phone(width, height);
    touch_row("Versus");
    touch_row("Continue");
    ASSERT_EQ(app_->menu().entry() != nullptr, width == 390) << "the name is asked once";
    app_->finish_text("Ada");
    ASSERT_TRUE(turn_until([&] { return flights_in(replays()).contains("Ada"); }));
    touch_button(ActionKind::Pause);
    touch_row("Symbols");
    EXPECT_GE(app_->menu().place_of_back().height, 44);
    touch(app_->menu().place_of_back());
    touch_row("Main menu");
    touch_row("Replays");
    touch_row(app_->menu().page().items.at(0).label);
    touch_row("Watch");
    touch_button(ActionKind::Back);
    ASSERT_EQ(page(), "Replays");
    touch(app_->menu().place_of_back());
  }
  EXPECT_TRUE(load_settings(settings_file()).value.name_asked);
}

TEST_F(Arriving, APressMeantForARowThatHasGoneChangesNoOther) {
  open({});
  take_phone(640, 360);
  bool voting = true;
  bool vote = false;
  bool team = false;
  app_->menu().push([&] {
    Page page{.items = {toggle("Your vote", vote), toggle("Team", team)}};
    if (!voting) page.items.erase(page.items.begin());
    return page;
  });
  turn();
  const Point first_row = middle_of(*app_->menu().place_of(0));
  finger(SDL_FINGERDOWN, first_row);
  voting = false;
  app_->menu().refresh();
  finger(SDL_FINGERUP, first_row);
  keys("RRA");
  EXPECT_FALSE(team);
  keys("D");
  voting = true;
  app_->menu().refresh();
  keys("R");
  EXPECT_TRUE(team && !vote) << "the selection stays with a row that moves";
  app_->menu().clear();
}

TEST_F(Arriving, AFullRoomIsOfferedToWatch) {
  const std::string address = serve({"--max-players", "1"});
  const Observer first(address, "main", "Ada");
  ASSERT_TRUE(eventually([&] { return first.game->state() == GameState::Playing; }));
  open(link_to(address));
  ASSERT_TRUE(turn_until([&] { return page() == "The room is full"; }));
  choose("Watch");
  EXPECT_TRUE(turn_until(
      [&] { return first.sees([](const Frame& frame) { return frame.people.spectators == 1; }); }));
}

TEST_F(Arriving, TheLobbyHasALinkThatLeadsBackToItAndANewNameShowsAtOnce) {
  const std::string address = serve();
  open(link_to("http://" + address + "/play?room=a%26b&mode=versus&lobby=1&unlisted=1"));
  ASSERT_TRUE(turn_until([&] { return page() == "Lobby"; }));
  choose("Invite friends");
  const std::string& note = app_->menu().page().note;
  const sim::Result<Destination> link = typed_destination(note.substr(0, note.find('\n')));
  ASSERT_TRUE(link) << note;
  EXPECT_EQ(text_of(link->server), address);
  EXPECT_TRUE(link->room == "a&b" && link->unlisted && !link->locked);
  keys("B");

  const Observer watcher(address, "a&b");
  choose("Your name");
  app_->finish_text("Zoë");
  EXPECT_TRUE(turn_until([&] {
    return watcher.sees([](const Frame& frame) { return frame.roster[0].name.view() == "Zoë"; });
  }));
  choose("Change the match");
  EXPECT_TRUE(select("Bots") && selected().value == "Until people come");
}

TEST(MatchForm, OpensOnTheLevelThatTheRoomIsPlaying) {
  Frame frame;
  frame.view.mode = sim::Mode::Versus;
  frame.facts.levels = {{.number = 5}, {.number = 3}, {.number = 8}};
  frame.level.number = 3;
  EXPECT_EQ(MatchForm::of_room(frame).spec().levels, *sim::parse_levels("3,8,5"));
}

}  // namespace
}  // namespace kirkwood::client
