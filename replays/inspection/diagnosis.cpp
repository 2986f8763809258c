#include "replays/inspection/diagnosis.hpp"

#include "replays/inspection/reference.hpp"
#include "replays/inspection/stretches.hpp"
#include "replays/playback.hpp"
#include "replays/verification.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::replays {
namespace {

/// Whether the chunk that the reader last read is a keyframe, and not ticks.
bool is_at_keyframe(const Reader& reader) {
  return reader.seen().keyframes.back().offset == reader.chunk_offset();
}

/// The last state that verified. Null if the file holds none before `tick`.
std::unique_ptr<sim::Simulation> state_before(const std::filesystem::path& path, sim::Tick tick) {
  sim::Result<Reader, Fault> reader = Reader::open(path);
  if (!reader || tick == 0) return nullptr;
  auto simulation = std::make_unique<sim::Simulation>(reader->header().rules);
  return seek(*reader, reader->index(), tick - 1, *simulation) ? nullptr : std::move(simulation);
}

Evidence with_state_before(const std::filesystem::path& path, const sim::World& ours,
                           const sim::World& theirs, sim::Tick tick) {
  const std::unique_ptr<sim::Simulation> earlier = state_before(path, tick);
  return {tick, compare_states(ours, theirs, earlier ? &earlier->world() : nullptr)};
}

Evidence ask_reference(const std::string& program, const std::filesystem::path& path,
                       const Reader& reader, const sim::World& ours, sim::Tick tick) {
  sim::World theirs(reader.header().rules);
  if (const auto error = load_reference_state(program, path, tick, theirs)) {
    return {.tick = tick, .problem = error->message};
  }
  const std::uint64_t recorded = is_at_keyframe(reader)
                                     ? checksum(reader.keyframe().state)
                                     : reader.ticks().hashes[tick - reader.ticks().first_tick];
  if (sim::hash_state(theirs) != recorded) {
    return {.tick = tick, .problem = "the reference does not give the recorded state either"};
  }
  return with_state_before(path, ours, theirs, tick);
}

/// Carries on from `tick` with the recorded inputs, whatever the hashes say.
Evidence run_to_keyframe(const std::filesystem::path& path, Reader& reader,
                         sim::Simulation& simulation, sim::Tick tick) {
  std::vector<std::uint8_t> earlier_state;
  while (!is_at_keyframe(reader)) {
    const TickBatch& batch = reader.ticks();
    for (; tick < reader.seen().last_tick; ++tick) {
      if (tick + 1 == reader.seen().last_tick) {  // A keyframe may follow.
        earlier_state.resize(sim::max_state_bytes(simulation.world()));
        earlier_state.resize(sim::save_state(simulation.world(), earlier_state));
      }
      simulation.step(batch.input(tick + 1 - batch.first_tick));
    }
    if (const auto item = reader.next(); !item) {
      return {.tick = tick, .problem = "no keyframe follows: " + item.error().message};
    }
  }
  sim::World recorded(reader.header().rules);
  if (const std::optional<Fault> fault = load_keyframe(reader, recorded)) {
    return {.tick = tick, .problem = fault->message};
  }
  if (earlier_state.empty()) return with_state_before(path, simulation.world(), recorded, tick);
  sim::World earlier(reader.header().rules);
  return {tick, compare_states(simulation.world(), recorded,
                               sim::load_state(earlier, earlier_state) ? nullptr : &earlier)};
}

/// The verdict stands even if there is no memory for the further worlds that evidence takes.
template <class Gather>
Evidence within_memory(sim::Tick tick, Gather gather) {
  try {
    return gather();
  } catch (const std::bad_alloc&) {
    return {.tick = tick, .problem = "there is not enough memory to compare the states"};
  }
}

Diagnosis verify_and_explain(const std::filesystem::path& path, const DiagnosisOptions& options,
                             std::size_t threads, std::atomic<std::uint64_t>& bytes_done) {
  sim::Result<Reader, Fault> reader = Reader::open(path);
  if (!reader) return {verdict_of(reader.error())};
  const std::optional<Stretch> proven =
      threads > 1 ? verify_in_stretches(path, options.verify, threads, bytes_done) : std::nullopt;
  Verification verification(*reader, options.verify);
  if (proven) verification.skip(*proven);
  Diagnosis diagnosis{verification.run(bytes_done)};
  if (const std::optional<sim::Tick> tick = diagnosis.verdict.first_divergent_tick) {
    sim::Simulation& simulation = verification.simulation();
    if (!options.reference.empty()) {
      diagnosis.reference = within_memory(*tick, [&] {
        return ask_reference(options.reference, path, *reader, simulation.world(), *tick);
      });
    }
    diagnosis.keyframe =
        within_memory(*tick, [&] { return run_to_keyframe(path, *reader, simulation, *tick); });
  }
  return diagnosis;
}

}  // namespace

Diagnosis diagnose_replay(const std::filesystem::path& path, const DiagnosisOptions& options,
                          std::size_t threads, std::atomic<std::uint64_t>& bytes_done) {
  try {
    return verify_and_explain(path, options, threads, bytes_done);
  } catch (const std::bad_alloc&) {
    return {verdict_of(out_of_memory())};
  }
}

}  // namespace kirkwood::replays
