#pragma once

#include "client/bots/fleet.hpp"

namespace kirkwood::client {

/// Writes the figures to stdout, as text or one JSON object, and the problems to stderr.
void print_summary(const FleetSummary& summary, bool json);

}  // namespace kirkwood::client
