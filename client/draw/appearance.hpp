#pragma once

namespace kirkwood::client {

/// The player's settings that everything drawn has to follow.
struct Appearance {
  bool colour_blind = false;
  bool calm = false;     ///< Less flashing and shaking.
  float text_scale = 1;  ///< Of menus and the HUD, as far as they then fit the window.
};

/// There is one, as there is one window. Main thread only.
inline Appearance& appearance() {
  static Appearance current;
  return current;
}

}  // namespace kirkwood::client
