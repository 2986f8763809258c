#include "replays/analysis/rewriting.hpp"

#include "replays/playback.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::replays {
namespace {

Scoreboard scoreboard_in(const sim::World& world) {
  Scoreboard scoreboard{world.tick()};
  for (const sim::Slot seat : world.ships.live())
    scoreboard.players.push_back(player_in(world, seat));
  return scoreboard;
}

sim::Result<Scoreboard, Fault> recorded_scoreboard(Reader& reader) {
  const Index index = reader.index();
  if (!index.keyframes.empty()) reader.seek(index.keyframes.back());
  if (const auto item = reader.next(); !item) return item.error();
  sim::World world(reader.header().rules);
  if (const std::optional<Fault> fault = load_keyframe(reader, world)) return *fault;
  reader.seek(index.keyframes.front());
  return scoreboard_in(world);
}

std::optional<Fault> append_part(Reader& reader, sim::Simulation& simulation,
                                 OfflineRecording& recording) {
  while (true) {
    const auto item = reader.next();
    // The next part takes over where a crash cut this one off.
    if (!item)
      return item.error().status == VerifyStatus::Incomplete ? std::nullopt
                                                             : std::optional(item.error());
    if (*item == Reader::Item::End) return std::nullopt;
    if (*item == Reader::Item::Keyframe) {
      if (checksum(reader.keyframe().state) == sim::hash_state(simulation.world())) continue;
      return divergence_at(reader.keyframe().tick, "the state differs from the keyframe");
    }
    const TickBatch& batch = reader.ticks();
    for (std::size_t step = 0; step < batch.hashes.size(); ++step) {
      recording.before_step(batch.input(step));
      if (std::optional<Fault> fault = replay_step(batch, step, simulation)) return fault;
      recording.after_step();
    }
  }
}

RecordingFailure blame(const Part& part, Fault fault) {
  fault.message = part.path.string() + ": " + fault.message;
  return {fault};
}

}  // namespace

std::optional<RecordingFailure> join_parts(std::span<const Part> parts,
                                           const std::filesystem::path& output) {
  sim::Result<Reader, Fault> first = Reader::open(parts[0].path);
  if (!first) return blame(parts[0], first.error());
  if (const auto item = first->next(); !item) return blame(parts[0], item.error());
  const Header& header = first->header();
  sim::Simulation simulation(header.rules);
  if (const std::optional<Fault> fault = load_keyframe(*first, simulation.world()))
    return blame(parts[0], *fault);
  // A match is as private as its most private part.
  Header model = header;
  for (const Part& part : parts) model.privacy = model.privacy.with(part.outline.label.privacy);
  OfflineRecording recording(simulation.world(), output, model);
  for (const Part& part : parts) {
    sim::Result<Reader, Fault> reader = Reader::open(part.path);
    if (!reader) return blame(part, reader.error());
    if (reader->header().rules != header.rules)
      return blame(part, {.message = "its rules are not those of the first part"});
    if (const std::optional<Fault> fault = append_part(*reader, simulation, recording))
      return blame(part, *fault);
  }
  return recording.finish();
}

sim::Result<Rerecording, RecordingFailure> rerecord(Reader& reader, const sim::Rules& rules,
                                                    const std::filesystem::path& output) {
  sim::Result<Scoreboard, Fault> before = recorded_scoreboard(reader);
  if (!before) return RecordingFailure{before.error()};
  Rerecording result{.before = std::move(*before)};
  Rerun rerun(reader, {.checked = false}, rules);
  const sim::World& world = rerun.world();
  RoundCounter rounds(rerun, [&](const Round& round) {
    if (result.rounds.size() < kMaxComparedRounds) result.rounds.push_back(round);
  });
  OfflineRecording recording(world, output, reader.header());
  while (rerun.next()) {
    if (rerun.input()) recording.after_step();
    rounds.note_state();
    if (world.tick() == result.before.tick) result.after = scoreboard_in(world);
    if (const sim::TickInput* input = rerun.peek()) recording.before_step(*input);
  }
  result.cut_short = rerun.fault();
  if (result.cut_short && result.cut_short->status != VerifyStatus::Incomplete)
    return RecordingFailure{result.cut_short};
  if (const std::optional<RecordingFailure> failure = recording.finish()) return *failure;
  result.final_hash = sim::hash_state(world);
  result.last_tick = world.tick();
  if (rules.version == reader.header().rules.version) {
    result.first_divergent_tick = rerun.first_divergent_tick();
    result.is_same_match = !result.first_divergent_tick;
  }
  return result;
}

}  // namespace kirkwood::replays
