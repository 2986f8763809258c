#pragma once

// What kirkwood-replay prints of whole files: results on stdout, errors on stderr.

#include <span>

#include "replays/analysis/chains.hpp"
#include "replays/inspection/batch.hpp"
#include "replays/inspection/comparison.hpp"
#include "replays/inspection/junit.hpp"
#include "replays/summary.hpp"

namespace kirkwood::replays {

/// Returns `exit_code`.
int print_error(int exit_code, std::string_view message);
void print_warnings(std::span<const std::string> warnings);

/// Runs a subcommand. If its memory runs out, says so of `subject` and returns that exit code.
int run_within_memory(const std::string& subject, sim::FunctionRef<int()> command);

void print_recorded(const std::filesystem::path& path, sim::Tick ticks, std::uint64_t final_hash);
void print_lines(std::span<const std::string> lines);
void print_verdicts_as_json(std::span<const FileVerdict> files, std::span<const MissedPath> missed,
                            std::span<const MissedPath> skipped, std::span<const Chain> chains);
void print_summary(const Summary& summary, const Provenance& provenance);
void print_summary_as_json(const std::filesystem::path& path,
                           const sim::Result<Summary, Fault>& summary);
void print_cut(const std::filesystem::path& path, sim::Tick from, sim::Tick to);

void print_comparison_as_json(std::span<const std::string, 2> paths, const Comparison& comparison);
/// In place of a comparison, if a header cannot be read.
void print_unopened_as_json(std::span<const std::string, 2> paths,
                            std::span<const std::optional<Fault>, 2> faults);

/// Returns `exit_code`, or a failure if the results could not all be written.
int finish_output(int exit_code);

}  // namespace kirkwood::replays
