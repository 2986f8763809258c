#pragma once

#include <string_view>

#include "client/draw/canvas.hpp"
#include "client/input/action.hpp"
#include "client/input/touch_controls.hpp"

union SDL_Event;

namespace kirkwood::client {

/// What fills the window, under any menu: the backdrop, a match or a replay.
class Screen {
 public:
  /// How the loop should treat it just now.
  struct Status {
    std::string_view title;
    InputContext context = InputContext::Menu;
    bool ready = true;   ///< It has a picture.
    bool still = false;  ///< Nothing will move without an event.
    bool captures_mouse = false;
  };

  virtual ~Screen() = default;

  /// Called on every turn of the loop, drawn or not.
  virtual Status update() = 0;
  /// Draws the world and begins the canvas. `seconds` have passed since it was last drawn.
  virtual void draw(float seconds) = 0;

  // These come only while no menu is open.
  virtual void act(const Action& /*action*/) {}
  virtual void handle(const SDL_Event& /*event*/, Point /*pointer*/) {}
  /// Unless it landed on a button. Returns whether the screen took it, and so it must not steer.
  virtual bool touch(const Finger& /*finger*/) { return false; }

  /// Asks the server to give the first player here that name.
  virtual void rename(const std::string& /*name*/) {}
};

}  // namespace kirkwood::client
