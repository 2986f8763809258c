#pragma once

// What a new or resumed room is to be, by the operator's settings and its maker's wishes.

#include "protocol/wire/report.hpp"
#include "server/counters.hpp"
#include "server/host/saved_match.hpp"

namespace kirkwood::server {

/// An error if the wish cannot be granted.
sim::Result<RoomPlan> plan_new_room(const HostSettings& settings, const protocol::JoinRequest& join,
                                    Counters& counters);

/// Without the match's state and its link to the part before, which only loading it gives.
RoomPlan plan_resumed_room(const HostSettings& settings, const std::shared_ptr<SavedMatch>& match,
                           Counters& counters);

}  // namespace kirkwood::server
