#pragma once

// Putting a simulation, made from a replay's rules, into the states that the replay holds.

#include "replays/reader.hpp"
#include "sim/base/function_ref.hpp"
#include "sim/simulation.hpp"

namespace kirkwood::replays {

/// Loads the keyframe that the reader has just read.
std::optional<Fault> load_keyframe(const Reader& reader, sim::World& world);

/// Takes one of the batch's steps that has a hash, and compares the result with it.
std::optional<Fault> replay_step(const TickBatch& batch, std::size_t step,
                                 sim::Simulation& simulation);

/// Loads the keyframe at `from` and simulates up to `tick`. `before_step` sees each step's input.
std::optional<Fault> play(Reader& reader, const KeyframePlace& from, sim::Tick tick,
                          sim::Simulation& simulation,
                          sim::FunctionRef<void(const sim::TickInput&)> before_step);

/// Reaches `tick` from the nearest keyframe. A tick outside the index is a fault.
std::optional<Fault> seek(Reader& reader, const Index& index, sim::Tick tick,
                          sim::Simulation& simulation);

}  // namespace kirkwood::replays
