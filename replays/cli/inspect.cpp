// The subcommands that read replays.

#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "replays/cli/commands.hpp"
#include "replays/cli/report.hpp"
#include "sim/physics/kernels.hpp"

namespace kirkwood::replays {
namespace {

namespace fs = std::filesystem;

/// A file that is missing or forbidden says nothing about a replay, so it is a matter of usage.
std::optional<sim::Error> check_readable(const fs::path& path) {
  std::error_code error;
  if (::access(path.c_str(), R_OK) != 0) {
    error = {errno, std::generic_category()};
    return sim::Error{"cannot read " + path.string() + ": " + error.message()};
  }
  if (!fs::is_regular_file(path, error)) return sim::Error{path.string() + " is not a file"};
  return std::nullopt;
}

/// The file itself, or the `.kwr` files at any depth in a folder, in order of path.
sim::Result<std::vector<fs::path>> find_replays(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return std::vector{path};
  std::vector<fs::path> found;
  for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code unreadable;  // Such an entry is kept, to be reported by name.
    if (entry->path().extension() == ".kwr" && !entry->is_directory(unreadable)) {
      found.push_back(entry->path());
    }
  }
  if (error) return sim::Error{"cannot list " + path.string() + ": " + error.message()};
  if (found.empty()) return sim::Error{"no replay (*.kwr) found in " + path.string()};
  std::sort(found.begin(), found.end());
  return found;
}

std::string simd_choices() {
  std::string choices = "best";
  for (const sim::Kernels& kernels : sim::available_kernels()) {
    choices.append(", ").append(kernels.name);
  }
  return choices;
}

}  // namespace

int run_verify(const VerifyRequest& request) {
  const VerifyOptions options{.physics = {.kernels = sim::find_kernels(request.simd)},
                              .run_fatal_tick = request.run_fatal_tick};
  if (options.physics.kernels == nullptr) {
    return print_error(kExitUsage,
                       "--simd " + request.simd + " is not one of this CPU's: " + simd_choices());
  }

  int exit_code = 0;
  const auto keep_lowest = [&](int code) {
    if (code != 0 && (exit_code == 0 || code < exit_code)) exit_code = code;
  };
  std::vector<FileVerdict> files;
  for (const std::string& given : request.paths) {
    const sim::Result<std::vector<fs::path>> found = find_replays(given);
    if (!found) {
      keep_lowest(print_error(kExitUsage, found.error().message));
      continue;
    }
    for (const fs::path& path : *found) {
      if (const std::optional<sim::Error> error = check_readable(path)) {
        keep_lowest(print_error(kExitUsage, error->message));
        continue;
      }
      files.push_back({path, verify_replay(path, options)});
      keep_lowest(static_cast<int>(files.back().verdict.status));
      if (!request.json) print_verdict(files.back());
    }
  }
  if (request.json) print_verdicts_as_json(files);
  return exit_code;
}

int run_info(const InfoRequest& request) {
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

}  // namespace kirkwood::replays
