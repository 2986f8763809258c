#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replays/recorder.hpp"
#include "server/room/records.hpp"
#include "server/room/settings.hpp"

namespace kirkwood::server {

/// A room of rivals for which nobody has chosen a number of bots is filled up to this many ships.
constexpr sim::Count kFilledRoom = 4;

/// All that a match is made from.
struct MatchPlan {
  std::string name;     ///< Its room's.
  sim::Rules rules;     ///< Valid. Its seats include the bots'.
  sim::Count bots = 0;  ///< Fewer than the seats.
  /// Instead of those, bots take players' seats up to `kFilledRoom`, and give way as people come.
  bool fills = false;
  std::uint32_t snapshot_rate_hz = 30;
  std::optional<replays::RecordingOptions> recording;
  /// For the first players to take these seats.
  std::vector<CarryOver> carry_over;
  /// If not empty, the match carries on from this state, which `load_state` must accept. Its
  /// players' seats are held for them, and its bots stand in for `bots`.
  std::vector<std::uint8_t> state;
  /// Of a new match: seats to hold from its first tick, as many as it has.
  std::vector<SeatRecord> held;
  replays::Privacy privacy;
  bool has_lobby = false;   ///< Whether the room's owner may remove players, and change the match.
  sim::Count max_bots = 0;  ///< The most that the owner may then ask for.
};

}  // namespace kirkwood::server
