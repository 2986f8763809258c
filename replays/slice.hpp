#pragma once

#include "replays/reader.hpp"

namespace kirkwood::replays {

/// Why no slice was made: one of the two is set.
struct SliceFailure {
  std::optional<Fault> reading;
  std::string writing;
};

/// Writes ticks `from` to `to`, which must be in order and within the index, as a complete replay.
/// They are verified on the way. It overwrites nothing, and leaves no file after a failure.
std::optional<SliceFailure> write_slice(Reader& reader, const Index& index, sim::Tick from,
                                        sim::Tick to, const std::filesystem::path& output);

}  // namespace kirkwood::replays
