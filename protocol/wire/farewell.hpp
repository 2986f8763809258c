#pragma once

// Snapshots that carry no state: one that ends a connection, and one that asks a client to wait.

#include <string>
#include <string_view>

#include "messages_generated.h"
#include "protocol/net/limits.hpp"
#include "protocol/wire/builder.hpp"

namespace kirkwood::protocol {

using Reason = wire::Reason;

/// A snapshot that ends the connection. `of_room` says that a wrong password, or a lack of seats,
/// was the room's own. Does not allocate.
Bytes write_goodbye(Builder& builder, Reason reason, std::string_view detail, bool of_room = false);

/// A snapshot that keeps a client waiting and says why, such as "the room is being made". Does not
/// allocate. Seal it with the connection's one `Sealer`, and send one at least every second, since
/// silence ends the wait.
Bytes write_wait_notice(Builder& builder, std::string_view reason);
/// The reason as plain text of a bounded length, and never empty. `text` may be anything.
std::string read_wait_reason(std::string_view text);

/// A sentence for the player. `detail` comes from the other end, and may be anything.
std::string explain(Reason reason, std::string_view detail);

}  // namespace kirkwood::protocol
