#pragma once

#include "client/env/saved_state.hpp"
#include "client/env/setup.hpp"
#include "protocol/autopilot/bot_controllers.hpp"
#include "replays/offline_recording.hpp"

namespace kirkwood::env {

/// One world of a batch, with its built-in pilots, its delayed inputs and its recording. Only
/// making it allocates, and beginning a replay.
class Episode {
 public:
  /// Borrows the setup.
  Episode(const Setup& setup, sim::Count index);

  /// Starts the level, and takes the tick that seats the players.
  void reset(std::uint64_t seed);
  /// With a seed that follows from the last one.
  void reset();
  /// Plays a step's ticks, or until it ends. Both spans have an entry for each learner.
  void step(std::span<const KirkwoodAction> actions, std::span<KirkwoodRewardParts> parts);
  void observe(std::span<KirkwoodObservation> observations);

  const sim::World& world() const { return simulation_->world(); }
  bool has_begun() const { return world().tick() > 0; }
  bool is_terminated() const;
  bool is_truncated() const { return world().tick() >= setup_.max_ticks && !is_terminated(); }
  std::uint64_t seed() const { return seed_; }

  void save(std::vector<std::uint8_t>& bytes);
  /// Tries the bytes without recording. After an error it is fit only for another load or a reset.
  [[nodiscard]] std::optional<sim::Error> load(std::span<const std::uint8_t> bytes);
  /// The bytes must have passed another episode's `load`, which gave that `seed`.
  void restore(std::span<const std::uint8_t> bytes, std::uint64_t seed);

  const std::filesystem::path& replay_path() const { return replay_path_; }
  void end_recording();
  /// Why a replay could not be written, once.
  std::optional<sim::Error> take_failure() { return std::exchange(failure_, std::nullopt); }

 private:
  void restart_bots();
  void prepare_recording(std::uint64_t seed);
  void begin_recording(bool is_restored);
  void take_tick(std::span<const sim::Command> commands);
  void note_damage(std::span<KirkwoodRewardParts> parts) const;
  void for_each_field(auto& visit);

  const Setup& setup_;
  std::vector<sim::Input> inputs_;   ///< By seat.
  std::vector<sim::Input> delayed_;  ///< By tick, modulo the delay, and then by learner.
  std::unique_ptr<autopilot::BotControllers> bots_;
  std::unique_ptr<sim::Simulation> simulation_;
  std::unique_ptr<replays::OfflineRecording> recording_;
  std::uint64_t seed_ = 0;
  /// Restoring leaves it, so that worlds that share one state go on to different episodes.
  std::uint64_t reset_seed_ = 0;
  const sim::Count index_;
  std::filesystem::path replay_path_;
  std::optional<sim::Error> failure_;
};

}  // namespace kirkwood::env
