#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "client/scene/pane.hpp"

namespace kirkwood::client {

inline constexpr std::size_t kMaxPanes = 4;

/// The tangents of half a camera's field of view: about 70 degrees upright, and from about 55
/// across, as on a phone, to about 105, beyond which things stretch at the edges.
inline constexpr float kTanHalfFovY = 0.7F;
inline constexpr float kMinTanHalfFovX = 0.52F;
inline constexpr float kMaxTanHalfFovX = 1.3F;

/// How a window is shared out. Every area is whole pixels, and a thin gap divides them.
struct Layout {
  std::array<Rect, kMaxPanes> panes{};  ///< In reading order.
  std::size_t count = 0;
  std::optional<Rect> spare;  ///< The fourth quarter, with three players.
};

/// Two players get one half each: stacked, or side by side in a window over twice as wide as high.
/// `players` is clamped to 1 to `kMaxPanes`.
Layout split_screen(std::size_t players, float width, float height);

/// `kTanHalfFovY`, or the nearest to it that keeps the view across within its limits.
float tan_half_fov_y(const Rect& area);

}  // namespace kirkwood::client
