#pragma once

// The replay fuzzer's input is a byte that picks its form, and then the bytes of that form.

#include <cstdint>
#include <span>
#include <vector>

#include "replays/file/fault.hpp"

namespace kirkwood::tests {

enum class ReplayForm : std::uint8_t {
  File,      ///< A replay as it is on disk.
  Unpacked,  ///< Payloads, which are then compressed and given valid checksums.
  Versus,    ///< A state for the loader, under fixed rules of this mode.
  Campaign,
};

/// How far an input got, to check that the seeds reach what they are meant to.
struct ReplayReach {
  replays::VerifyStatus status = replays::VerifyStatus::Damaged;  ///< Ok for a state that loads.
  std::size_t steps = 0;  ///< Taken from loaded states, whatever their hashes.
};

/// Verifies, summarises and plays a replay, or loads and steps a state. Aborts if that breaks a
/// promise.
ReplayReach play_to_replay(std::span<const std::uint8_t> input);

/// Short, sound matches in each form.
std::vector<std::vector<std::uint8_t>> record_replay_seeds();

}  // namespace kirkwood::tests
