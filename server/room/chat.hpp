#pragma once

// Who may say how much in a room, and who hears it. Nothing here allocates.

#include <algorithm>
#include <span>

#include "protocol/net/token_bucket.hpp"
#include "protocol/view/chat.hpp"
#include "sim/state/world.hpp"

namespace kirkwood::server {

/// What one client may say.
struct ChatAllowance {
  protocol::TokenBucket lines{5, 0.5};
};

class ChatLimit {
 public:
  /// Counts a line, unless the speaker or the whole room has said too much lately.
  bool allow(ChatAllowance& speaker, protocol::Time now) {
    return speaker.lines.available(now) >= 1 && all_.try_take(now) && speaker.lines.try_take(now);
  }

 private:
  protocol::TokenBucket all_{20, 4};
};

/// Whether a client with these seats hears the line. Spectators are a team of their own. So are all
/// the players of a match without teams.
inline bool hears(const sim::World& world, std::span<const sim::SeatId> seats,
                  const protocol::ChatLine& line) {
  if (line.kind != protocol::ChatKind::Team) return true;
  if (line.seat == sim::kNoSeat) return seats.empty();
  return std::ranges::any_of(seats, [&](sim::SeatId seat) {
    return world.ships.team[seat] == world.ships.team[line.seat];
  });
}

}  // namespace kirkwood::server
