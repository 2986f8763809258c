// The subcommands that look into one replay, or two.

#include "replays/analysis/rerun.hpp"
#include "replays/cli/commands.hpp"
#include "replays/cli/opening.hpp"
#include "replays/cli/paths.hpp"
#include "replays/cli/report.hpp"
#include "replays/cli/state_dump.hpp"
#include "replays/inspection/reference.hpp"
#include "replays/inspection/wording.hpp"
#include "replays/playback.hpp"
#include "replays/slice.hpp"

namespace kirkwood::replays {
namespace {

/// Returns the lowest of their exit codes, or 0 without a fault.
int print_faults(std::span<const std::string, 2> paths,
                 const std::array<std::optional<Fault>, 2>& faults) {
  int code = 0;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (const std::optional<Fault>& fault = faults[i])
      code = lowest_failure(code, print_fault(paths[i], *fault));
  }
  return code;
}

int info(const InfoRequest& request) {
  if (const std::optional<sim::Error> error = check_readable(request.path)) {
    return print_error(kExitUsage, error->message);
  }
  const sim::Result<Summary, Fault> summary = summarize_replay(request.path);
  if (request.json) print_summary_as_json(request.path, summary);
  if (!summary) return print_fault(request.path, summary.error());
  if (!request.json) print_summary(*summary, read_provenance(request.path));
  const std::optional<Fault>& fault = summary->fault;
  return fault && fault->status != VerifyStatus::Incomplete ? static_cast<int>(fault->status) : 0;
}

int dump(const DumpRequest& request) {
  sim::Result<Reader, int> reader = open_replay(request.path);
  if (!reader) return reader.error();
  const sim::Tick tick = request.tick.value_or(0);
  const auto index = index_holding(*reader, request.path, tick, tick);
  if (!index) return index.error();
  const auto print = request.raw ? print_encoded_state : print_state_as_json;
  if (request.diverged) {
    Rerun rerun(*reader, {tick, tick, false});
    if (!rerun.next()) return print_fault(request.path, rerun.fault().value_or(Fault()));
    print(rerun.world());
    return 0;
  }
  sim::Simulation simulation(reader->header().rules);
  if (std::optional<Fault> fault = seek(*reader, *index, tick, simulation)) {
    if (fault->status == VerifyStatus::Diverged)
      fault->message += "; --diverged gives this build's state";
    return print_fault(request.path, *fault);
  }
  print(simulation.world());
  return 0;
}

int diff(const DiffRequest& request) {
  if (const auto error =
          request.reference.empty() ? std::nullopt : check_reference(request.reference))
    return print_error(kExitUsage, error->message);
  for (const std::string& path : request.paths) {
    if (const auto error = check_readable(path)) return print_error(kExitUsage, error->message);
  }
  sim::Result<Reader, Fault> first = Reader::open(request.paths[0]);
  sim::Result<Reader, Fault> second = Reader::open(request.paths[1]);
  if (!first || !second) {
    std::array<std::optional<Fault>, 2> faults;
    if (!first) faults[0] = first.error();
    if (!second) faults[1] = second.error();
    if (request.json) print_unopened_as_json(request.paths, faults);
    return print_faults(request.paths, faults);
  }
  const Comparison comparison =
      compare_replays(*first, *second, {request.reference, request.paths});
  if (request.json) {
    print_comparison_as_json(request.paths, comparison);
  } else {
    print_lines(describe(comparison));
  }
  const int fault_code =
      print_faults(request.paths, std::array{comparison.files[0].fault, comparison.files[1].fault});
  if (comparison.mismatch || comparison.rules.count > 0) return kExitFailure;
  return fault_code == 0 && !comparison.overlap ? kExitFailure : fault_code;
}

int cut(const CutRequest& request) {
  if (request.output.empty()) return print_error(kExitUsage, "--output needs a file name");
  if (request.from > request.to) return print_error(kExitUsage, "--from is after --to");
  sim::Result<Reader, int> reader = open_replay(request.path);
  if (!reader) return reader.error();
  const auto index = index_holding(*reader, request.path, request.from, request.to);
  if (!index) return index.error();
  if (const auto failure = write_slice(*reader, *index, request.from, request.to, request.output)) {
    return print_failure(request.path, *failure);
  }
  print_cut(request.output, request.from, request.to);
  return 0;
}

}  // namespace

int run_info(const InfoRequest& request) {
  return run_within_memory(request.path, [&] { return info(request); });
}

int run_dump(const DumpRequest& request) {
  if (request.is_series()) return run_series(request);
  return run_within_memory(request.path, [&] { return dump(request); });
}

int run_diff(const DiffRequest& request) {
  return run_within_memory(request.paths[0] + " and " + request.paths[1],
                           [&] { return diff(request); });
}

int run_cut(const CutRequest& request) {
  return run_within_memory(request.path, [&] { return cut(request); });
}

}  // namespace kirkwood::replays
