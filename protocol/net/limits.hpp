#pragma once

#include <cstddef>
#include <cstdint>

#include "protocol/net/time.hpp"

namespace kirkwood::protocol {

/// The one version that is spoken. It grows by optional fields, which a peer may skip.
constexpr std::uint16_t kProtocolVersion = 2;

constexpr std::uint16_t kDefaultPort = 7777;
constexpr std::size_t kMaxDatagramBytes = 1200;
constexpr std::size_t kMaxSeatsPerClient = 4;
constexpr std::size_t kMaxRoomNameBytes = 32;
constexpr std::size_t kMaxRoomPasswordBytes = 64;

/// Ticks of input in one report, and how far ahead of the server's tick they may be.
constexpr std::size_t kMaxInputsPerReport = 16;
constexpr std::size_t kInputWindowTicks = 128;

/// The most that a client is sent for each of its seats, or as a spectator, with IP and UDP
/// headers.
constexpr double kSeatBytesPerSecond = 64'000;
/// Asteroids that one client is kept up to date about.
constexpr std::size_t kMaxAsteroidsInView = 40'000;
/// When a client's budget is short, bodies this near to its ships are kept up to date first.
constexpr float kNearM = 30;

/// Either end gives up a connection after this much silence.
constexpr Time kSilenceLimit = std::chrono::seconds(5);
/// Then the server keeps the seats, and the client tries to reclaim them, for this long.
constexpr Time kSeatHold = std::chrono::seconds(45);

}  // namespace kirkwood::protocol
