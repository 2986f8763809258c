#pragma once

// Inputs, arranged to compress well. Each value becomes its change since the seat's previous step,
// and each byte of that change goes to a plane of its own, ordered by seat and then by step. Held
// controls and empty seats then give runs of zeros.

#include <cstdint>
#include <span>

#include "sim/input.hpp"

namespace kirkwood::replays {

constexpr std::size_t kInputPlanes = 10;

/// `inputs` is ordered by step and then by seat, and `planes` has kInputPlanes bytes for each.
void split_inputs(std::span<const sim::Input> inputs, std::size_t seats,
                  std::span<std::uint8_t> planes);
void merge_inputs(std::span<const std::uint8_t> planes, std::size_t seats,
                  std::span<sim::Input> inputs);

}  // namespace kirkwood::replays
