#pragma once

// What a room's match is to be, by the operator's settings and by what its people chose.

#include "server/match/plan.hpp"
#include "server/match/saved_match.hpp"
#include "server/room/room.hpp"

namespace kirkwood::server {

/// What a match was made with that the operator's settings have a say in.
struct MatchTerms {
  static MatchTerms of(const MatchPlan& plan) {
    return {plan.rules, plan.bots, plan.fills, plan.snapshot_rate_hz};
  }

  /// As much of them as a player could ask for.
  sim::MatchSpec spec() const;
  bool operator==(const MatchTerms&) const = default;

  sim::Rules rules;
  sim::Count bots = 0;
  bool fills = false;
  std::uint32_t snapshot_rate_hz = 0;
};

/// A new match, which holds the seats of all who have a place in the room. An error if `spec`
/// cannot be granted. It counts only where players may choose.
sim::Result<MatchPlan> plan_match(const ServerSettings& settings, const Room& room,
                                  const sim::MatchSpec& spec);

/// The same for a spec that was granted before, within what the settings allow now.
sim::Result<MatchPlan> plan_match_again(const ServerSettings& settings, const Room& room,
                                        sim::MatchSpec spec);

/// Without the match's state and its link to the part before, which only loading it gives.
MatchPlan plan_resumed_match(const ServerSettings& settings, const Room& room,
                             const SavedMatch& saved);

/// The same, but waiting in a warm-up.
sim::MatchSpec with_lobby(sim::MatchSpec spec);

}  // namespace kirkwood::server
