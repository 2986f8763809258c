#pragma once

// What a new or resumed room is to be, by the operator's settings and its maker's wishes.

#include "protocol/wire/report.hpp"
#include "server/match/saved_match.hpp"
#include "server/room/settings.hpp"

namespace kirkwood::server {

/// An error if `asked` cannot be granted. `owner` is the first token of whoever asks, if a player.
sim::Result<MatchPlan> plan_new_room(const ServerSettings& settings, std::string_view name,
                                     const sim::MatchSpec& asked, replays::Privacy privacy,
                                     const std::optional<sim::TokenHash>& owner);

MatchPlan plan_standing_room(const ServerSettings& settings, const StandingRoom& room);

/// Without the match's state and its link to the part before, which only loading it gives.
MatchPlan plan_resumed_room(const ServerSettings& settings, const SavedMatch& match);

}  // namespace kirkwood::server
