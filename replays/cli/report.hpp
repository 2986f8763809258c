#pragma once

// All that kirkwood-replay prints: results on stdout, errors on stderr.

#include <span>

#include "replays/summary.hpp"
#include "replays/verifier.hpp"

namespace kirkwood::replays {

struct FileVerdict {
  std::filesystem::path path;
  Verdict verdict;
};

/// Returns `exit_code`.
int print_error(int exit_code, std::string_view message);

void print_recorded(const std::filesystem::path& path, sim::Tick ticks, std::uint64_t final_hash);
void print_verdict(const FileVerdict& file);
void print_verdicts_as_json(std::span<const FileVerdict> files);
void print_summary(const Summary& summary);
void print_summary_as_json(const std::filesystem::path& path,
                           const sim::Result<Summary, Fault>& summary);

}  // namespace kirkwood::replays
