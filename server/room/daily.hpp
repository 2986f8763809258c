#pragma once

// The daily challenge: one level and seed for everyone on a server, for a UTC day. Whoever asks for
// its room gets one of their own, whose match starts again from that seed after each attempt.

#include "protocol/wire/report.hpp"
#include "server/room/records.hpp"
#include "server/room/settings.hpp"

namespace kirkwood::server {

/// Valid, with one seat. It follows from the server's secret, so nobody can practise tomorrow's.
sim::Rules daily_rules(const protocol::Key& server_secret, WallTime now);

/// By the challenge's name, or by that of anyone's room for it, as a shared link has it.
bool asks_for_daily_challenge(const protocol::JoinRequest& join, const ServerSettings& settings);
/// The same join, to that player's own room, with no wishes but those for privacy.
protocol::JoinRequest daily_join(protocol::JoinRequest join, const PlayerId& player);

}  // namespace kirkwood::server
