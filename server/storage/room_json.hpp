#pragma once

// A room as the database holds it. Later releases may add keys, and must take their absence to mean
// what this release does. The password's digest is encrypted, for this room alone, with a key that
// is derived from the server's secret.

#include "server/room/records.hpp"

namespace kirkwood::server {

/// The longest list of members, of those removed or of places that a stored room may have.
constexpr std::size_t kMaxStoredRoomList = 4096;

std::string room_to_json(const RoomRecord& room, const protocol::Key& server_secret);

/// None unless it is well-formed and within its limits. A password that another secret encrypted
/// leaves the room locked, with no known password. A spec that cannot be read is left out.
std::optional<RoomRecord> room_from_json(std::string_view text, const protocol::Key& server_secret);

}  // namespace kirkwood::server
