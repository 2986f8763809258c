#pragma once

// Findings as lines of plain text, for people.

#include "replays/inspection/batch.hpp"
#include "replays/inspection/comparison.hpp"

namespace kirkwood::replays {

std::vector<std::string> describe(const FileVerdict& file);
/// It calls the two files A and B.
std::vector<std::string> describe(const Comparison& comparison);

}  // namespace kirkwood::replays
