
#include <cerrno>
#include <fstream>
#include <iostream>
#include <thread>

#include "replays/cli/commands.hpp"
#include "replays/cli/paths.hpp"
#include "replays/cli/report.hpp"
#include "replays/cli/search.hpp"
#include "replays/inspection/junit.hpp"
#include "replays/inspection/reference.hpp"
#include "sim/os/process.hpp"
#include "sim/physics/kernels.hpp"

namespace kirkwood::replays {
namespace {

namespace fs = std::filesystem;

std::string simd_choices() {
  std::string choices = "best";
  for (const sim::Kernels& kernels : sim::available_kernels()) {
    choices.append(", ").append(kernels.name);
  }
  return choices;
}

/// Prints verdicts as they come, above a line of progress if stderr is a terminal.
std::vector<FileVerdict> verify_aloud(const std::vector<fs::path>& paths,
                                      const DiagnosisOptions& options,
                                      const VerifyRequest& request) {
  const bool on_terminal = os::stderr_is_terminal();
  const std::size_t jobs = request.jobs > 0 ? request.jobs : std::thread::hardware_concurrency();
  std::size_t printed = 0;
  return diagnose_replays(paths, options, jobs, [&](const BatchProgress& progress) {
    if (on_terminal) std::cerr << "\r\x1b[K";
    for (; printed < progress.finished.size(); ++printed) {
      if (!request.json) print_verdict(progress.finished[printed]);
    }
    if (on_terminal && printed < paths.size()) {
      std::cerr << "Verifying: " << static_cast<int>(100 * progress.fraction) << "%, " << printed
                << " of " << paths.size() << " files";
    }
  });
}

int print_write_error(const std::string& path) {
  const std::string cause = std::generic_category().message(errno);
  return print_error(kExitUsage, "cannot write " + path + ": " + cause);
}

int verify(const VerifyRequest& request) {
  const DiagnosisOptions options{.verify = {.physics = {.kernels = sim::find_kernels(request.simd)},
                                            .run_fatal_tick = request.run_fatal_tick},
                                 .reference = request.reference.value_or("")};
  if (options.verify.physics.kernels == nullptr) {
    return print_error(kExitUsage,
                       "--simd " + request.simd + " is not one of this CPU's: " + simd_choices());
  }
  if (const auto error = request.reference ? check_reference(options.reference) : std::nullopt) {
    return print_error(kExitUsage, error->message);
  }
  Search found;
  for (const std::string& path : request.paths) found.add(path);
  // Opened first, so that a bad path costs no wait and a crash leaves no earlier run's report.
  std::ofstream junit;
  if (request.junit) {
    if (const std::optional<sim::Error> error = check_not_replay(*request.junit, found.replays)) {
      return print_error(kExitUsage, error->message);
    }
    junit.open(*request.junit);
    if (!junit) return print_write_error(*request.junit);
  }

  for (const MissedPath& skipped : found.skipped) print_error(0, skipped.message);
  int exit_code = 0;
  for (const MissedPath& missed : found.missed) exit_code = print_error(kExitUsage, missed.message);
  const std::vector<FileVerdict> files = verify_aloud(found.replays, options, request);
  for (const FileVerdict& file : files) {
    exit_code = lowest_failure(exit_code, static_cast<int>(file.diagnosis.verdict.status));
  }
  if (request.json) print_verdicts_as_json(files, found.missed, found.skipped);
  if (request.junit && !(junit << junit_report(files, found.missed) << std::flush)) {
    exit_code = lowest_failure(exit_code, print_write_error(*request.junit));
  }
  return exit_code;
}

}  // namespace

int run_verify(const VerifyRequest& request) {
  return run_within_memory("verify", [&] { return verify(request); });
}

}  // namespace kirkwood::replays
