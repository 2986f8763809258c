#pragma once

#include <array>
#include <span>

#include "protocol/view/view.hpp"

namespace kirkwood::client {

struct Standing {
  sim::SeatId seat = sim::kNoSeat;
  unsigned place = 0;  ///< From 1; equal points share one.
};

/// The players present, best first. Never allocates.
class Standings {
 public:
  explicit Standings(const protocol::Roster& roster);

  std::span<const Standing> rows() const { return {rows_.data(), size_}; }
  /// 0 for an empty seat.
  unsigned place_of(sim::SeatId seat) const;
  /// At most `most` rows, in order: those of `pinned`, and the best of the others.
  Standings shortened(std::size_t most, std::span<const sim::SeatId> pinned) const;

 private:
  Standings() = default;
  std::array<Standing, sim::kMaxSeats> rows_{};
  std::size_t size_ = 0;
};

/// Null unless `seat` is a seat, and taken.
inline const protocol::Player* player_in(const protocol::Roster& roster, sim::SeatId seat) {
  return seat < roster.size() && roster[seat].present ? &roster[seat] : nullptr;
}

}  // namespace kirkwood::client
