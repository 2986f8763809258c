#include "replays/playback.hpp"

#include "sim/state/encoding.hpp"

namespace kirkwood::replays {

std::optional<Fault> load_keyframe(const Reader& reader, sim::World& world) {
  if (std::optional<sim::Error> error = sim::load_state(world, reader.keyframe().state)) {
    return damage_at(reader.chunk_offset(), "a keyframe is invalid: " + error->message);
  }
  if (world.tick() != reader.keyframe().tick) {
    return damage_at(reader.chunk_offset(), "a keyframe holds the state of another tick");
  }
  return std::nullopt;
}

std::optional<Fault> replay_step(const TickBatch& batch, std::size_t step,
                                 sim::Simulation& simulation) {
  simulation.step(batch.input(step));
  const std::uint64_t hash = sim::hash_state(simulation.world());
  if (hash == batch.hashes[step]) return std::nullopt;
  return divergence_at(batch.first_tick + step, "the state hash is " + hash_text(hash) + " where " +
                                                    hash_text(batch.hashes[step]) +
                                                    " was recorded");
}

std::optional<Fault> play(Reader& reader, const KeyframePlace& from, sim::Tick tick,
                          sim::Simulation& simulation,
                          sim::FunctionRef<void(const sim::TickInput&)> before_step) {
  reader.seek(from);
  if (const auto first = reader.next(); !first) return first.error();
  sim::World& world = simulation.world();
  if (std::optional<Fault> fault = load_keyframe(reader, world)) return fault;

  while (world.tick() < tick) {
    const auto item = reader.next();
    if (!item) return item.error();
    if (*item == Reader::Item::End) {
      return damage_at(reader.chunk_offset(), "the replay has no tick " + std::to_string(tick));
    }
    if (*item != Reader::Item::Ticks) continue;
    const TickBatch& batch = reader.ticks();
    for (std::size_t step = 0; step < batch.hashes.size() && world.tick() < tick; ++step) {
      before_step(batch.input(step));
      if (std::optional<Fault> fault = replay_step(batch, step, simulation)) return fault;
    }
  }
  return std::nullopt;
}

std::optional<Fault> seek(Reader& reader, const Index& index, sim::Tick tick,
                          sim::Simulation& simulation) {
  const KeyframePlace* start = index.keyframe_for(tick);
  if (start == nullptr || tick > index.last_tick) {
    return Fault{.message = "the replay has no tick " + std::to_string(tick)};
  }
  return play(reader, *start, tick, simulation, [](const sim::TickInput&) {});
}

}  // namespace kirkwood::replays
