#pragma once

#include <SDL.h>

#include <cstdlib>

#include "client/app/app.hpp"
#include "client/desktop/desktop_platform.hpp"
#include "tests/client/app/desktop.hpp"

namespace kirkwood::client {

/// The app in this process, where it can be given virtual gamepads and its pages can be read.
class AppInProcess : public Desktop {
 protected:
  /// As if the game was started with that link or address.
  static Launch link_to(const std::string& link) {
    Launch launch;
    launch.go_to(*typed_destination(link));
    return launch;
  }

  void open(Launch launch) {
    for (const std::string& entry : environment_) {
      const std::size_t equals = entry.find('=');
      ::setenv(entry.substr(0, equals).c_str(), entry.substr(equals + 1).c_str(), 1);
    }
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    launch.size = {320, 200};
    auto app = App::open(launch, platform_);
    if (!app) throw std::runtime_error(app.error().message);
    app_ = std::move(*app);
  }

  void turn() {
    wake_main_thread();
    app_->turn();
  }

  bool turn_until(const std::function<bool()>& holds) {
    return eventually([&] {
      turn();
      return holds();
    });
  }

  /// Takes turns until the window's title names that page or screen.
  bool turn_until_title(const std::string& subject) {
    return turn_until([&] {
      return SDL_GetWindowTitle(app_->presenter().window->handle()) == subject + " - Kirkwood";
    });
  }

  /// Takes turns until there is nothing new to draw, as when a paused replay has ended a seek.
  bool turn_until_still() {
    return turn_until([&] { return !app_->take_events().frame; });
  }

  SDL_Joystick* plug() {
    SDL_Joystick* pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                                   SDL_CONTROLLER_AXIS_MAX, 15, 0));
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    turn();
    return pad;
  }

  /// Each letter is a button: A, B, Start, or Up, Down, Left or Right on the d-pad.
  void tap(SDL_Joystick* pad, std::string_view letters) {
    constexpr std::string_view kLetters = "AB....S....UDLR";  // in SDL's order
    for (const char letter : letters) {
      SDL_JoystickSetVirtualButton(pad, kLetters.find(letter), 1);
      SDL_JoystickUpdate();
      SDL_JoystickSetVirtualButton(pad, kLetters.find(letter), 0);
      SDL_JoystickUpdate();
      turn();
    }
  }

  std::string page() { return app_->menu().open() ? app_->menu().page().title : ""; }

  /// Each letter is an arrow, Enter (A), Escape (B), Home (a dot), or else its own key.
  void keys(std::string_view letters) {
    constexpr std::string_view kNamed = "AB. RLDU";
    constexpr std::array kCodes{SDL_SCANCODE_RETURN, SDL_SCANCODE_ESCAPE, SDL_SCANCODE_HOME,
                                SDL_SCANCODE_SPACE,  SDL_SCANCODE_RIGHT,  SDL_SCANCODE_LEFT,
                                SDL_SCANCODE_DOWN,   SDL_SCANCODE_UP};
    for (const char letter : letters) {
      const std::size_t named = kNamed.find(letter);
      const auto code = named != kNamed.npos
                            ? kCodes[named]
                            : static_cast<SDL_Scancode>(SDL_SCANCODE_A + letter - 'a');
      for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
        SDL_Event event{.key = {.type = type, .keysym = {.scancode = code}}};
        SDL_PushEvent(&event);
      }
      turn();
    }
  }

  /// Moves to the first item whose label starts so. False if the page has none.
  bool select(const std::string& label) {
    for (std::size_t i = 0; i < app_->menu().page().items.size(); ++i, keys("D")) {
      if (selected().label.starts_with(label)) return true;
    }
    return false;
  }
  void choose(const std::string& label) {
    ASSERT_TRUE(select(label)) << label << " is not on the page " << page();
    keys("A");
  }
  const Item& selected() { return app_->menu().page().items.at(app_->menu().selected()); }

  DesktopPlatform platform_;
  std::unique_ptr<App> app_;
};

}  // namespace kirkwood::client
