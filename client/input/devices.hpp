#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "client/input/action.hpp"
#include "client/input/touch_controls.hpp"
#include "client/settings/settings.hpp"

union SDL_Event;

namespace kirkwood::client {

constexpr std::size_t kLocalSeats = protocol::kMaxSeatsPerClient;

struct SeatStatus {
  bool taken = false;
  bool connected = false;  ///< False while a taken seat waits for a pad.
  DeviceKind device = DeviceKind::Keyboard;
  std::string_view device_name;  ///< Plain text, valid until the next event is handled.
  bool assist = true;
};

/// Turns SDL's events into seats, steering and actions, for the keyboard and up to 16 pads. Starts
/// SDL's controller subsystem; without it there is just the keyboard. For the main thread.
/// Allocates only when a pad is plugged in. The touch screen shares the keyboard's seat.
///
/// A seat keeps its number and its device until it is given up. A pad that comes back returns to
/// its seat by itself. Where that would be a guess, as with two identical pads that were both
/// away, the first to press a button gets `waiting_seat`: ask that player by name. On the page of
/// seats and in flight, any spare device can take a waiting seat that way.
class Devices {
 public:
  using Clock = std::chrono::steady_clock;

  /// `settings` must outlive this. Changes to it apply at once, and `capture` writes to it.
  explicit Devices(Settings& settings);
  ~Devices();

  /// Keys that are held through a change go on steering, but for any that chose in a menu.
  void set_context(InputContext context);
  /// Pass every event.
  void handle(const SDL_Event& event, Clock::time_point now);
  /// Fingers are the device in hand from now on, until something else is pressed.
  void use_touch();
  TouchControls& touch_controls();
  /// Call until empty after each round of events. Holds 64; more are dropped.
  std::optional<Action> next_action(Clock::time_point now);
  /// When a held button repeats next. A loop that sleeps should wake then.
  std::optional<Clock::time_point> next_repeat() const;

  /// Once per seat and frame. Includes a button that was pressed and released since the last call.
  /// Hands off outside `Flight`, except for the assist switch.
  Steering take_steering(std::size_t seat);
  /// The same from all devices together, in `Viewer`.
  Steering take_free_steering();
  bool wants_scoreboard(std::size_t seat) const;

  SeatStatus seat(std::size_t seat) const;
  std::size_t seats_taken() const;
  /// The first taken seat without a device.
  std::optional<std::size_t> waiting_seat() const;
  /// Takes seats 0 to `count` - 1 without asking: the keyboard first unless there is a pad for
  /// everyone, then pads; the rest wait. A lone seat goes to whichever device was last pressed.
  void assign_seats(std::size_t count);
  void clear_seats();
  /// Renumbers the taken seats from 0 in the same order, for a game to start.
  void close_seat_gaps();
  /// What was last pressed, to choose which hints to show.
  DeviceKind last_device() const;

  /// Binds the next press on that kind of device to `control`, then gives `Rebound`. Escape
  /// and Start cancel, as do a change of context and, when binding the keyboard, B.
  void capture(DeviceKind device, Control control, std::size_t slot = 0);
  bool capturing() const;

  /// The name of a pad that was plugged in and cannot be used, since SDL has no mapping for it.
  std::optional<std::string> take_unknown_pad();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kirkwood::client
