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

/// Pixels per unit of layout: 1 in a window of 1280 by 720, and no less than 0.7 for as long as
/// the area has 900 by 480 of them.
inline float unit(Rect area) {
  const float wanted = std::max(area.height / 720, 0.7F) * appearance().text_scale;
  return std::min({wanted, area.height / 480, area.width / 900});
}

inline bool contains(Rect area, Point point) {
  return point.x >= area.x && point.x < area.x + area.width && point.y >= area.y &&
         point.y < area.y + area.height;
}

}  // namespace kirkwood::client::theme
