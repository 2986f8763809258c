#pragma once

// Asking another build's kirkwood-replay for a state. It runs with no shell and no input, shares
// our stderr, and is killed if it writes too much or takes too long.

#include <chrono>
#include <filesystem>
#include <string>

#include "sim/state/world.hpp"

namespace kirkwood::replays {

constexpr std::chrono::minutes kReferenceTimeLimit{10};

/// Whether `program`, a path or a name on the PATH, runs at all.
std::optional<sim::Error> check_reference(const std::string& program);

/// Loads what `program dump --raw` gives into a world made from the replay's rules.
std::optional<sim::Error> load_reference_state(const std::string& program,
                                               const std::filesystem::path& replay, sim::Tick tick,
                                               sim::World& world);

}  // namespace kirkwood::replays
