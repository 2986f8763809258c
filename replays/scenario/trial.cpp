#include "replays/scenario/trial.hpp"

#include <algorithm>
#include <cmath>

#include "replays/offline_recording.hpp"
#include "replays/scenario/checks.hpp"
#include "replays/scenario/scenario_match.hpp"

namespace kirkwood::replays {
namespace {

std::optional<sim::Error> try_seed(const Scenario& scenario, std::uint64_t seed,
                                   std::vector<Finding>& findings) {
  std::vector<std::unique_ptr<Check>> checks(findings.size());
  std::ranges::transform(scenario.expectations, checks.begin(), check_for);
  ScenarioMatch match(scenario, seed);
  if (std::optional<sim::Error> error = match.start()) return error;
  while (true) {
    const sim::Tick tick = match.simulation().world().tick();
    for (const auto& check : checks) check->watch(match.simulation());
    if (tick == scenario.ticks ||
        std::ranges::all_of(checks, [&](const auto& check) { return check->is_settled(tick); }))
      break;
    const sim::Result<sim::TickInput> input = match.next_input();
    if (!input) return input.error();
    match.step(*input);
  }
  for (std::size_t i = 0; i < checks.size(); ++i) {
    const std::optional<std::string> failure = checks[i]->failure();
    findings[i].seeds_held += failure ? 0 : 1;
    if (!failure || findings[i].seed) continue;
    findings[i].seed = seed;
    findings[i].happened = *failure;
  }
  return std::nullopt;
}

}  // namespace

sim::Result<std::vector<Finding>> try_scenario(const Scenario& scenario) {
  std::vector<Finding> findings;
  for (const Expectation& expectation : scenario.expectations) {
    // Less a little, since 0.07 * 100 comes out above 7.
    const double needed = std::ceil(expectation.share * static_cast<double>(scenario.seeds) - 1e-9);
    findings.push_back(
        {expectation.line, describe(expectation), static_cast<std::uint64_t>(needed)});
  }
  for (std::uint64_t i = 0; i < scenario.seeds; ++i) {
    if (std::optional<sim::Error> error = try_seed(scenario, scenario.rules.seed + i, findings))
      return *error;
  }
  return findings;
}

std::optional<sim::Error> record_scenario(const Scenario& scenario, std::uint64_t seed,
                                          const std::filesystem::path& file) {
  ScenarioMatch match(scenario, seed);
  if (std::optional<sim::Error> error = match.start()) return error;
  const sim::World& world = match.simulation().world();
  OfflineRecording recording(world, file, {.room = "main", .is_altered = scenario.is_altered()});
  while (world.tick() < scenario.ticks) {
    const sim::Result<sim::TickInput> input = match.next_input();
    if (!input) return input.error();
    recording.before_step(*input);
    match.step(*input);
    recording.after_step();
  }
  const std::optional<RecordingFailure> failure = recording.finish();
  return failure ? std::optional(sim::Error{failure->writing}) : std::nullopt;
}

}  // namespace kirkwood::replays
