#pragma once

#include <span>

#include "replays/inspection/diagnosis.hpp"
#include "replays/provenance/provenance.hpp"
#include "sim/base/function_ref.hpp"

namespace kirkwood::replays {

struct FileVerdict {
  std::filesystem::path path;
  Diagnosis diagnosis;
  double seconds = 0;
  Provenance provenance;
};

struct BatchProgress {
  std::span<const FileVerdict> finished;  ///< The files before the first that is still running.
  double fraction = 0;                    ///< Of all files' bytes.
};

/// Diagnoses up to `jobs` files at once, and returns them in the order given. `on_progress` is
/// called on the caller's thread: ten times a second, and as files finish, the last included.
/// It makes do with the threads that it can start, or with the caller's alone.
std::vector<FileVerdict> diagnose_replays(std::span<const std::filesystem::path> paths,
                                          const DiagnosisOptions& options, std::size_t jobs,
                                          sim::FunctionRef<void(const BatchProgress&)> on_progress);

}  // namespace kirkwood::replays
