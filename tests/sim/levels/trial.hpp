#pragma once

#include <optional>

#include "protocol/autopilot/skill.hpp"
#include "sim/rules/rules.hpp"

namespace kirkwood::tests {

struct Trial {
  bool won = false;
  float seconds = 0;  ///< Of play, until the level was won or lost.
  sim::Count ships_lost = 0;
};

/// One pilot plays `level` alone as a campaign. With no skill, the player touches nothing.
Trial try_level(const sim::Level& level, std::optional<autopilot::Skill> skill, std::uint64_t seed);

}  // namespace kirkwood::tests
