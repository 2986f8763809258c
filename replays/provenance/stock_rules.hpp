#pragma once

// Whether a match's levels and tuning are those that a release shipped.

#include <string>

#include "replays/file/contents.hpp"

namespace kirkwood::replays {

/// 32 hexadecimal digits that stand for all of a level but its number. A key that has its default
/// adds nothing, so a later release's new keys do not change them.
std::string level_digest(const sim::Level& level);

/// The level's place in the campaign that was shipped with that version of the rules, or else 0.
sim::Count stock_level_number(const sim::Level& level, sim::RulesVersion version);

/// Whether all its levels are stock, or the sandbox, and nothing was placed by hand. The options
/// that a lobby offers, such as teams and limits, do not matter.
bool has_stock_rules(const Header& header);

}  // namespace kirkwood::replays
