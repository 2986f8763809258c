#pragma once

#include <optional>

#include "protocol/autopilot/skill.hpp"
#include "sim/rules/rules.hpp"
#include "sim/state/pools.hpp"

namespace kirkwood::tests {

/// Who plays a level.
struct Crew {
  std::optional<autopilot::Skill> skill = autopilot::kAceSkill;  ///< With none, nothing is touched.
  sim::Count pilots = 1;
  bool thrusts = true;  ///< Otherwise the pilots only aim and fire.
  sim::Difficulty difficulty = sim::Difficulty::Normal;
  bool has_miner = false;  ///< The first pilot never shoots at a rival.
};

struct Trial {
  bool won = false;   ///< In versus, by the first pilot.
  float seconds = 0;  ///< Of play, until the level or round was over.
  sim::Count ships_lost = 0;
  double asteroid_share = 0;  ///< Of all the points.
};

/// The crew plays `level` once, as a campaign or as one round of versus.
Trial try_level(const sim::Level& level, const Crew& crew, std::uint64_t seed,
                sim::Mode mode = sim::Mode::Campaign);

}  // namespace kirkwood::tests
