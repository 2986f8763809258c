#pragma once

#include <atomic>
#include <cstdint>

namespace kirkwood::server {

/// What a match's thread publishes for others to read at any time; see RoomStatus.
struct Gauges {
  std::atomic<std::uint64_t> tick{0};
  std::atomic<std::uint32_t> level{0};
  std::atomic<std::uint32_t> clients{0};
  std::atomic<std::uint32_t> players{0};
  std::atomic<std::uint32_t> bots{0};
  std::atomic<std::uint32_t> asteroids{0};
  std::atomic<std::uint32_t> active_clients{0};  ///< With seats, and neither silent nor idle.
  std::atomic<float> load{0};                    ///< 0 until it has been measured.
  std::atomic<bool> crowded{false};              ///< Its thread has no time for another client.
  std::atomic<std::uint64_t> skipped_ticks{0};
  std::atomic<bool> in_round{false};  ///< A round is being played, or its results are being shown.
  /// It is warming up or between rounds, and the next takes nothing over from the last, as a
  /// campaign's next level would.
  std::atomic<bool> may_start_afresh{false};
  /// A player is seated or expected back. Up to date for every client that has departed.
  std::atomic<bool> has_players{false};
  std::atomic<std::uint64_t> evictions{0};  ///< Clients that gave way to newcomers.
};

}  // namespace kirkwood::server
