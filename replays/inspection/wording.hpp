#pragma once

// Findings as lines of plain text, for people.

#include "replays/inspection/batch.hpp"
#include "replays/inspection/comparison.hpp"

namespace kirkwood::replays {

std::vector<std::string> describe(const FileVerdict& file);
/// For the end of a run: the totals, and after a divergence what to do next.
std::vector<std::string> summarize(std::span<const FileVerdict> files, std::size_t broken_matches);
/// It calls the two files A and B.
std::vector<std::string> describe(const Comparison& comparison);

}  // namespace kirkwood::replays
