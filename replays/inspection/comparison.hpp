#pragma once

// Finding where two replays part.

#include "replays/inspection/fields.hpp"
#include "replays/reader.hpp"

namespace kirkwood::replays {

/// The first tick at which two replays differ.
struct Parting {
  sim::Tick tick = 0;
  Differences inputs;  ///< Controls and commands.
  bool hashes_differ = false;
  /// Where `state` was taken: `tick` if this build can reproduce both replays, else their next
  /// common keyframe. Absent if the hashes agree or there is no such keyframe.
  std::optional<sim::Tick> state_tick;
  Differences state;
};

struct ComparedFile {
  sim::Tick first_tick = 0;
  sim::Tick last_tick = 0;
  std::optional<Fault> fault;  ///< If set, only what precedes it was compared.
};

struct Comparison {
  std::array<ComparedFile, 2> files;
  Differences rules;
  bool overlap = false;            ///< Whether any tick is in both.
  std::optional<Parting> parting;  ///< Among the ticks that are in both.
};

/// Takes readers that have just been opened, and reads both to the end. It compares what is
/// recorded, and simulates at most one keyframe interval of each.
Comparison compare_replays(Reader& first, Reader& second);

}  // namespace kirkwood::replays
