#pragma once

#include <cstdint>

#include "sim/rules/rules.hpp"

namespace kirkwood::tests {

/// A legal level of about so many asteroids, whose sides, sizes, crowding, speeds and bounce are
/// drawn from all that the format allows.
sim::Level random_level(std::uint64_t seed, sim::Count asteroids);

}  // namespace kirkwood::tests
