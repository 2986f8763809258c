#pragma once

// Flying by touch. A finger that lands on the left is a stick, centred where it landed. One that
// lands on the right aims, as a mouse would. Two round buttons boost and fire missiles, and a
// finger that holds one can aim as well. Nothing here draws or allocates.

#include <cstdint>
#include <optional>

#include "client/draw/rect.hpp"
#include "client/input/steering.hpp"
#include "client/settings/settings.hpp"

namespace kirkwood::client {

/// What one finger has just done.
struct Finger {
  enum class Phase : std::uint8_t { Down, Move, Up };
  Phase phase = Phase::Down;
  std::int64_t id = 0;
  Point at{};
};

class TouchControls {
 public:
  struct Places {
    Rect area;
    float pixels_per_point = 1;
    /// Their centres. One that is not there leaves its place to aiming.
    std::optional<Point> boost, missile;
  };
  // In points.
  static constexpr float kStickRadius = 48;
  static constexpr float kButtonRadius = 32;

  struct Touch {
    enum class Role : std::uint8_t { None, Stick, Aim, Boost, Missile };
    Role role = Role::None;
    std::int64_t id = 0;
    Point origin{};
    Point at{};
  };

  void lay_out(const Places& places) { places_ = places; }
  const Places& places() const { return places_; }

  void handle(const Finger& finger);
  void let_go();

  /// The finger that has this role, or null.
  const Touch* held(Touch::Role role) const;
  bool is_touched() const;
  /// Includes a button that was pressed and released since the last call.
  Steering take_steering(const DeviceSettings& settings);

 private:
  Touch::Role role_at(Point at) const;
  void move(Touch& touch, Point to);

  Places places_;
  std::array<Touch, 5> touches_;  ///< By role.
  Point dragged_{};               ///< In points, since the steering was last taken.
  std::uint8_t tapped_ = 0;       ///< Buttons of `sim::Input`.
};

}  // namespace kirkwood::client
