#pragma once

// How a replay shows that it is an attempt at a server's daily challenge.

#include <chrono>
#include <cstdint>
#include <string_view>

namespace kirkwood::replays {

/// What a player asks for. Results name it as the room too.
constexpr std::string_view kDailyRoom = "daily-challenge";
/// The room that they get is named this, and then their player id.
constexpr std::string_view kDailyRoomPrefix = "daily:";
constexpr std::size_t kDailyRoomBytes = kDailyRoomPrefix.size() + 20;

constexpr bool is_room_of_daily_attempts(std::string_view room) {
  return room.starts_with(kDailyRoomPrefix) && room.size() == kDailyRoomBytes;
}

/// The upper half of a challenge's seed is its day.
constexpr std::uint64_t daily_seed(std::chrono::sys_days day, std::uint32_t chance) {
  return static_cast<std::uint64_t>(day.time_since_epoch().count()) << 32 | chance;
}

constexpr std::chrono::sys_days day_of_daily_seed(std::uint64_t seed) {
  return std::chrono::sys_days(std::chrono::days(seed >> 32 & 0xFFFF));
}

}  // namespace kirkwood::replays
