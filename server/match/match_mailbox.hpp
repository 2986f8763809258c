#pragma once

#include <atomic>

#include "protocol/view/chat.hpp"
#include "protocol/view/room.hpp"
#include "server/match/handoff_queue.hpp"

namespace kirkwood::server {

struct Notice {
  std::uint32_t connection = 0;  ///< 0 for everyone.
  protocol::ChatText text;
};

/// What the main thread tells a match of its room. Neither side allocates or waits, and what finds
/// a queue full is lost.
struct MatchMailbox {
  std::atomic<std::uint32_t> owner{0};  ///< The connection that runs the room, or 0.
  /// While this holds, nobody's choices count, or the first to come back could start without the
  /// others.
  std::atomic<bool> awaits_players{false};
  /// While this holds, the match pauses rather than begin another round.
  std::atomic<bool> draining{false};
  std::atomic<bool> restarts{false};     ///< After the drain, as the paused players are told.
  std::atomic<bool> has_results{false};  ///< Some client's mailbox has a result for it.

  HandoffQueue<Notice, 16> notices;
  HandoffQueue<sim::TokenHash, sim::kMaxSeats> seats_to_free;  ///< Held ones, by their tokens.
  HandoffQueue<protocol::ReplayLink, 2> replay_links;
};

}  // namespace kirkwood::server
