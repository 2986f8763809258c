#include "replays/file/input_planes.hpp"

#include <type_traits>

namespace kirkwood::replays {
namespace {

constexpr std::size_t kThrustPlane = 0;
constexpr std::size_t kTurnLowPlane = 3;
constexpr std::size_t kTurnHighPlane = 6;
constexpr std::size_t kButtonsPlane = 9;

/// The wrapping change, numbered 0, -1, 1, -2, 2... so that a small one has no high bits.
template <class T>
std::make_unsigned_t<T> zigzag_change(T from, T to) {
  const auto change = static_cast<T>(to - from);
  return static_cast<std::make_unsigned_t<T>>(change < 0 ? -2 * change - 1 : 2 * change);
}

template <class T>
void apply_zigzag(T& value, int code) {
  value = static_cast<T>(value + (code % 2 == 0 ? code / 2 : -(code + 1) / 2));
}

}  // namespace

void split_inputs(std::span<const sim::Input> inputs, std::size_t seats,
                  std::span<std::uint8_t> planes) {
  const std::size_t steps = inputs.size() / seats;
  for (std::size_t seat = 0; seat < seats; ++seat) {
    sim::Input before;
    for (std::size_t step = 0; step < steps; ++step) {
      const sim::Input& now = inputs[step * seats + seat];
      const auto put = [&](std::size_t plane, int byte) {
        planes[plane * inputs.size() + seat * steps + step] = static_cast<std::uint8_t>(byte);
      };
      for (std::size_t axis = 0; axis < 3; ++axis) {
        put(kThrustPlane + axis, zigzag_change(before.thrust[axis], now.thrust[axis]));
        const int turn = zigzag_change(before.turn[axis], now.turn[axis]);
        put(kTurnLowPlane + axis, turn & 0xFF);
        put(kTurnHighPlane + axis, turn >> 8);
      }
      put(kButtonsPlane, before.buttons ^ now.buttons);
      before = now;
    }
  }
}

void merge_inputs(std::span<const std::uint8_t> planes, std::size_t seats,
                  std::span<sim::Input> inputs) {
  const std::size_t steps = inputs.size() / seats;
  for (std::size_t seat = 0; seat < seats; ++seat) {
    sim::Input now;
    for (std::size_t step = 0; step < steps; ++step) {
      const auto get = [&](std::size_t plane) {
        return planes[plane * inputs.size() + seat * steps + step];
      };
      for (std::size_t axis = 0; axis < 3; ++axis) {
        apply_zigzag(now.thrust[axis], get(kThrustPlane + axis));
        apply_zigzag(now.turn[axis], get(kTurnLowPlane + axis) | get(kTurnHighPlane + axis) << 8);
      }
      now.buttons ^= get(kButtonsPlane);
      inputs[step * seats + seat] = now;
    }
  }
}

}  // namespace kirkwood::replays
