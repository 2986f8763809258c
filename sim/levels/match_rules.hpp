#pragma once

#include <string_view>

#include "sim/levels/no_effect.hpp"
#include "sim/rules/match_spec.hpp"

namespace kirkwood::sim {

/// What is played unless a `MatchSpec` or a server says otherwise.
constexpr Mode kUsualMode = Mode::Versus;

/// Reads what `typed_level` gives. One number is `LevelChoice::from` it, and numbers with commas
/// are just those. Digits and commas alone never name a file.
Result<LevelChoice> parse_levels(std::string_view text);

/// Valid rules for a match of `seats` seats, the bots' included, or what is wrong with the spec.
/// What it leaves out is the usual mode, that mode's own level or 1,000 asteroids, the seed 1 and
/// the default options. `warnings` gets those about level files.
Result<Rules> rules_for(const MatchSpec& spec, Count seats, Warnings* warnings = nullptr);

}  // namespace kirkwood::sim
