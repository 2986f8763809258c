#include "client/hud/standings.hpp"

#include <algorithm>
#include <tuple>

namespace kirkwood::client {

Standings::Standings(const protocol::Roster& roster) {
  for (std::size_t seat = 0; seat < roster.size(); ++seat) {
    if (roster[seat].present) rows_[size_++].seat = static_cast<sim::SeatId>(seat);
  }
  const auto points = [&](const Standing& row) { return roster[row.seat].score.points; };
  std::sort(rows_.begin(), rows_.begin() + size_, [&](const Standing& a, const Standing& b) {
    return std::tuple(points(b), a.seat) < std::tuple(points(a), b.seat);
  });
  for (std::size_t i = 0; i < size_; ++i) {
    const bool tied = i > 0 && points(rows_[i]) == points(rows_[i - 1]);
    rows_[i].place = tied ? rows_[i - 1].place : i + 1;
  }
}

unsigned Standings::place_of(sim::SeatId seat) const {
  for (const Standing& row : rows()) {
    if (row.seat == seat) return row.place;
  }
  return 0;
}

Standings Standings::shortened(std::size_t most, std::span<const sim::SeatId> pinned) const {
  const auto is_pinned = [&](const Standing& row) {
    return std::find(pinned.begin(), pinned.end(), row.seat) != pinned.end();
  };
  std::size_t reserved = std::count_if(rows().begin(), rows().end(), is_pinned);
  Standings kept;
  for (const Standing& row : rows()) {
    if (kept.size_ == most) break;
    if (is_pinned(row)) {
      --reserved;
    } else if (kept.size_ + reserved >= most) {
      continue;
    }
    kept.rows_[kept.size_++] = row;
  }
  return kept;
}

}  // namespace kirkwood::client
