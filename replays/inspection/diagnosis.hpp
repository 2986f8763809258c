#pragma once

// Verifying a replay, and explaining a divergence.

#include <atomic>

#include "replays/file/seal.hpp"
#include "replays/inspection/fields.hpp"
#include "replays/verifier.hpp"

namespace kirkwood::replays {

/// How this build's state (first) differs at one tick from the one that it should be (second).
struct Evidence {
  sim::Tick tick = 0;
  Differences differences;
  std::string problem;  ///< If not empty, why the states could not be compared.
};

struct Diagnosis {
  Verdict verdict;
  /// These two are only for a replay that diverged.
  std::optional<Evidence> keyframe;   ///< At the first keyframe from the divergent tick on.
  std::optional<Evidence> reference;  ///< At the divergent tick itself.
};

struct DiagnosisOptions {
  VerifyOptions verify;
  std::string reference;            ///< A good build's kirkwood-replay, or empty.
  std::optional<PublicKey> signer;  ///< For `diagnose_replays`: who must have signed each file.
};

/// The result is the same for any number of `threads`. Another thread may watch `bytes_done`
/// meanwhile.
Diagnosis diagnose_replay(const std::filesystem::path& path, const DiagnosisOptions& options,
                          std::size_t threads, std::atomic<std::uint64_t>& bytes_done);

}  // namespace kirkwood::replays
