#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kirkwood::client {

/// What a player can bind.
enum class Control : std::uint8_t {
  Forward,
  Back,
  Left,
  Right,
  Up,
  Down,
  PitchUp,
  PitchDown,
  YawLeft,
  YawRight,
  RollLeft,
  RollRight,
  Fire,
  Missile,
  Boost,
  Assist,
  Camera,
  Scoreboard,
  Ready,
  Chat,
  TeamChat,
  Pause,
};
constexpr std::size_t kControlCount = static_cast<std::size_t>(Control::Pause) + 1;

/// The keyboard and the mouse are one device. A touch screen has no bindings.
enum class DeviceKind : std::uint8_t { Keyboard, Pad, Touch };

/// A key by its physical position, a button, or one direction of a stick or trigger.
struct Binding {
  enum class Kind : std::uint8_t { None, Key, MouseButton, PadButton, AxisPlus, AxisMinus };
  Kind kind = Kind::None;
  std::uint16_t code = 0;  ///< SDL's scancode, mouse button, controller button or axis.

  explicit operator bool() const { return kind != Kind::None; }
  bool operator==(const Binding&) const = default;
};

constexpr bool is_axis(Binding binding) {
  return binding.kind == Binding::Kind::AxisPlus || binding.kind == Binding::Kind::AxisMinus;
}

/// The bindings of one kind of device. None of them serves two controls.
struct Bindings {
  using Pair = std::array<Binding, 2>;  ///< Filled from the front.
  std::array<Pair, kControlCount> pairs{};

  Pair& operator[](Control control) { return pairs[static_cast<std::size_t>(control)]; }
  const Pair& operator[](Control control) const { return pairs[static_cast<std::size_t>(control)]; }
  std::optional<Control> control_of(Binding binding) const;
  void unbind(Binding binding);
  /// Makes `binding` the first or, for a `slot` of 1, the second of `control`. A control that loses
  /// its only binding to this gets the one that was replaced.
  void rebind(Control control, Binding binding, std::size_t slot = 0);
  bool operator==(const Bindings&) const = default;
};

Bindings default_bindings(DeviceKind device);

std::string_view control_key(Control control);    ///< In the settings file: "roll_left".
std::string_view control_label(Control control);  ///< On screen: "Roll left".

/// The name in the settings file: "W" (where a US keyboard has it), "Mouse Left", "Left Stick Up".
std::string binding_name(Binding binding);
/// False for a button that the settings file has no name for, and so cannot keep.
bool has_name(Binding binding);
/// The reverse of `binding_name`, in any letter case. None for a name that `device` lacks.
std::optional<Binding> binding_named(std::string_view name, DeviceKind device);

/// Text for the screen, held without allocating.
struct BindingLabel {
  std::array<char, 64> bytes{};
  std::string_view view() const { return bytes.data(); }
};
/// "Mouse Left / Space", with keys as the current layout prints them. Empty if unbound.
BindingLabel binding_label(const Bindings::Pair& pair);

}  // namespace kirkwood::client
