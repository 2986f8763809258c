#include "replays/slice.hpp"

#include "replays/playback.hpp"

namespace kirkwood::replays {

std::optional<RecordingFailure> write_slice(Reader& reader, const Index& index, sim::Tick from,
                                            sim::Tick to, const std::filesystem::path& output,
                                            std::optional<sim::SeatId> follow) {
  sim::Simulation simulation(reader.header().rules);
  const sim::World& world = simulation.world();
  Header model = reader.header();
  model.follow = follow.value_or(model.follow);
  OfflineRecording recording(world, output, model);
  const auto end_step = [&] {
    if (world.tick() > from) recording.after_step();
  };
  const auto before_step = [&](const sim::TickInput& input) {
    end_step();
    if (world.tick() >= from) recording.before_step(input);
  };

  const KeyframePlace* start = index.keyframe_for(from);
  KIRKWOOD_ASSERT(start != nullptr && from <= to);
  try {
    if (auto fault = play(reader, *start, to, simulation, before_step))
      return RecordingFailure{fault};
  } catch (const std::bad_alloc&) {
    return RecordingFailure{out_of_memory()};
  }
  end_step();
  return recording.finish();
}

}  // namespace kirkwood::replays
