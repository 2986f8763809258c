#pragma once

// The colours and measures that menus and overlays share.

#include <algorithm>

#include "client/draw/appearance.hpp"
#include "client/draw/canvas.hpp"

namespace kirkwood::client::theme {

constexpr Colour kText{0.93F, 0.95F, 0.98F};
constexpr Colour kDim{0.62F, 0.68F, 0.77F};
constexpr Colour kAccent{1.0F, 0.68F, 0.24F};
constexpr Colour kOnAccent{0.07F, 0.05F, 0.02F};
constexpr Colour kGood{0.4F, 0.9F, 0.5F};
constexpr Colour kBad{1.0F, 0.4F, 0.35F};
constexpr Colour kPanel{0.02F, 0.03F, 0.06F, 0.86F};
constexpr Colour kWell{1, 1, 1, 0.09F};

constexpr float kPanelWidth = 620;  ///< Of a menu, in units.

/// Pixels per unit of layout: one point in a window of 1280 by 720. It is no less than 0.7 points,
/// or 0.8 for fingers, for as long as the area has 900 by 480 units, or 400 by 720 upright.
inline float unit(Rect area) {
  const Appearance& look = appearance();
  const Point least = is_upright(area) ? Point(400, 720) : Point(900, 480);
  const float natural = is_upright(area) ? area.width / 720 : area.height / 720;
  const float wanted = std::max(natural, (look.touch ? 0.8F : 0.7F) * look.pixels_per_point);
  return std::min({wanted * look.text_scale, area.width / least.x, area.height / least.y});
}

/// The side of something to press: `pixels`, or for fingers at least 44 points.
inline float target(float pixels) {
  return std::max(pixels, appearance().touch ? 44 * appearance().pixels_per_point : 0);
}

/// Where the window ends for all but its notice.
inline float bottom_of(Rect window) {
  return window.height - appearance().notice_height;
}

}  // namespace kirkwood::client::theme
