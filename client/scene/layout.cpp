#include "client/scene/layout.hpp"

#include <algorithm>
#include <cmath>

namespace kirkwood::client {
namespace {

constexpr float kGapPixels = 2;

/// Two equal halves along one side, which leave an odd pixel to the gap.
std::array<Rect, 2> halves(const Rect& whole, float Rect::*start, float Rect::*side) {
  std::array<Rect, 2> parts{whole, whole};
  const float half = std::max(std::floor((whole.*side - kGapPixels) / 2), 0.0F);
  parts[0].*side = parts[1].*side = half;
  parts[1].*start += whole.*side - half;
  return parts;
}

std::array<Rect, 2> stacked(const Rect& whole) {
  return halves(whole, &Rect::y, &Rect::height);
}

std::array<Rect, 2> abreast(const Rect& whole) {
  return halves(whole, &Rect::x, &Rect::width);
}

}  // namespace

Layout split_screen(std::size_t players, float width, float height) {
  const Rect window{0, 0, std::floor(width), std::floor(height)};
  Layout layout{.panes = {window}, .count = std::clamp<std::size_t>(players, 1, kMaxPanes)};
  if (layout.count == 2) {
    std::ranges::copy(width > 2 * height ? abreast(window) : stacked(window), layout.panes.begin());
  } else if (layout.count > 2) {
    const auto [top, bottom] = stacked(window);
    layout.panes = {abreast(top)[0], abreast(top)[1], abreast(bottom)[0], abreast(bottom)[1]};
    if (layout.count == 3) layout.spare = layout.panes[3];
  }
  return layout;
}

float tan_half_fov_y(const Rect& area) {
  if (area.width < 1 || area.height < 1) return kTanHalfFovY;
  const float shape = area.height / area.width;
  return std::clamp(kTanHalfFovY, kMinTanHalfFovX * shape, kMaxTanHalfFovX * shape);
}

}  // namespace kirkwood::client
