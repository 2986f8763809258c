#pragma once

#include <string>
#include <string_view>

#include "messages_generated.h"
#include "protocol/wire/builder.hpp"

namespace kirkwood::protocol {

using Reason = wire::Reason;

/// A snapshot that ends the connection. Does not allocate.
Bytes write_goodbye(Builder& builder, Reason reason, std::string_view detail);

/// A sentence for the player. `detail` comes from the other end, and may be anything.
std::string explain(Reason reason, std::string_view detail);

}  // namespace kirkwood::protocol
