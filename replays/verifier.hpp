#pragma once

// Checks that a replay is true: it plays the recorded inputs through this build's simulation, and
// names the first tick whose state differs from the recorded one.

#include <filesystem>
#include <optional>
#include <string>

#include "replays/file/fault.hpp"
#include "sim/physics/options.hpp"

namespace kirkwood::replays {

struct VerifyOptions {
  sim::PhysicsOptions physics;
  /// Also takes a last step that never returned while recording, which may well crash again.
  bool run_fatal_tick = false;
};

struct Verdict {
  VerifyStatus status = VerifyStatus::Ok;
  std::uint64_t ticks_verified = 0;  ///< Steps that gave the recorded state.
  std::uint64_t final_hash = 0;      ///< Of the last state that was verified, or 0 if none was.
  std::optional<sim::Tick> first_divergent_tick;
  std::optional<std::uint64_t> offset;  ///< Where the damaged or missing part starts.
  std::string message;                  ///< The cause, unless Ok.
};

/// Simulates the file again, comparing every tick's hash and every keyframe's bytes. Any file is
/// safe to pass, and memory use does not depend on its length.
Verdict verify_replay(const std::filesystem::path& path, const VerifyOptions& options = {});

}  // namespace kirkwood::replays
