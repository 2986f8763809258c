#pragma once

// A part names the tick and hash at which the one before it ended, and the hash at which the first
// ended. Files of one room and seed that name the same hash belong together, whatever their dates,
// and even when a fixed seed makes many matches alike.

#include <span>
#include <vector>

#include "replays/outline.hpp"

namespace kirkwood::replays {

/// A 64-bit name for some numbers within one room and seed.
std::uint64_t link_key(const Outline& outline, std::uint64_t hash = 0, std::uint32_t part = 0);

/// The indices of each match's files. Takes time in proportion to their number.
std::vector<std::vector<std::size_t>> group_by_links(std::span<const Outline* const> outlines);

}  // namespace kirkwood::replays
