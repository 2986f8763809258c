#pragma once

// What tells one version of the rules from another. A match keeps the version that it began under,
// so that its replay verifies for good. Code asks `Rules::has` for a feature, and never compares
// the version with a number. docs/determinism.md has the checklist for changing a rule.

#include "sim/base/units.hpp"

namespace kirkwood::sim {

constexpr RulesVersion kFirstRulesVersion = 1;

/// Each one's value is the rules version that brought it, so several share a value.
enum class Feature : RulesVersion {
  Basics = kFirstRulesVersion,  ///< All that every version has.

  ArenaRotation = 2,  ///< Versus goes round its levels, rather than repeat the first.
  Debriefings = 2,    ///< A level has a text for when it is cleared.
  Enemies = 2,        ///< Actors and their bolts.
  KillCredit = 2,     ///< An asteroid's kills count for the player who pushed it.
  Lobby = 2,          ///< The warm-up, and the commands to get ready, choose and start.
  Medals = 2,         ///< A level's time and lost ships are counted, and earn a medal.
  Missiles = 2,       ///< And the pickups that refill them.
  Objectives = 2,     ///< Hunts, waves and bosses, besides a quota of bursts.
  Options = 2,        ///< The rules hold `MatchOptions`.
  Scaling = 2,        ///< A level's objective follows the difficulty and the number of players.
  Tallies = 2,        ///< Each player's points by source, shots and hits, for the results.
  Teams = 2,          ///< Rivals can form two, each with a score.

  Identities = 3,  ///< A seat says who its player is, and what flies it.
  Renaming = 3,    ///< A seated player can take another name.
};

constexpr bool has_feature(RulesVersion version, Feature feature) {
  return version >= static_cast<RulesVersion>(feature);
}

}  // namespace kirkwood::sim
