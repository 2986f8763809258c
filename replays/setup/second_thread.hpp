#pragma once

#include "sim/physics/options.hpp"

namespace kirkwood::replays {

/// From this many asteroids on, two threads make a tick faster; see docs/performance.md.
constexpr sim::Count kTwoThreadAsteroids = 300'000;

/// A thread that sleeps until it is offered half of a loop. If it is slow to wake, as on a busy
/// machine, the caller does that half too. It serves one caller at a time.
std::unique_ptr<sim::Partner> start_second_thread();

/// One if the match is large enough to gain and the process can have one, and a second core.
/// Otherwise null.
std::unique_ptr<sim::Partner> partner_for(const sim::Rules& rules);

/// How many cores the calling thread may run on.
unsigned usable_cores();

}  // namespace kirkwood::replays
