#pragma once

namespace kirkwood::client {

/// The player's settings, and the facts of their screen, that everything drawn has to follow.
struct Appearance {
  bool colour_blind = false;
  bool calm = false;     ///< Less flashing and shaking.
  float text_scale = 1;  ///< Of menus and the HUD, as far as they then fit the window.
  float pixels_per_point = 1;
  bool touch = false;       ///< Fingers are in use, so what can be pressed must be large enough.
  float notice_height = 0;  ///< The pixels that a notice takes at the window's foot.
};

/// There is one, as there is one window. Main thread only.
inline Appearance& appearance() {
  static Appearance current;
  return current;
}

}  // namespace kirkwood::client
