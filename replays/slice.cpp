#include "replays/slice.hpp"

#include <algorithm>
#include <limits>

#include "replays/playback.hpp"
#include "replays/recorder.hpp"

namespace kirkwood::replays {

std::optional<SliceFailure> write_slice(Reader& reader, const Index& index, sim::Tick from,
                                        sim::Tick to, const std::filesystem::path& output) {
  sim::Simulation simulation(reader.header().rules);
  const sim::World& world = simulation.world();
  SliceFailure failure;
  std::vector<std::filesystem::path> made;
  const auto on_note = [&](const RecordingNote& note) {
    if (note.kind == RecordingNote::Kind::Opened) made.push_back(note.path);
    if (note.kind == RecordingNote::Kind::Failed) failure.writing = note.message;
  };
  Recorder recorder(world, {.file = output,
                            .room = reader.header().room,
                            .on_note = on_note,
                            .max_file_bytes = std::numeric_limits<std::uint64_t>::max(),
                            .privacy = reader.header().privacy});
  // After a failure the recorder is left alone, or it would start a linked file.
  const auto end_step = [&] {
    if (world.tick() <= from || !failure.writing.empty()) return;
    recorder.after_step(world);
    recorder.pump();
  };
  const auto before_step = [&](const sim::TickInput& input) {
    end_step();
    if (world.tick() >= from && failure.writing.empty()) recorder.before_step(world, input);
  };

  const auto start = std::find_if(index.keyframes.rbegin(), index.keyframes.rend(),
                                  [&](const KeyframePlace& place) { return place.tick <= from; });
  KIRKWOOD_ASSERT(start != index.keyframes.rend() && from <= to);
  try {
    failure.reading = play(reader, *start, to, simulation, before_step);
  } catch (const std::bad_alloc&) {
    failure.reading = out_of_memory();
  }
  if (!failure.reading) end_step();
  if (!failure.reading && failure.writing.empty()) {
    recorder.finish(world, Ending::Offline);
    recorder.pump();
    if (failure.writing.empty()) return std::nullopt;
  }
  std::error_code ignored;
  for (const std::filesystem::path& path : made) std::filesystem::remove(path, ignored);
  return failure;
}

}  // namespace kirkwood::replays
