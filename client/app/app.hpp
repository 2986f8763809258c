#pragma once

// The top of the game. Each turn of its loop takes the window's events, updates the current screen
// (the title's backdrop, a match or a replay) and draws it with any menu on top.

#include <atomic>

#include "client/app/auto_scale.hpp"
#include "client/app/browser.hpp"
#include "client/app/match_plan.hpp"
#include "client/app/menu/menu.hpp"
#include "client/app/pacing.hpp"
#include "client/app/presenter.hpp"
#include "client/app/screens/screen.hpp"
#include "client/input/devices.hpp"

namespace kirkwood::client {

class Finder;
class ReplayScanner;
struct MatchForm;

/// Where a link opens a replay.
struct ReplayStart {
  std::optional<sim::Tick> tick;  ///< It is paused there.
  std::optional<sim::SeatId> seat;
  std::optional<std::size_t> highlight;  ///< Its rank, from 1. It plays from there.
};

/// The game's window and its loop: one screen, with perhaps a menu over it. Main thread only.
class App {
 public:
  /// Fails only if nothing can be shown. Any other trouble is told in the window and on stderr.
  static sim::Result<std::unique_ptr<App>> open(const Launch& launch, Platform& platform,
                                                Browser* browser = nullptr);
  ~App();

  /// Takes events and draws a frame, or sleeps if none is needed. False once it is time to exit.
  bool turn();

  // The parts of a turn, for a browser, which does the waiting itself.
  struct Need {
    bool frame = false;
    /// Without a frame: when to take the next turn, if no event comes.
    std::optional<Clock::time_point> deadline;
  };
  Need take_events();
  void draw();
  /// Whether the player's frame cap allows a frame now. If so, it counts one.
  bool take_frame() { return limiter_.take_frame(profile_.settings.frame_cap); }
  /// As if its key had been pressed.
  void perform(const Action& action);
  /// Of what a browser's clipboard holds, which SDL cannot read.
  void paste(std::string_view text);
  /// See `Browser::ask_for_text`. Without text, the player has cancelled.
  void finish_text(const std::optional<std::string>& text);

  int exit_code() const { return launch_.frames > 0 && failed_ ? 1 : 0; }

  // For pages and screens.

  Presenter& presenter() { return *presenter_; }
  Platform& platform() { return platform_; }
  /// Null on the desktop.
  Browser* browser() { return browser_; }
  Profile& profile() { return profile_; }
  Devices& devices() { return devices_; }
  Menu& menu() { return menu_; }
  const Launch& launch() const { return launch_; }
  bool focused() const { return focused_; }

  /// Each works for as long as somebody holds it, and has the menu refreshed when it has news.
  std::shared_ptr<Finder> finder();
  std::shared_ptr<ReplayScanner> replay_scanner();

  /// What was last chosen on the pages that set a match up; null until each has been opened.
  struct Forms {
    std::shared_ptr<MatchForm> versus, hosting, new_room;
  };
  Forms& forms() { return forms_; }
  /// Where the replay of the last match on a server is published, or empty.
  const std::string& replay_url() const { return replay_url_; }
  void note_replay_url(std::string url);
  void copy_to_clipboard(const std::string& text);

  /// These three end the screen, so a screen must call them through `later`.
  void show_title();
  /// If a server turns the player away, `origin` is shown again.
  void play(const MatchPlan& plan, PageSource origin = {});
  void watch_replay(const std::filesystem::path& path, const ReplayStart& start = {});
  /// Runs `change` once the screen's own call has returned.
  void later(std::function<void()> change) { later_ = std::move(change); }

  /// Tells of a failure on a page of its own.
  void report(const std::string& title, const std::string& message);
  /// Leaves a match that could not be joined or has ended, and says why. `plan` and `origin` are as
  /// for `play`, which is tried again with a password that was wanted, or to watch a full room.
  void give_up(const std::string& title, const protocol::Ending& ending, const MatchPlan& plan,
               const PageSource& origin);
  /// Tells of trouble for a few seconds, without interrupting.
  void notify(const std::string& message);
  void clear_notice() { notice_.clear(); }
  /// Of the first player, in the settings and in any match on screen.
  void set_name(const std::string& name);
  void save_profile();
  void toggle_fullscreen();
  void quit() { running_ = false; }

 private:
  App(Launch launch, Platform& platform, Browser* browser, std::unique_ptr<Presenter> presenter);
  void show(std::unique_ptr<Screen> screen);
  void handle(const SDL_Event& event);
  void touch(const Finger& finger);
  void take_actions();
  void act(const Action& action);
  void update();
  void name_window();
  void apply_settings();
  void offer_phones_keyboard();
  TextStyle notice_style() const;
  std::function<void()> menu_refresher();

  Launch launch_;
  Platform& platform_;
  Browser* browser_;
  std::unique_ptr<Presenter> presenter_;
  Profile profile_;
  Devices devices_{profile_.settings};
  std::atomic<bool> menu_stale_ = false;
  std::weak_ptr<Finder> finder_;
  std::weak_ptr<ReplayScanner> replay_scanner_;
  Forms forms_;
  std::string replay_url_;
  bool replay_url_is_news_ = false;
  std::unique_ptr<Screen> screen_;  ///< Null until `update` puts the backdrop there.
  Menu menu_;
  Screen::Status status_;
  std::function<void()> later_;

  FrameLimiter limiter_;
  AutoScale auto_scale_;
  bool drawing_steadily_ = false;  ///< It has not slept since the last frame.
  Clock::time_point drawn_at_ = Clock::now();
  std::uint64_t frames_ = 0;
  Point pointer_{};
  std::string window_subject_;
  std::string notice_;
  Clock::time_point notice_ends_;
  Clock::time_point quiet_from_;  ///< When menus no longer need the sound device.
  std::optional<InputContext> context_;
  bool mouse_captured_ = false;
  bool typing_on_page_ = false;
  bool vsync_wanted_ = true;
  std::optional<bool> screen_may_sleep_;
  bool focused_ = true;
  bool stale_ = true;  ///< The window no longer shows how things stand.
  bool failed_ = false;
  bool running_ = true;
};

}  // namespace kirkwood::client
