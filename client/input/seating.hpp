#pragma once

#include <array>
#include <optional>
#include <string>

#include "client/input/devices.hpp"

namespace kirkwood::client {

using DeviceId = std::size_t;
constexpr DeviceId kKeyboard = 0;
/// The keyboard, 16 pads, and an absent pad for each seat.
constexpr std::size_t kMaxDevices = 1 + 16 + kLocalSeats;

/// Which device has which seat, and which pads are away. See Devices for the rules.
class DeviceSeats {
 public:
  struct Seat {
    bool taken = false;
    std::optional<DeviceId> device;
    bool assist = true;
  };

  DeviceSeats() { devices_[kKeyboard].presence = Presence::Here; }

  /// `identity` is all that tells this pad from others. Gives its former id, and so its seat, if
  /// only one absent pad matches. None if there are too many pads.
  std::optional<DeviceId> plug(const std::string& identity);
  void unplug(DeviceId device) { devices_[device].presence = Presence::Away; }

  /// Both give the seat that the device gets, if there is one.
  std::optional<std::size_t> take_waiting_seat(DeviceId device);
  std::optional<std::size_t> take_free_seat(DeviceId device);
  void assign(std::size_t count, DeviceId preferred);
  void clear();
  void close_gaps();

  std::size_t seat_of(DeviceId device) const;  ///< Or kUnseated.
  std::size_t taken() const;
  std::optional<DeviceId> connected_device(std::size_t seat) const;
  /// The first taken seat without a device; with `twin`, the first whose pad is just like that one.
  std::optional<std::size_t> waiting_seat(std::optional<DeviceId> twin = {}) const;

  std::array<Seat, kLocalSeats> seats;
  bool roaming = false;  ///< The lone seat follows the last device pressed.

 private:
  enum class Presence { Never, Here, Away };
  struct Known {
    Presence presence = Presence::Never;
    std::string identity;
  };

  void forget_absent_spares();

  std::array<Known, kMaxDevices> devices_;
};

}  // namespace kirkwood::client
