#pragma once

#include "client/export/stepped_replay.hpp"
#include "client/sound/match_sounds.hpp"
#include "sim/os/file.hpp"

namespace kirkwood::client {

/// Writes what the followed ship hears to a file, as raw 16-bit stereo. It needs no sound device.
class Soundtrack {
 public:
  explicit Soundtrack(os::File file) : file_(std::move(file)) {}

  /// For every tick in turn. One that is not `kept` only starts sounds that may last into others.
  std::error_code hear(const SteppedReplay& replay, bool is_kept);

 private:
  os::File file_;
  MatchSounds match_sounds_;
  Mixer mixer_;
};

}  // namespace kirkwood::client
