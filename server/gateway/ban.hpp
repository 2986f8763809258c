#pragma once

// Whom a ban covers. A ban of an address or a range covers everyone there. A ban of a player covers
// them anywhere, and at their address only newcomers: a new identity costs nothing, but one that
// the server knew before the ban is somebody else's.

#include <optional>
#include <span>
#include <string>

#include "server/gateway/ban_check.hpp"
#include "server/gateway/network.hpp"

namespace kirkwood::server {

struct Ban {
  std::optional<Network> range;  ///< Normalised. None for a player whose address is not known.
  /// With this, the range covers only players whom the server did not yet know in that second.
  std::optional<WallTime> newcomers_after;

  // If a player was banned.
  std::optional<protocol::PlayerId> player;
  std::optional<sim::TokenHash> token;
  std::optional<std::uint32_t> id;  ///< Of their visit. Like the name, it is only a label.
  std::string name;

  std::string reason;
  std::optional<WallTime> until;  ///< None for good.

  WallTime end() const { return until.value_or(WallTime::max()); }
  bool holds_at(WallTime now) const { return now < end(); }
  bool covers(const Suspect& suspect) const;
  /// Whether it was made for the same player or addresses, for however long.
  bool has_target_of(const Ban& other) const;
  /// For whoever it keeps out.
  std::string words() const;
  bool operator==(const Ban&) const = default;
};

/// The one that keeps them out longest, or null.
const Ban* longest_ban_on(const Suspect& suspect, std::span<const Ban> bans, WallTime now);

}  // namespace kirkwood::server
