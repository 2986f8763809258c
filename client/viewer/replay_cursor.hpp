#pragma once

// Seeking in a replay. A simulation only runs forwards, so the cursor loads the nearest earlier
// state, from the file's keyframes or its own checkpoints, and steps from there. Each step is
// checked against the recorded hash.

#include <memory>
#include <vector>

#include "client/updates/notices.hpp"
#include "replays/reader.hpp"
#include "sim/simulation.hpp"

namespace kirkwood::client {

/// In words for the player.
sim::Error cannot_play(const std::filesystem::path& path, const replays::Fault& fault);

/// A simulation that moves through a replay a tick at a time, and only ever shows a state that the
/// file vouches for. It remembers the state of each recent second, so that a short way back costs
/// at most a second of ticks. For one thread at a time.
class ReplayCursor {
 public:
  /// At the first tick. Trouble that is found from then on goes to `notices`.
  static sim::Result<std::unique_ptr<ReplayCursor>> open(const std::filesystem::path& name,
                                                         std::unique_ptr<replays::ByteSource> bytes,
                                                         Notices& notices);

  sim::Simulation& simulation() { return simulation_; }
  const replays::Header& header() const { return reader_.header(); }
  sim::Tick tick() const { return simulation_.world().tick(); }
  sim::Tick first_tick() const { return index_.keyframes.front().tick; }
  sim::Tick last_tick() const { return index_.last_tick; }
  /// Whether every tick that it has simulated gave the recorded hash, and it has met no damage.
  bool verified() const { return verified_; }
  /// Those of the last step, by seat.
  std::span<const sim::Input> inputs() const { return inputs_; }

  /// Goes to the best place from which to `step` to `target`, which may be where it is.
  void approach(sim::Tick target);
  /// False, with the tick unchanged, at the end or at damage.
  bool step();
  /// Goes to the next keyframe that is intact, if there is one.
  bool skip_damage();

 private:
  struct Checkpoint {
    sim::Tick tick = 0;
    std::size_t size_bytes = 0;  ///< 0 while unused.
    std::unique_ptr<std::uint8_t[]> state;
  };

  ReplayCursor(replays::Reader reader, replays::Index index, Notices& notices);

  std::optional<replays::Fault> load(const replays::KeyframePlace& place);
  void restore(sim::Tick target, bool world_is_sound);
  std::optional<replays::Fault> read_to_next_step();
  void remember();
  void report(const replays::Fault& fault);

  replays::Reader reader_;
  replays::Index index_;
  Notices& notices_;
  sim::Simulation simulation_;
  std::vector<sim::Input> inputs_;
  bool verified_ = true;
  bool has_batch_ = false;  ///< Whether the reader's ticks were read since it last sought.
  std::optional<sim::Tick> stuck_at_;  ///< The tick before the damage that was last found.
  std::size_t max_state_bytes_;
  std::vector<Checkpoint> checkpoints_;  ///< By second, modulo their number.
};

}  // namespace kirkwood::client
