#pragma once

// The rooms as others are told of them: those with a running match, and the standing ones.

#include "server/runtime/match_table.hpp"
#include "server/runtime/visit.hpp"

namespace kirkwood::server {

/// Fills in its rooms and its load.
Status list_rooms(const ServerSettings& settings, const Directory& rooms, const MatchTable& matches,
                  const Visits& visits);

}  // namespace kirkwood::server
