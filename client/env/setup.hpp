#pragma once

#include <filesystem>

#include "client/env/kirkwood/env.h"
#include "sim/input.hpp"
#include "sim/levels/no_effect.hpp"

namespace kirkwood::env {

constexpr std::uint32_t kMaxRepeatTicks = 600;

/// A batch's options, checked. All its worlds share it.
struct Setup {
  static sim::Result<Setup> from(const KirkwoodOptions& options);

  sim::Count worlds = 1;
  sim::Rules rules;  ///< With the seed 0.
  float sight_m = 0;
  std::vector<sim::Command> joins;                   ///< By seat.
  std::vector<std::optional<sim::BotSkill>> skills;  ///< By seat. None for one that takes actions.
  std::vector<sim::SeatId> learners;                 ///< Those seats.
  sim::Count repeat = 1;
  sim::Count delay = 0;
  sim::Tick max_ticks = 0;
  KirkwoodRewardParts reward_weights{};
  sim::Count threads = 1;
  std::filesystem::path record_folder;  ///< Empty for none.
  /// Of all that a saved state must agree on with the batch that restores it.
  std::uint64_t fingerprint = 0;
  sim::Warnings warnings;
};

KirkwoodOptions default_options();

/// Refuses an option that a later release has put there, which this one would ignore.
std::optional<sim::Error> check_reserved(std::span<const std::uint64_t> reserved);

}  // namespace kirkwood::env
