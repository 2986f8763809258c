#pragma once

// What the viewer says that a replay proves. Nothing here allocates.

#include "client/frame.hpp"
#include "client/hud/wording.hpp"
#include "client/viewer/replay_scanner.hpp"

namespace kirkwood::client {

enum class ReplayVerdict : std::uint8_t {
  VerifiedSoFar,  ///< All that has been played. The whole file has not been simulated.
  Verified,
  Damaged,
};

std::string_view verdict_text(ReplayVerdict verdict);

/// Its rules, its signer, and what flies the followed seat. Without a `summary`, only the last.
Words provenance_text(const ReplaySummary* summary, const Frame& frame, sim::SeatId followed);

/// Whether that text has something that a viewer must not overlook.
bool has_caveat(const ReplaySummary* summary, const Frame& frame, sim::SeatId followed);

}  // namespace kirkwood::client
