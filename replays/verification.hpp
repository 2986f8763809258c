#pragma once

#include <atomic>

#include "replays/reader.hpp"
#include "replays/verifier.hpp"
#include "sim/simulation.hpp"

namespace kirkwood::replays {

/// A part of a replay, from one keyframe to a later one.
struct Stretch {
  KeyframePlace from;
  KeyframePlace to;
};

/// One pass over a file, for callers who want more than `verify_replay` tells.
class Verification {
 public:
  /// Borrows a reader that has just been opened.
  Verification(Reader& reader, const VerifyOptions& options);

  /// Call it once. Another thread may watch `bytes_done` meanwhile.
  Verdict run(std::atomic<std::uint64_t>& bytes_done);

  /// Before `run`, if the file is known to verify from its start to the end of that stretch.
  void skip(const Stretch& proven);
  /// Instead of `run`, for any number of stretches in rising order: whether it leads to the next
  /// keyframe, and that is `to`, from which a pass could start.
  bool holds(const Stretch& stretch);

  /// After a divergence it is at the first divergent tick, and the reader at that tick's chunk.
  sim::Simulation& simulation() { return simulation_; }

 private:
  std::optional<Fault> check_keyframe();
  std::optional<Fault> check_ticks();
  Fault end_at_fatal_tick();

  Reader& reader_;
  bool run_fatal_tick_;
  Verdict verdict_;
  sim::Simulation simulation_;
  std::vector<std::uint8_t> state_;
};

/// `progress`, ended by `fault`.
Verdict verdict_of(const Fault& fault, Verdict progress = {});

}  // namespace kirkwood::replays
