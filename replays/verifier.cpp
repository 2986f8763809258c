#include "replays/verifier.hpp"

#include <algorithm>

#include "replays/playback.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::replays {
namespace {

/// One pass over a file, which keeps the verdict's progress up to date.
class Verification {
 public:
  Verification(Reader& reader, const VerifyOptions& options, Verdict& verdict)
      : reader_(reader),
        options_(options),
        verdict_(verdict),
        simulation_(reader.header().rules, options.physics),
        state_(sim::max_state_bytes(simulation_.world())) {}

  std::optional<Fault> run() {
    while (true) {
      const auto item = reader_.next();
      if (!item) return item.error();
      if (*item == Reader::Item::End) return std::nullopt;
      auto fault = *item == Reader::Item::Keyframe ? check_keyframe() : check_ticks();
      if (fault) return fault;
    }
  }

 private:
  std::optional<Fault> check_keyframe() {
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

  std::optional<Fault> check_ticks() {
    const TickBatch& batch = reader_.ticks();
    for (std::size_t step = 0; step < batch.hashes.size(); ++step) {
      if (std::optional<Fault> fault = replay_step(batch, step, simulation_)) return fault;
      ++verdict_.ticks_verified;
      verdict_.final_hash = batch.hashes[step];
    }
    return batch.hashes.size() < batch.size() ? std::optional(end_at_fatal_tick()) : std::nullopt;
  }

  Fault end_at_fatal_tick() {
    if (options_.run_fatal_tick)
      simulation_.step(reader_.ticks().input(reader_.ticks().size() - 1));
    // The reader allows nothing after such a tick, so this is always a fault.
    Fault fault = reader_.next().error();
    if (fault.status == VerifyStatus::Incomplete) {
      fault.message = "the recording program crashed during tick " +
                      std::to_string(reader_.seen().last_tick + 1) +
                      (options_.run_fatal_tick ? ", which ran here without a crash"
                                               : "; --run-fatal-tick runs it again");
    }
    return fault;
  }

  Reader& reader_;
  const VerifyOptions& options_;
  Verdict& verdict_;
  sim::Simulation simulation_;
  std::vector<std::uint8_t> state_;
};

}  // namespace

Verdict verify_replay(const std::filesystem::path& path, const VerifyOptions& options) {
  Verdict verdict;
  sim::Result<Reader, Fault> reader = Reader::open(path);
  const std::optional<Fault> fault =
      reader ? Verification(*reader, options, verdict).run() : reader.error();
  if (fault) {
    verdict.status = fault->status;
    verdict.first_divergent_tick = fault->tick;
    verdict.offset = fault->offset;
    verdict.message = fault->message;
  }
  return verdict;
}

}  // namespace kirkwood::replays
