#pragma once

// The middle of the input path. `Devices` turns SDL's events into presses, this decides what each
// means on the present screen, and the app reads the resulting actions from its queue. A press that
// is not used up here steers a ship.

#include "client/input/buttons.hpp"
#include "client/input/seating.hpp"
#include "sim/base/bounded_list.hpp"

namespace kirkwood::client {

constexpr DeviceKind kind_of(DeviceId device) {
  return device == kKeyboard ? DeviceKind::Keyboard : DeviceKind::Pad;
}

/// Decides what each press means: a new binding, a seat, or an action that may repeat.
class Presses {
 public:
  using Time = Devices::Clock::time_point;
  struct Capture {
    DeviceKind device;
    Control control;
    std::size_t slot = 0;
  };

  Presses(Settings& settings, DeviceSeats& seating) : settings_(settings), seating_(seating) {}

  /// True if the press was used up, as on a seat or on choosing in a menu, and so must not steer.
  bool press(DeviceId device, Binding binding, Time now);
  void release(DeviceId device, Binding binding);
  void stop_repeating(DeviceId device) { repeats_[device].reset(); }
  void emit(ActionKind kind, DeviceId device);

  std::optional<Action> next_action(Time now);
  std::optional<Time> next_repeat() const;

  InputContext context = InputContext::Menu;
  std::optional<Capture> capture;
  DeviceId last_device = kKeyboard;
  bool touched = false;  ///< The touch screen was used later than the keyboard and the mouse.

 private:
  struct Repeat {
    Binding binding;
    ActionKind action;
    Time due;
  };

  void finish_capture(Capture wanted, DeviceId device, Binding binding);
  bool change_seat(DeviceId device, Binding binding);
  void use_binding(DeviceId device, Binding binding);

  Settings& settings_;
  DeviceSeats& seating_;
  std::array<std::optional<Repeat>, kMaxDevices> repeats_;
  sim::BoundedList<Action> actions_{64};
  std::size_t actions_read_ = 0;
};

}  // namespace kirkwood::client
