#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/view/room.hpp"
#include "replays/recorder.hpp"

namespace kirkwood::server {

using protocol::kMaxSpectators;

/// What a player brings from a saved campaign.
struct CarryOver {
  std::uint32_t score = 0;
  std::uint8_t lives = 0;
};

/// All that a room is made from.
struct MatchPlan {
  std::string name;
  sim::Rules rules;     ///< Valid. Its seats include the bots'.
  sim::Count bots = 0;  ///< Fewer than the seats.
  std::uint32_t snapshot_rate_hz = 30;
  std::optional<replays::RecordingOptions> recording;
  /// For the first players to take these seats.
  std::vector<CarryOver> carry_over;
  /// If not empty, the match carries on from this state, which `load_state` must accept. Its
  /// players' seats are held for them, and its bots stand in for `bots`.
  std::vector<std::uint8_t> state;
  replays::Privacy privacy;

  bool owned = false;       ///< Whether its owner may remove players, and set it up anew.
  sim::Count max_bots = 0;  ///< The most that the owner may then ask for.
  /// The first token of the client that is to own it. Without one, the first player does.
  std::optional<sim::TokenHash> owner;
};

}  // namespace kirkwood::server
