// The subcommand that runs scenarios.

#include <algorithm>

#include "replays/cli/commands.hpp"
#include "replays/cli/json.hpp"
#include "replays/cli/junit_file.hpp"
#include "replays/cli/report.hpp"
#include "replays/cli/search.hpp"
#include "replays/recorder.hpp"
#include "replays/scenario/trial.hpp"
#include "sim/os/clock.hpp"

namespace kirkwood::replays {
namespace {

namespace fs = std::filesystem;

struct ScenarioResult {
  TestCase test;  ///< Its lines are all that is printed of it.
  std::string name;
  std::uint64_t seeds = 0;
  std::vector<Finding> findings;
  sim::Warnings warnings;
  std::optional<fs::path> replay;
};

ScenarioResult refused(const fs::path& path, const std::string& cause) {
  print_error(0, cause);
  return {{path.string(), 0, TestCase::Result::Error, "invalid", cause, {cause}}};
}

std::string failure_text(const Finding& finding, std::uint64_t seeds) {
  const std::string start =
      "line " + std::to_string(finding.line) + ": expected " + finding.expected;
  if (seeds == 1) return start + ", but " + finding.happened;
  return start + " with " + std::to_string(finding.seeds_needed) + " of " + std::to_string(seeds) +
         " seeds, but it held with " + std::to_string(finding.seeds_held) + "; with seed " +
         std::to_string(finding.seed.value_or(0)) + ", " + finding.happened;
}

/// Earlier runs' replays stay.
fs::path free_name(const fs::path& folder, const fs::path& scenario, std::uint64_t seed) {
  const std::string stem = scenario.stem().string() + "-seed-" + std::to_string(seed);
  fs::path file = folder / (stem + ".kwr");
  std::error_code unknown;
  for (int run = 2; fs::exists(fs::symlink_status(file, unknown)); ++run)
    file = folder / (stem + "-run-" + std::to_string(run) + ".kwr");
  return file;
}

ScenarioResult run_scenario(const fs::path& path, const TestRequest& request) {
  const auto started = os::steady_now();
  const sim::Result<Scenario> scenario = read_scenario(path);
  if (!scenario) return refused(path, scenario.error().message);
  print_warnings(scenario->warnings);
  sim::Result<std::vector<Finding>> findings = try_scenario(*scenario);
  if (!findings) return refused(path, path.string() + ": " + findings.error().message);
  ScenarioResult result{
      {path.string(), std::chrono::duration<double>(os::steady_now() - started).count()},
      scenario->name,
      scenario->seeds,
      std::move(*findings),
      scenario->warnings};
  TestCase& test = result.test;
  std::uint64_t seed = scenario->rules.seed;
  if (const auto first = std::ranges::find_if_not(result.findings, &Finding::passed);
      first != result.findings.end()) {
    test.result = TestCase::Result::Failure;
    test.type = "failed";
    test.message = failure_text(*first, result.seeds);
    seed = first->seed.value_or(seed);
  }
  test.lines.push_back(path.string() + (test.type.empty() ? ": passed: " : ": FAILED: ") +
                       result.name);
  for (const Finding& finding : result.findings) {
    if (!finding.passed()) test.lines.push_back("  " + failure_text(finding, result.seeds));
  }
  if (!request.save_folder) return result;
  const fs::path file = free_name(*request.save_folder, path, seed);
  if (const std::optional<sim::Error> error = record_scenario(*scenario, seed, file)) {
    print_error(0, error->message);
  } else {
    result.replay = file;
    test.lines.push_back("  to watch it: " + file.string());
  }
  return result;
}

Json json_of(const ScenarioResult& result) {
  const TestCase& test = result.test;
  Json json = {{"path", test.name}, {"status", test.type.empty() ? "passed" : test.type}};
  if (!test.message.empty()) json["message"] = test.message;
  if (result.findings.empty()) return json;
  json.update(Json{{"name", result.name}, {"seeds", result.seeds}});
  if (!result.warnings.empty()) json["warnings"] = result.warnings;
  if (result.replay) json["replay"] = result.replay->string();
  for (const Finding& finding : result.findings) {
    Json entry = {{"line", finding.line},
                  {"expected", finding.expected},
                  {"passed", finding.passed()},
                  {"seeds_needed", finding.seeds_needed},
                  {"seeds_held", finding.seeds_held}};
    if (finding.seed)
      entry.update(Json{{"seed", std::to_string(*finding.seed)}, {"happened", finding.happened}});
    json["expectations"].push_back(std::move(entry));
  }
  return json;
}

/// Levels may lie among scenarios. A file that is named outright is never passed over.
Search find_scenarios(const TestRequest& request) {
  Search found(request.paths, Search::Kind::Scenarios);
  std::erase_if(found.files, [&](const fs::path& path) {
    if (std::ranges::count(request.paths, path.string()) > 0 || !is_other_toml(path)) return false;
    found.skipped.push_back({path, "skipped " + path.string() +
                                       ": it has no ticks, seats or expect, so it is no scenario"});
    return true;
  });
  if (found.files.empty() && found.missed.empty())
    found.missed.push_back({request.paths[0], "found no scenario"});
  return found;
}

int test(const TestRequest& request) {
  const Search found = find_scenarios(request);
  JunitFile junit;
  if (const int code = junit.open(request.junit, found.files); code != 0) return code;
  if (const auto error =
          request.save_folder ? prepare_record_folder(*request.save_folder) : std::nullopt)
    return print_error(kExitUsage, error->message);
  int exit_code = found.print_troubles();
  std::vector<TestCase> cases;
  Json scenarios = Json::array();
  for (const fs::path& path : found.files) {
    const ScenarioResult result = run_scenario(path, request);
    const bool is_invalid = result.test.result == TestCase::Result::Error;
    if (result.test.result == TestCase::Result::Failure) exit_code = kExitFailure;
    if (is_invalid || (request.save_folder && !result.replay))
      exit_code = lowest_failure(exit_code, kExitUsage);
    if (!request.json && !is_invalid) print_lines(result.test.lines);
    scenarios.push_back(json_of(result));
    cases.push_back(result.test);
  }
  const auto count = [&](TestCase::Result result) {
    return std::to_string(std::ranges::count(cases, result, &TestCase::result));
  };
  if (request.json) {
    print({{"scenarios", scenarios},
           {"missed", json_of_paths(found.missed)},
           {"skipped", json_of_paths(found.skipped)}});
  } else {
    print_lines(std::array{"Summary: " + count(TestCase::Result::Passed) + " passed, " +
                           count(TestCase::Result::Failure) + " failed, " +
                           count(TestCase::Result::Error) + " invalid."});
  }
  for (const MissedPath& missed : found.missed) cases.push_back(test_case_of(missed));
  return lowest_failure(exit_code, junit.write("scenarios", cases));
}

}  // namespace

int run_test(const TestRequest& request) {
  return run_within_memory("test", [&] { return test(request); });
}

}  // namespace kirkwood::replays
