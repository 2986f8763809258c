#include "replays/verification.hpp"

#include <algorithm>

#include "replays/playback.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::replays {

Verification::Verification(Reader& reader, const VerifyOptions& options)
    : reader_(reader),
      run_fatal_tick_(options.run_fatal_tick),
      simulation_(reader.header().rules, options.physics),
      state_(sim::max_state_bytes(simulation_.world())) {}

Verdict Verification::run(std::atomic<std::uint64_t>& bytes_done) {
  while (true) {
    const auto item = reader_.next();
    if (!item) return verdict_of(item.error(), verdict_);
    if (*item == Reader::Item::End) return verdict_;
    bytes_done.store(reader_.chunk_offset(), std::memory_order_relaxed);
    const auto fault = *item == Reader::Item::Keyframe ? check_keyframe() : check_ticks();
    if (fault) return verdict_of(*fault, verdict_);
  }
}

void Verification::skip(const Stretch& proven) {
  reader_.seek(proven.to);
  verdict_.ticks_verified = proven.to.tick - proven.from.tick;
}

bool Verification::holds(const Stretch& stretch) {
  reader_.seek(stretch.from);
  while (reader_.seen().keyframes.size() < 2) {
    const auto item = reader_.next();
    if (!item || *item == Reader::Item::End) return false;
    if (*item == Reader::Item::Keyframe ? check_keyframe() : check_ticks()) return false;
  }
  return reader_.seen().keyframes.back() == stretch.to &&
         !load_keyframe(reader_, simulation_.world());
}

std::optional<Fault> Verification::check_keyframe() {
  const Keyframe& keyframe = reader_.keyframe();
  if (reader_.seen().keyframes.size() == 1) {
    // Tick 0 follows from the rules alone, so the first level's layout is verified too.
    if (keyframe.tick == 0) {
      simulation_.start();
    } else if (std::optional<Fault> fault = load_keyframe(reader_, simulation_.world())) {
      return fault;
    }
  }
  const auto state = std::span(state_).first(sim::save_state(simulation_.world(), state_));
  const auto [ours, theirs] =
      std::mismatch(state.begin(), state.end(), keyframe.state.begin(), keyframe.state.end());
  if (ours != state.end() || theirs != keyframe.state.end()) {
    return divergence_at(keyframe.tick, "the state differs from the keyframe, first in byte " +
                                            std::to_string(ours - state.begin()));
  }
  verdict_.final_hash = checksum(state);
  return std::nullopt;
}

std::optional<Fault> Verification::check_ticks() {
  const TickBatch& batch = reader_.ticks();
  for (std::size_t step = 0; step < batch.hashes.size(); ++step) {
    if (std::optional<Fault> fault = replay_step(batch, step, simulation_)) return fault;
    ++verdict_.ticks_verified;
    verdict_.final_hash = batch.hashes[step];
  }
  return batch.hashes.size() < batch.size() ? std::optional(end_at_fatal_tick()) : std::nullopt;
}

Fault Verification::end_at_fatal_tick() {
  if (run_fatal_tick_) simulation_.step(reader_.ticks().input(reader_.ticks().size() - 1));
  // The reader allows nothing after such a tick, so this is always a fault.
  Fault fault = reader_.next().error();
  if (fault.status == VerifyStatus::Incomplete) {
    fault.message =
        "the recording program crashed during tick " +
        std::to_string(reader_.seen().last_tick + 1) +
        (run_fatal_tick_ ? ", which ran here without a crash" : "; --run-fatal-tick runs it again");
  }
  return fault;
}

Verdict verdict_of(const Fault& fault, Verdict progress) {
  progress.status = fault.status;
  progress.first_divergent_tick = fault.tick;
  progress.offset = fault.offset;
  progress.message = fault.message;
  return progress;
}

}  // namespace kirkwood::replays
