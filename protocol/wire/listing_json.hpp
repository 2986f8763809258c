#pragma once

#include "protocol/wire/listing.hpp"

namespace kirkwood::protocol {

/// One line, as `/api/rooms` and `--list --json` give it.
std::string listing_json(const Listing& listing);

}  // namespace kirkwood::protocol
