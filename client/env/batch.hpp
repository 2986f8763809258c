#pragma once

#include "client/env/episode.hpp"
#include "sim/base/job_system.hpp"

namespace kirkwood::env {

/// All that kirkwood/env.h says of a batch. Its worlds share nothing that changes, so each thread
/// takes a run of them.
class Batch {
 public:
  using Problem = std::optional<sim::Error>;

  explicit Batch(Setup setup);
  ~Batch();
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;

  const Setup& setup() const { return setup_; }
  KirkwoodArrays arrays() const;

  [[nodiscard]] Problem reset(std::uint64_t seed);
  [[nodiscard]] Problem reset_world(sim::Count world, std::optional<std::uint64_t> seed);
  [[nodiscard]] Problem step(std::span<const KirkwoodAction> actions);
  sim::Result<std::span<const std::uint8_t>> save(sim::Count world);
  [[nodiscard]] Problem restore(sim::Count world, std::span<const std::uint8_t> bytes);
  sim::Result<const char*> replay_path(sim::Count world) const;
  [[nodiscard]] Problem close();

 private:
  Problem check_world(sim::Count world) const;
  Problem check_actions(std::span<const KirkwoodAction> actions) const;
  /// Does that to every world, on the batch's threads.
  Problem for_all(auto work);
  void publish(sim::Count world);
  void publish_start(sim::Count world);
  Problem take_failure();

  template <class T>
  std::span<T> seats_of(sim::Count world, std::span<T> all) const {
    return all.subspan(world * setup_.learners.size(), setup_.learners.size());
  }

  const Setup setup_;
  std::vector<Episode> episodes_;  ///< Empty once it is closed.
  std::unique_ptr<sim::JobSystem> jobs_;
  std::optional<Episode> trial_;  ///< Where a saved state is tried, before it replaces anything.
  std::vector<std::uint8_t> saved_;

  std::vector<KirkwoodObservation> observations_;
  std::vector<float> rewards_;
  std::vector<KirkwoodRewardParts> reward_parts_;
  std::vector<std::uint32_t> scores_;
  std::unique_ptr<bool[]> terminated_;
  std::unique_ptr<bool[]> truncated_;
  std::vector<std::uint64_t> seeds_;
  std::vector<std::uint64_t> ticks_;
  std::vector<std::int32_t> winners_;
};

}  // namespace kirkwood::env
