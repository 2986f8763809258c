#pragma once

#include <functional>
#include <vector>

#include "replays/reader.hpp"
#include "replays/recorder.hpp"
#include "sim/simulation.hpp"

namespace kirkwood::tests {

/// A small field with four seats, whose controls take any value at all and depend only on the
/// tick. Seats 0 and 1 join at tick 1; seat 2 joins, drops, returns and leaves by tick 150.
class ScriptedMatch {
 public:
  explicit ScriptedMatch(sim::Count asteroids = 12, sim::Count seats = 4);

  const sim::World& world() const { return simulation_.world(); }
  /// The input of `tick`, valid until the next call.
  sim::TickInput input_of(sim::Tick tick);

  /// Plays up to `tick`, pumping every `pump_ticks` (never, for 0). Does not allocate.
  void play_to(sim::Tick tick, replays::Recorder* recorder, sim::Tick pump_ticks = 1);
  /// Finishes the recording and writes all of it.
  void finish(replays::Recorder& recorder, replays::Ending ending = replays::Ending::Finished);

  /// Adds this many commands that change nothing to every tick.
  std::size_t idle_commands = 0;

 private:
  sim::Simulation simulation_;
  std::vector<sim::Command> commands_;
  std::vector<sim::Input> inputs_;
};

/// Records a scripted match from tick 0, and returns its final hash.
std::uint64_t record_scripted(const std::filesystem::path& path, sim::Tick ticks);

/// Changes to make while copying a replay. The copy's checksums are all valid.
struct Edits {
  std::function<void(replays::Header&)> header;
  std::function<void(sim::Tick, std::vector<std::uint8_t>&)> keyframe;
  std::function<void(replays::TickBatch&)> ticks;
};
void copy_replay(const std::filesystem::path& from, const std::filesystem::path& to,
                 const Edits& edits);

/// An edit that gives seat 0 another turn in the step that leads to `tick`.
Edits changed_input_at(sim::Tick tick);

}  // namespace kirkwood::tests
