#pragma once

// Finds the first tick at which two replays differ. It walks their recorded inputs and hashes side
// by side, and simulates only to name the fields that differ at that tick.

#include "replays/inspection/fields.hpp"
#include "replays/reader.hpp"

namespace kirkwood::replays {

/// The first tick at which two replays differ.
struct Mismatch {
  sim::Tick tick = 0;
  Differences inputs;  ///< Controls and commands.
  bool hashes_differ = false;
  std::array<std::uint64_t, 2> hashes{};
  /// Where `state` was taken: `tick` if this build or the reference can reproduce both replays,
  /// else their next common keyframe. Absent if the hashes agree or there is no such keyframe.
  std::optional<sim::Tick> state_tick;
  Differences state;
  std::string reference_problem;  ///< Why the reference was of no help, if it was asked.
};

struct ComparedFile {
  sim::Tick first_tick = 0;
  sim::Tick last_tick = 0;
  std::optional<Fault> fault;  ///< If set, only what precedes it was compared.
};

struct Comparison {
  std::array<ComparedFile, 2> files;
  Differences rules;
  bool overlap = false;              ///< Whether any tick is in both.
  std::optional<Mismatch> mismatch;  ///< Among the ticks that are in both.
};

/// Another build, for the states that this one cannot reproduce.
struct Reference {
  std::string program;  ///< Empty for none.
  std::array<std::string, 2> paths;
};

/// Takes readers that have just been opened, and reads both to the end. It compares what is
/// recorded, and simulates at most one keyframe interval of each.
Comparison compare_replays(Reader& first, Reader& second, const Reference& reference = {});

}  // namespace kirkwood::replays
