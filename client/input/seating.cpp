#include "client/input/seating.hpp"

#include <algorithm>

namespace kirkwood::client {

std::optional<DeviceId> DeviceSeats::plug(const std::string& identity) {
  std::optional<DeviceId> match;
  int matches = 0;
  bool seat_at_stake = false;
  for (DeviceId id = 0; id < kMaxDevices; ++id) {
    if (devices_[id].presence != Presence::Away || devices_[id].identity != identity) continue;
    match = id;
    ++matches;
    seat_at_stake |= seat_of(id) != kUnseated;
  }
  // A device node's path can't settle a tie: the system hands out the lowest free one.
  if (!match || (matches > 1 && seat_at_stake)) {
    const auto unused = [&] {
      return std::ranges::find(devices_, Presence::Never, &Known::presence);
    };
    if (unused() == devices_.end()) forget_absent_spares();
    if (unused() == devices_.end()) return std::nullopt;
    match = unused() - devices_.begin();
  }
  devices_[*match] = {Presence::Here, identity};
  return match;
}

std::optional<std::size_t> DeviceSeats::take_waiting_seat(DeviceId device) {
  std::optional<std::size_t> seat = waiting_seat(device);
  if (seat) {
    // This is that pad, come back.
    if (const auto former = seats[*seat].device) devices_[*former].presence = Presence::Never;
  } else {
    seat = waiting_seat();
  }
  if (seat) seats[*seat].device = device;
  return seat;
}

std::optional<std::size_t> DeviceSeats::take_free_seat(DeviceId device) {
  const auto free = std::ranges::find(seats, false, &Seat::taken);
  if (free == seats.end()) return std::nullopt;
  *free = {true, device};
  return free - seats.begin();
}

void DeviceSeats::assign(std::size_t count, DeviceId preferred) {
  clear();
  count = std::min(count, kLocalSeats);
  roaming = count == 1;
  if (roaming) {
    take_free_seat(devices_[preferred].presence == Presence::Here ? preferred : kKeyboard);
    return;
  }
  const std::size_t pads = std::ranges::count(devices_, Presence::Here, &Known::presence) - 1;
  for (DeviceId id = pads >= count ? kKeyboard + 1 : kKeyboard; id < kMaxDevices && taken() < count;
       ++id) {
    if (devices_[id].presence == Presence::Here) take_free_seat(id);
  }
  for (std::size_t seat = 0; seat < count; ++seat) seats[seat].taken = true;
}

void DeviceSeats::clear() {
  seats = {};
  roaming = false;
  forget_absent_spares();
}

void DeviceSeats::close_gaps() {
  std::fill(
      std::remove_if(seats.begin(), seats.end(), [](const Seat& seat) { return !seat.taken; }),
      seats.end(), Seat{});
  forget_absent_spares();
}

std::size_t DeviceSeats::seat_of(DeviceId device) const {
  for (std::size_t seat = 0; seat < kLocalSeats; ++seat) {
    if (seats[seat].device == device) return seat;
  }
  return kUnseated;
}

std::size_t DeviceSeats::taken() const {
  return std::ranges::count(seats, true, &Seat::taken);
}

std::optional<DeviceId> DeviceSeats::connected_device(std::size_t seat) const {
  const std::optional<DeviceId> device = seat < kLocalSeats ? seats[seat].device : std::nullopt;
  return device && devices_[*device].presence == Presence::Here ? device : std::nullopt;
}

std::optional<std::size_t> DeviceSeats::waiting_seat(std::optional<DeviceId> twin) const {
  for (std::size_t seat = 0; seat < kLocalSeats; ++seat) {
    if (!seats[seat].taken || connected_device(seat)) continue;
    const std::optional<DeviceId> absent = seats[seat].device;
    if (!twin || (absent && devices_[*absent].identity == devices_[*twin].identity)) return seat;
  }
  return std::nullopt;
}

void DeviceSeats::forget_absent_spares() {
  for (DeviceId id = 0; id < kMaxDevices; ++id) {
    if (devices_[id].presence == Presence::Away && seat_of(id) == kUnseated)
      devices_[id].presence = Presence::Never;
  }
}

}  // namespace kirkwood::client
