#pragma once

// The canonical encoding of a world's state, little-endian and without padding. For each pool:
// its extent as 32 bits, then for each column that the world's rules version has, and each of that
// column's lanes, the values of slots 0 to extent - 1. Dead slots hold initial values.

#include <cstdint>
#include <optional>
#include <span>

#include "sim/state/world.hpp"

namespace kirkwood::sim {

/// XXH3-64 of the encoding. Does not allocate.
std::uint64_t hash_state(const World& world);

/// The size of the encoding once every slot has been used.
std::size_t max_state_bytes(const World& world);

/// Writes the encoding to `out`, which must be large enough, and returns its size.
/// Does not allocate.
std::size_t save_state(const World& world, std::span<std::uint8_t> out);

/// Replaces the state of a world made from the same rules. Any bytes are safe to pass: what is
/// accepted is safe to step. After an error, the world is fit only for another load.
[[nodiscard]] std::optional<Error> load_state(World& world, std::span<const std::uint8_t> bytes);

}  // namespace kirkwood::sim
