// The subcommands that look into one replay, or two.

#include "replays/cli/commands.hpp"
#include "replays/cli/paths.hpp"
#include "replays/cli/report.hpp"
#include "replays/playback.hpp"
#include "replays/slice.hpp"

namespace kirkwood::replays {
namespace {

int print_fault(const std::string& path, const Fault& fault) {
  return print_error(static_cast<int>(fault.status), path + ": " + fault.message);
}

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

/// The error, already printed, is an exit code.
sim::Result<Reader, int> open_replay(const std::string& path) {
  if (const std::optional<sim::Error> error = check_readable(path)) {
    return print_error(kExitUsage, error->message);
  }
  sim::Result<Reader, Fault> reader = Reader::open(path);
  if (!reader) return print_fault(path, reader.error());
  return std::move(*reader);
}

/// An index that holds ticks `from` to `to`. The error, already printed, is an exit code.
sim::Result<Index, int> index_holding(Reader& reader, const std::string& path, sim::Tick from,
                                      sim::Tick to) {
  Index index = reader.index();
  const bool empty = index.keyframes.empty();
  if (!empty && from >= index.keyframes.front().tick && to <= index.last_tick) return index;
  // The ticks may have been there, beyond some damage.
  auto item = reader.next();
  while (item && *item != Reader::Item::End) item = reader.next();
  if (empty || (!item && item.error().status != VerifyStatus::Incomplete)) {
    return print_fault(path, item.error());
  }
  return print_error(kExitUsage, path + " holds only ticks " +
                                     std::to_string(index.keyframes.front().tick) + " to " +
                                     std::to_string(index.last_tick));
}

int info(const InfoRequest& request) {
  if (const std::optional<sim::Error> error = check_readable(request.path)) {
    return print_error(kExitUsage, error->message);
  }
  const sim::Result<Summary, Fault> summary = summarize_replay(request.path);
  if (request.json) print_summary_as_json(request.path, summary);
  if (!summary) {
    return print_error(static_cast<int>(summary.error().status),
                       request.path + ": " + summary.error().message);
  }
  if (!request.json) print_summary(*summary);
  const std::optional<Fault>& fault = summary->fault;
  return fault && fault->status != VerifyStatus::Incomplete ? static_cast<int>(fault->status) : 0;
}

int dump(const DumpRequest& request) {
  sim::Result<Reader, int> reader = open_replay(request.path);
  if (!reader) return reader.error();
  const auto index = index_holding(*reader, request.path, request.tick, request.tick);
  if (!index) return index.error();
  sim::Simulation simulation(reader->header().rules);
  if (const std::optional<Fault> fault = seek(*reader, *index, request.tick, simulation)) {
    return print_fault(request.path, *fault);
  }
  if (request.raw) {
    print_encoded_state(simulation.world());
  } else {
    print_state_as_json(simulation.world());
  }
  return 0;
}

int diff(const DiffRequest& request) {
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
  const Comparison comparison = compare_replays(*first, *second);
  if (request.json) {
    print_comparison_as_json(request.paths, comparison);
  } else {
    print_comparison(comparison);
  }
  const int fault_code =
      print_faults(request.paths, std::array{comparison.files[0].fault, comparison.files[1].fault});
  if (comparison.parting || comparison.rules.count > 0) return kExitFailure;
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
    const std::optional<Fault>& fault = failure->reading;
    return fault ? print_fault(request.path, *fault) : print_error(kExitUsage, failure->writing);
  }
  print_cut(request.output, request.from, request.to);
  return 0;
}

}  // namespace

int run_info(const InfoRequest& request) {
  return run_within_memory(request.path, [&] { return info(request); });
}

int run_dump(const DumpRequest& request) {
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
