#pragma once

// Making a match can take seconds and much memory, so the main thread never does it. It hands an
// order to another thread, which first checks that the memory is there, and looks now and then
// whether the order is done.

#include <atomic>
#include <memory>

#include "server/match/match.hpp"
#include "server/match/saved_match.hpp"
#include "server/runtime/facilities.hpp"

namespace kirkwood::server {

/// The most that a match takes with its first client.
std::uint64_t opening_bytes(const sim::Rules& rules, bool recorded);

/// The making of one match: the main thread fills it in, another thread fulfils it, and the main
/// one takes the result once it is `done`.
struct MatchOrder {
  /// Whatever goes wrong, it only leaves `match` null, and logs why.
  void fulfil(const Facilities& facilities) noexcept;

  MatchPlan plan;
  std::shared_ptr<SavedMatch> saved;  ///< Null for a new one.
  std::uint64_t memory_to_leave = 0;

  std::atomic<bool> cancelled{false};
  std::atomic<bool> done{false};
  std::unique_ptr<Match> match;
};

}  // namespace kirkwood::server
