#pragma once

// One cheap look at a replay: enough to place it among the parts of its match. It reads the header
// without its rules, the index, and the chunk headers that lead to the last tick. A folder of
// thousands of replays can be sorted into matches this way in a fraction of a second.

#include <filesystem>

#include "replays/file/contents.hpp"
#include "replays/file/fault.hpp"

namespace kirkwood::replays {

struct Outline {
  Label label;
  sim::Tick first_tick = 0;
  /// The checksum of its first chunk of ticks, or 0. Copies share it, however early they were made.
  std::uint64_t opening = 0;
  /// Whether it holds any state. Without one, it says nothing about its match.
  bool has_state = false;
  std::optional<Ending> ending;  ///< Absent unless the file is complete.
  /// Its last tick and hash, as the next part would name them. Not looked for in a file that is
  /// finished, was recorded offline or is still being written.
  std::optional<PreviousPart> end;
};

/// A file under newer rules has an outline too; one of a newer format has none.
sim::Result<Outline, Fault> read_outline(const std::filesystem::path& path);

}  // namespace kirkwood::replays
