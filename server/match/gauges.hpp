#pragma once

#include <atomic>
#include <cstdint>

namespace kirkwood::server {

/// What a room's thread publishes for others to read at any time; see RoomStatus.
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
  /// A round's results have been shown, and the next has not begun; or the match is warming up.
  std::atomic<bool> between_rounds{false};
  /// And the next round takes nothing over from the last, as a campaign's next level would.
  std::atomic<bool> may_start_afresh{false};
};

}  // namespace kirkwood::server
