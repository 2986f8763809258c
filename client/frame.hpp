#pragma once

#include <algorithm>
#include <string>

#include "protocol/net/limits.hpp"
#include "protocol/view/chat.hpp"
#include "protocol/view/room.hpp"
#include "protocol/view/view.hpp"

namespace kirkwood::client {

/// All that is shown of a match at one tick. The updating thread fills it, and the main thread
/// draws it. Its buffers are reused: filling one allocates only around the start of a level.
struct Frame {
  /// In play its ticks are offset by a multiple of 2^32, so only their differences fit a float.
  protocol::View view;
  protocol::Roster roster{};
  /// Its texts and number; the tuning is the view's.
  sim::Level level;
  /// Changes when what was drawn before no longer leads up to this: a new level, a seek.
  std::uint32_t epoch = 0;
  /// The seats played at this screen, in the order of their panes. Empty for a spectator.
  sim::BoundedList<sim::SeatId> seats{protocol::kMaxSeatsPerClient};
  /// Snapshots are missing or late, or the session is reconnecting.
  bool poor_connection = false;
  bool reconnecting = false;
  /// More has lately changed than the server could send, so distant bodies may be out of date.
  bool catching_up = false;
  /// Why the server sends nothing for now, in its own words; empty while it plays.
  std::string wait_reason;

  // Of the room. A replay has none of it.
  std::string room;
  protocol::RoomFacts facts;
  protocol::People people;
  protocol::ChatLog chat;
  protocol::ReplayLink replay_link;
  std::array<sim::Pilot, sim::kMaxSeats> pilots{};  ///< By seat. Only a replay tells them.
  std::uint32_t remakes = 0;                        ///< Times that its owner has set it up anew.

  /// False in a replay, and until the server has described the room.
  bool knows_room() const { return !facts.levels.empty(); }
  bool is_own(sim::SeatId seat) const { return std::count(seats.begin(), seats.end(), seat) > 0; }
};

}  // namespace kirkwood::client
