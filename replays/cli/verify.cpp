#include <iostream>
#include <thread>

#include "replays/cli/commands.hpp"
#include "replays/cli/junit_file.hpp"
#include "replays/cli/report.hpp"
#include "replays/cli/search.hpp"
#include "replays/inspection/reference.hpp"
#include "replays/inspection/wording.hpp"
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
std::vector<FileVerdict> verify_with_progress(const std::vector<fs::path>& paths,
                                              const DiagnosisOptions& options,
                                              const VerifyRequest& request) {
  const bool on_terminal = os::stderr_is_terminal();
  const std::size_t jobs = request.jobs > 0 ? request.jobs : std::thread::hardware_concurrency();
  std::size_t printed = 0;
  return diagnose_replays(paths, options, jobs, [&](const BatchProgress& progress) {
    if (on_terminal) std::cerr << "\r\x1b[K";
    for (; printed < progress.finished.size(); ++printed) {
      if (!request.json) print_lines(describe(progress.finished[printed]));
    }
    if (on_terminal && printed < paths.size()) {
      std::cerr << "Verifying: " << static_cast<int>(100 * progress.fraction) << "%, " << printed
                << " of " << paths.size() << " files";
    }
  });
}

/// Those of several files, or with something missing. A file that cannot be read has its own
/// verdict.
std::vector<Chain> linked_chains(std::span<const fs::path> paths) {
  std::vector<Part> parts;
  for (const fs::path& path : paths) {
    if (sim::Result<Part, Fault> part = read_part(path); part && part->outline.has_state)
      parts.push_back(std::move(*part));
  }
  std::vector<Chain> chains = find_chains(std::move(parts));
  std::erase_if(chains,
                [](const Chain& chain) { return chain.parts.size() == 1 && chain.is_whole(); });
  return chains;
}

int verify(const VerifyRequest& request) {
  const DiagnosisOptions options{.verify = {.physics = {.kernels = sim::find_kernels(request.simd)},
                                            .run_fatal_tick = request.run_fatal_tick},
                                 .reference = request.reference.value_or(""),
                                 .signer = request.signer};
  if (options.verify.physics.kernels == nullptr) {
    return print_error(kExitUsage,
                       "--simd " + request.simd + " is not one of this CPU's: " + simd_choices());
  }
  if (const auto error = request.reference ? check_reference(options.reference) : std::nullopt) {
    return print_error(kExitUsage, error->message);
  }
  const Search found(request.paths);
  JunitFile junit;
  if (const int code = junit.open(request.junit, found.files); code != 0) return code;

  int exit_code = found.print_troubles();
  const std::vector<FileVerdict> files = verify_with_progress(found.files, options, request);
  std::vector<TestCase> cases;
  for (const FileVerdict& file : files) {
    exit_code = lowest_failure(exit_code, static_cast<int>(file.diagnosis.verdict.status));
    cases.push_back(test_case_of(file));
  }
  for (const MissedPath& missed : found.missed) cases.push_back(test_case_of(missed));
  const std::vector<Chain> chains = linked_chains(found.files);
  std::size_t broken = 0;
  for (const Chain& chain : chains) {
    if (chain.is_whole()) continue;
    ++broken;
    const std::vector<std::string> flaws = describe_flaws(chain);
    if (!request.json) print_lines(flaws);
    if (!request.whole_matches) continue;
    exit_code = lowest_failure(exit_code, static_cast<int>(VerifyStatus::Incomplete));
    cases.push_back({"the match of " + chain.parts[0].path.string(), 0, TestCase::Result::Error,
                     "incomplete", flaws[0], flaws});
  }
  if (request.json) {
    print_verdicts_as_json(files, found.missed, found.skipped, chains);
  } else if (files.size() > 1 ||
             (!files.empty() && files[0].diagnosis.verdict.first_divergent_tick)) {
    print_lines(summarize(files, broken));
  }
  return lowest_failure(exit_code, junit.write("replays", cases));
}

}  // namespace

int run_verify(const VerifyRequest& request) {
  return run_within_memory("verify", [&] { return verify(request); });
}

}  // namespace kirkwood::replays
