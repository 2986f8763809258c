#pragma once

#include "replays/offline_recording.hpp"
#include "replays/reader.hpp"

namespace kirkwood::replays {

/// Writes ticks `from` to `to`, which must be in order and within the index, as a complete replay.
/// They are verified on the way. It overwrites nothing, and leaves no file after a failure.
/// A viewer opens it on the seat to `follow`, or else where it opens the original.
std::optional<RecordingFailure> write_slice(Reader& reader, const Index& index, sim::Tick from,
                                            sim::Tick to, const std::filesystem::path& output,
                                            std::optional<sim::SeatId> follow = {});

}  // namespace kirkwood::replays
