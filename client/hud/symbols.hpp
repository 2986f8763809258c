#pragma once

// The HUD's colours and marks. The page that explains them draws them with the same code.

#include "client/draw/appearance.hpp"
#include "client/draw/canvas.hpp"

namespace kirkwood::client::hud {

inline constexpr Colour kInk{0.93F, 0.96F, 1};
inline constexpr Colour kDim{0.66F, 0.74F, 0.84F};
inline constexpr Colour kAccent{0.38F, 0.82F, 1};
inline constexpr Colour kAmber{1, 0.76F, 0.28F};
inline constexpr Colour kPanel{0.02F, 0.035F, 0.07F};

/// Green and red, unless the player cannot tell those from amber.
inline Colour good() {
  return appearance().colour_blind ? Colour{0.35F, 0.65F, 1} : Colour{0.45F, 1, 0.6F};
}
inline Colour danger() {
  return appearance().colour_blind ? Colour{1, 0.3F, 0.8F} : Colour{1, 0.3F, 0.26F};
}

/// Each is edged with dark, so that it shows over ice and over a blast.
struct Symbols {
  static constexpr float kReticleRadius = 12;  ///< In units.

  Canvas& canvas;
  float unit;

  /// `damage` is the part of the ring that is thick. `swell` is from 0 to 1.
  void reticle(Point centre, Colour colour, float damage = 0, float swell = 0) const;
  void lead(Point centre) const;
  void lock(Point centre, float radius) const;
  void diamond(Point centre, float radius, Colour colour) const;
  /// `size` units long, from `base` along the unit vector `bearing`.
  void arrow(Point base, Point bearing, float size, Colour colour) const;
  void radar_dish(Point centre, float radius) const;
};

}  // namespace kirkwood::client::hud
