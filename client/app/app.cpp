// Opening the app, and going from screen to screen. Its loop is in loop.cpp.

#include "client/app/app.hpp"

#include <SDL.h>

#include <iostream>

#include "client/app/pages/pages.hpp"
#include "client/app/screens/match_screen.hpp"
#include "client/app/screens/viewer_screen.hpp"
#include "client/app/sentence.hpp"
#include "client/game/finder.hpp"
#include "client/viewer/replay_scanner.hpp"

namespace kirkwood::client {
namespace {

constexpr std::chrono::seconds kNoticeTime{8};

/// A title and a sentence. To be asked for a password, or offered to watch, is not a failure.
std::pair<std::string, std::string> refusal_text(const std::string& title,
                                                 const protocol::Ending& ending,
                                                 const protocol::SessionOptions& session) {
  using enum protocol::EndCause;
  if (ending.cause == RoomPassword && session.join.room_password.empty())
    return {"Room's password", "This room has a password. Ask someone who is in it."};
  if (ending.cause == ServerPassword && session.password.empty())
    return {"Server's password", "This server has a password."};
  if (ending.cause == RoomFull)
    return {"The room is full", "You can watch, and take a seat when one comes free."};
  return {title, as_sentence(ending.explanation)};
}

void print(const std::string& message) {
  std::cerr << "kirkwood-client: " + sim::to_plain_text(message) + "\n";
}

}  // namespace

sim::Result<std::unique_ptr<App>> App::open(const Launch& launch, Platform& platform,
                                            Browser* browser) {
  WindowOptions options;
  if (launch.size) {
    options.width = (*launch.size)[0];
    options.height = (*launch.size)[1];
  }
  sim::Result<std::unique_ptr<Presenter>> presenter = Presenter::open(options);
  if (!presenter) return presenter.error();
  return std::unique_ptr<App>(new App(launch, platform, browser, std::move(*presenter)));
}

App::App(Launch launch, Platform& platform, Browser* browser, std::unique_ptr<Presenter> presenter)
    : launch_(std::move(launch)),
      platform_(platform),
      browser_(browser),
      presenter_(std::move(presenter)) {
  if (profile_.settings.fullscreen && !launch_.size && browser_ == nullptr)
    presenter_->window->set_fullscreen(true);
  show_title();
  if (!launch_.replay.empty()) {
    watch_replay(launch_.replay);
  } else if (launch_.starts_match()) {
    devices_.assign_seats(launch_.seat_count());
    play(plan_for(launch_, profile_.settings));
  } else {
    std::copy(launch_.names.begin(), launch_.names.end(), profile_.settings.names.begin());
    if (!launch_.names.empty()) profile_.settings.name_asked = true;
    if (launch_.room) profile_.settings.last_room = *launch_.room;
  }
  if (launch_.identity) offer_identity(*this, *launch_.identity);
  std::string problems;
  for (const std::string& problem : profile_.problems) {
    problems += (problems.empty() ? "" : " ") + problem;
  }
  if (problems.empty()) return;
  if (screen_ || launch_.frames > 0) {
    notify(problems);
  } else {
    report("A file has a problem", problems);
  }
}

App::~App() {
  save_profile();
}

void App::show(std::unique_ptr<Screen> screen) {
  menu_.clear();
  status_ = {};
  screen_ = std::move(screen);
  presenter_->buttons.clear();
  devices_.touch_controls().let_go();
  presenter_->sound.hush();
  stale_ = true;
  save_profile();
  if (browser_ != nullptr) browser_->show_menu();
}

void App::show_title() {
  show(nullptr);
  menu_.push(title_page(*this));
  if (std::exchange(replay_url_is_news_, false))
    notify("that match can be watched at " + replay_url_ + " once its room has closed");
}

void App::play(const MatchPlan& plan, PageSource origin) {
  sim::Result<std::unique_ptr<Game>> game = start_game(plan, profile_, platform_);
  if (!game) return report("Cannot start the game", game.error().message);
  show(std::make_unique<MatchScreen>(*this, plan, std::move(*game), std::move(origin)));
  if (browser_ != nullptr && plan.server) browser_->show_room(plan.options.play.session);
}

void App::watch_replay(const std::filesystem::path& path, const ReplayStart& start) {
  sim::Result<std::unique_ptr<ReplayViewer>> viewer =
      ReplayViewer::open(path, platform_.make_driver("kirkwood-replay"), wake_main_thread);
  // A wrong file that is dropped on a match does not interrupt it.
  if (!viewer && !menu_.open()) return notify(viewer.error().message);
  if (!viewer) return report("Cannot play the replay", viewer.error().message);
  show(std::make_unique<ViewerScreen>(*this, std::move(*viewer), path, start));
}

std::function<void()> App::menu_refresher() {
  return [this] {
    menu_stale_ = true;
    wake_main_thread();
  };
}

std::shared_ptr<Finder> App::finder() {
  std::shared_ptr<Finder> finder = finder_.lock();
  if (!finder) finder_ = finder = std::make_shared<Finder>(platform_, menu_refresher());
  return finder;
}

std::shared_ptr<ReplayScanner> App::replay_scanner() {
  std::shared_ptr<ReplayScanner> scanner = replay_scanner_.lock();
  if (!scanner) {
    replay_scanner_ = scanner =
        std::make_shared<ReplayScanner>(platform_.make_driver("kirkwood-scan"), menu_refresher());
  }
  return scanner;
}

void App::note_replay_url(std::string url) {
  replay_url_is_news_ = !url.empty();
  replay_url_ = std::move(url);
}

void App::copy_to_clipboard(const std::string& text) {
  if (browser_ != nullptr) {
    if (!browser_->copy_text(text))
      return notify("cannot copy: the browser wants a key press or a click for that");
  } else if (SDL_SetClipboardText(text.c_str()) != 0) {
    return notify(std::string("cannot copy: ") + SDL_GetError());
  }
  notify("copied");
}

void App::report(const std::string& title, const std::string& message) {
  print(message);
  failed_ = true;
  menu_.push(message_page(*this, title, as_sentence(message)));
  stale_ = true;
}

void App::give_up(const std::string& title, const protocol::Ending& ending, const MatchPlan& plan,
                  const PageSource& origin) {
  const auto [heading, sentence] = refusal_text(title, ending, plan.options.play.session);
  // One who came by a link has never seen our menus.
  if (browser_ != nullptr && !origin) browser_->offer_retry(heading, {ending.cause, sentence});
  show_title();
  if (origin) menu_.push(origin);
  report(title, ending.explanation);
  if (!ending.wants_password() && ending.cause != protocol::EndCause::RoomFull) return;
  menu_.pop();
  menu_.push((ending.wants_password() ? password_page : full_room_page)(
      *this, heading, {ending.cause, sentence}, plan, origin));
}

void App::notify(const std::string& message) {
  print(message);
  notice_ = as_sentence(message);
  notice_ends_ = Clock::now() + kNoticeTime;
  stale_ = true;
}

void App::set_name(const std::string& name) {
  profile_.settings.name_asked = true;
  if (!name.empty()) profile_.settings.names[0] = name;
  if (!name.empty() && screen_) screen_->rename(name);
  save_profile();
}

void App::save_profile() {
  if (const SaveError error = profile_.save()) notify(error->message);
  if (browser_ != nullptr) browser_->keep_profile();
}

void App::toggle_fullscreen() {
  profile_.settings.fullscreen = !presenter_->window->fullscreen();
  presenter_->window->set_fullscreen(profile_.settings.fullscreen);
}

}  // namespace kirkwood::client
