#pragma once

// Whether the server has a place, the time and the memory for someone who may enter a room, and
// which matches it closes to make them.

#include "server/runtime/match_table.hpp"

namespace kirkwood::server {

/// Orders a match for a join that `decide_entry` has let through. `room` is the one that has the
/// join's name and no match, or null. If the join `makes_room`, that is done too.
sim::Result<std::shared_ptr<HostedMatch>, Farewell> open_match(
    const ServerSettings& settings, MatchTable& matches, Counters& counters,
    std::shared_ptr<Room> room, const protocol::JoinRequest& join, const Person& person,
    AddressLimits::Usage& from, protocol::Time now);

/// None if a running match can take one more client, or else why not. One who returns to a place is
/// not refused for lack of time.
std::optional<Farewell> admit_client(const Facilities& facilities, MatchTable& matches,
                                     HostedMatch& hosted, bool returns,
                                     const AddressLimits::Usage& from, protocol::Time now);

}  // namespace kirkwood::server
