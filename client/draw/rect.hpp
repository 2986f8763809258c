#pragma once

#include <glm/vec2.hpp>

namespace kirkwood::client {

/// In pixels, from the window's top left.
using Point = glm::vec2;

/// Likewise.
struct Rect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;
};

inline Point middle_of(Rect area) {
  return {area.x + area.width / 2, area.y + area.height / 2};
}

inline bool contains(Rect area, Point point) {
  return point.x >= area.x && point.x < area.x + area.width && point.y >= area.y &&
         point.y < area.y + area.height;
}

/// Taller than wide, as a phone is usually held.
inline bool is_upright(Rect area) {
  return area.height > area.width;
}

}  // namespace kirkwood::client
