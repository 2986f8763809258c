#pragma once

// One replay of a stretch that may lie in several parts. It copies the recorded chunks, and
// simulates only to find a first or last state that has no keyframe.

#include <limits>

#include "replays/provenance/signature.hpp"

namespace kirkwood::replays {

/// It is put together in memory.
constexpr std::size_t kMaxExcerptBytes = std::size_t{128} << 20;

struct Excerpt {
  static constexpr sim::Tick kToTheEnd = std::numeric_limits<sim::Tick>::max();

  std::vector<std::filesystem::path> files;  ///< Parts that follow one another.
  std::optional<KeyframePlace> start;        ///< In the first, at or before `from`.
  sim::Tick from = 0;
  sim::Tick to = kToTheEnd;
};

/// A complete replay. It is signed, with the original times, only if `key` signed all that it is
/// made from. The same files always give the same bytes.
sim::Result<std::string> assemble(const Excerpt& excerpt, const SigningKey& key);

}  // namespace kirkwood::replays
