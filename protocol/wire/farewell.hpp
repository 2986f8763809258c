#pragma once

// Snapshots that carry no state: one that ends a connection, and one that asks a client to wait.

#include <string>
#include <string_view>

#include "messages_generated.h"
#include "protocol/net/limits.hpp"
#include "protocol/wire/builder.hpp"
#include "sim/base/units.hpp"

namespace kirkwood::protocol {

using Reason = wire::Reason;

/// A snapshot that ends the connection. Does not allocate.
Bytes write_goodbye(Builder& builder, Reason reason, std::string_view detail,
                    ProtocolVersion version = kHighestVersion);

/// A snapshot that keeps a client waiting and says why, such as "the room is being made". Does not
/// allocate. Seal it with the connection's one `Sealer`.
///
/// A release 1 client takes it for an empty snapshot of `tick`. So that it waits, and then plays:
/// - `tick` is 0 until the client has been sent a real snapshot, and after that is the tick of the
///   last one, or any up to that of the next. A tick that goes back ends the client's session.
/// - Send the first only once the join has arrived: the client stops repeating it, and sends plain
///   reports instead. Then send one at least every second, since 5 s of silence end the wait.
/// - For a second after the wait, send 15 snapshots a second or more, whatever the room's rate.
///   The client's clock has run on, and with fewer it cannot measure by how much.
Bytes write_wait_notice(Builder& builder, std::string_view reason, sim::Tick tick = 0);
/// The reason as plain text of a bounded length, and never empty. `text` may be anything.
std::string read_wait_reason(std::string_view text);

/// A sentence for the player. `detail` comes from the other end, and may be anything.
std::string explain(Reason reason, std::string_view detail);

}  // namespace kirkwood::protocol
