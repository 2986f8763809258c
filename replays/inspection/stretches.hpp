#pragma once

// Each keyframe holds a whole state, so the stretches between them can be verified at once.

#include "replays/verification.hpp"

namespace kirkwood::replays {

/// How far the file verifies from its start, if anywhere. It gives no verdict: an ordinary pass
/// takes over from there, and so finds what it would have found alone.
std::optional<Stretch> verify_in_stretches(const std::filesystem::path& path,
                                           const VerifyOptions& options, std::size_t threads,
                                           std::atomic<std::uint64_t>& bytes_done);

}  // namespace kirkwood::replays
