#pragma once

// Results in words, the same in a terminal, on a page and on the results screen.

#include "replays/results/round_result.hpp"

namespace kirkwood::replays {

/// "Ann", or "Ann (bot)".
std::string name_and_pilot(const PlayerSummary& player);
/// Such as "1:07.25".
std::string clock_text(std::uint32_t ticks);
/// The time of a level that was cleared, or else the score.
std::string run_text(const RoundResult& result);

}  // namespace kirkwood::replays
