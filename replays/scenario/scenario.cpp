#include "replays/scenario/scenario.hpp"

#include <algorithm>

#include "replays/scenario/expectation_keys.hpp"
#include "replays/scenario/placed_bodies.hpp"
#include "replays/scenario/seat_keys.hpp"
#include "sim/levels/builtin.hpp"
#include "sim/levels/level_file.hpp"
#include "sim/levels/match_rules.hpp"
#include "sim/levels/tuning_sections.hpp"
#include "sim/os/small_file.hpp"
#include "sim/rules/validation.hpp"
#include "sim/typed/paths.hpp"

namespace kirkwood::replays {
namespace {

namespace fs = std::filesystem;

constexpr int kScenarioFormat = 1;
/// Room for the longest script in every seat, at 250 bytes an entry.
constexpr std::size_t kMaxScenarioBytes = std::size_t{32} << 20;

/// Nothing is in it or comes into it, and nothing delays play or protects a ship.
sim::Level empty_level() {
  sim::Level level{.name = "Empty space", .tuning = sim::format_2_defaults()};
  level.tuning.match_countdown_s = 0;
  level.tuning.ship_invulnerable_s = 0;
  level.tuning.pickup_chance = 0;
  return level;
}

/// All but the levels.
sim::MatchSpec read_spec(const Section& root) {
  std::vector<std::string_view> modes(sim::kModes.size());
  std::ranges::transform(sim::kModes, modes.begin(), &sim::ModeRules::name);
  sim::MatchSpec spec{.mode = sim::kUsualMode,
                      .seed = root.whole("seed", 0, UINT64_MAX).value_or(1)};
  if (const auto mode = root.word("mode", modes)) spec.mode = static_cast<sim::Mode>(*mode);
  sim::MatchOptions& options = spec.options.emplace();
  if (const auto difficulty = root.word("difficulty", sim::kWords<sim::Difficulty>))
    options.difficulty = static_cast<sim::Difficulty>(*difficulty);
  options.teams = root.flag("teams").value_or(false);
  options.score_limit = root.whole("score_limit", 0, 100'000'000).value_or(0);
  options.time_limit_s = root.whole("time_limit", 0, 36'000).value_or(0);
  return spec;
}

sim::Result<sim::Rules> read_rules(const Section& root, const fs::path& folder, sim::Count seats,
                                   sim::Warnings& warnings) {
  sim::MatchSpec spec = read_spec(root);
  const toml::node* level = root.node("level");
  if (level == nullptr)
    return sim::Rules{.mode = *spec.mode,
                      .seed = *spec.seed,
                      .seats = seats,
                      .levels = {empty_level()},
                      .options = *spec.options};
  if (!level->is_string()) {
    spec.levels =
        sim::LevelChoice::from(root.whole("level", 1, sim::builtin_levels().size()).value_or(1));
    return sim::rules_for(spec, seats);
  }
  const sim::Result<std::string> meant =
      sim::typed_level(root.text("level", kMaxPathBytes).value_or(""), folder);
  if (!meant) return meant.error();
  if (!meant->empty()) {
    const sim::Result<sim::LevelChoice> levels = sim::parse_levels(*meant);
    if (!levels) return levels.error();
    spec.levels = *levels;
  }
  return sim::rules_for(spec, seats, &warnings);
}

/// Leaves the rules valid, or else a fault.
void tune(const Section& root, sim::Rules& rules, std::optional<sim::FileFault>& fault) {
  const toml::node* tuning = root.node("tuning");
  if (tuning == nullptr) return;
  if (!tuning->is_table()) return root.refuse("tuning", "must be a section, headed [tuning]");
  for (sim::Level& level : rules.levels) {
    if (!fault) fault = sim::read_tuning_sections(*tuning->as_table(), level);
  }
  if (const std::optional<sim::Error> error = sim::validate(rules))
    root.refuse("tuning", "gives a level that cannot be played: " + error->message);
}

/// How many of the first level's waves or phases are left out.
sim::Count read_start(const Section& root, const sim::Rules& rules) {
  const sim::Level& level = rules.levels[0];
  const bool has_objective = sim::rules_of(rules.mode).goal == sim::Goal::Objective;
  const auto skipped = [&](std::string_view key, std::size_t stages, const std::string& needed) {
    if (has_objective && stages > 0) return root.whole(key, 1, stages).value_or(1) - 1;
    root.forbid({key}, "needs the mode campaign, and a level with " + needed);
    return std::uint64_t{0};
  };
  return skipped("wave", level.waves.size(), "waves") +
         skipped("boss_phase", level.phases.size(), "a boss");
}

void remark_on_rules(const Section& root, const Scenario& scenario, Section::Findings& findings) {
  for (const sim::IgnoredOption& option : sim::ignored_options(scenario.rules))
    root.remark(option.key, option.message);
  if (!root.has("tuning")) return;
  // The tuning is for every level, so a key is idle only if it is so in all of them.
  std::vector<sim::IdleKey> idle = sim::keys_without_effect(level_as_placed(scenario));
  for (const sim::Level& later : std::span(scenario.rules.levels).subspan(1)) {
    const std::vector<sim::IdleKey> there = sim::keys_without_effect(later);
    std::erase_if(idle, [&](const sim::IdleKey& each) {
      return each.capped_by.empty() && std::ranges::count(there, each.key, &sim::IdleKey::key) == 0;
    });
  }
  std::ranges::copy(sim::sections_of_other_modes(scenario.rules.mode), std::back_inserter(idle));
  for (sim::FileFault& remark : sim::remarks_on_given(idle, *root.node("tuning")->as_table()))
    findings.remarks.push_back(std::move(remark));
}

Scenario read_table(const toml::table& table, const fs::path& path, Section::Findings& findings) {
  if (const std::int64_t format = table["format"].value_or(0); format > kScenarioFormat) {
    findings.fault = {table["format"].node()->source().begin.line,
                      "format is " + std::to_string(format) +
                          ", so this is a level, or a scenario from a newer release"};
    return {};
  }
  const Section root(table, findings,
                     {"format", "name", "mode", "level", "wave", "boss_phase", "seed", "seeds",
                      "share", "ticks", "difficulty", "teams", "score_limit", "time_limit",
                      "tuning", "seats", "asteroids", "enemies", "expect"});
  root.whole("format", 1, kScenarioFormat);
  if (!root.has("ticks")) root.refuse("ticks", "is missing: say how long to play, at 60 a second");
  Scenario scenario{
      .name = root.text("name", 200).value_or(sim::to_plain_text(path.stem().string())),
      .seeds = root.whole("seeds", 1, kMaxScenarioSeeds).value_or(1),
      .ticks = root.whole("ticks", 1, kMaxScenarioTicks).value_or(1)};
  const std::vector<Section> seats = seat_sections(root);
  sim::Result<sim::Rules> rules = read_rules(
      root, path.parent_path(), std::max<std::size_t>(seats.size(), 1), scenario.warnings);
  if (!rules) root.refuse("level", "cannot be used: " + rules.error().message);
  if (findings.fault) return {};
  scenario.rules = std::move(*rules);
  tune(root, scenario.rules, findings.fault);
  if (findings.fault) return {};
  scenario.skipped_stages = read_start(root, scenario.rules);
  for (const Section& seat : seats)
    scenario.seats.push_back(read_seat(seat, path.parent_path(), scenario));
  read_placed_bodies(root, scenario);
  if (findings.fault) return {};
  scenario.expectations = read_expectations(root, scenario);
  remark_on_rules(root, scenario, findings);
  return scenario;
}

}  // namespace

sim::Result<Scenario> read_scenario(const fs::path& path) {
  const auto bytes = os::read_small_file(path, kMaxScenarioBytes);
  if (!bytes) return os::cannot_read("scenario", path, bytes.error());
  const auto table = sim::parse_toml(*bytes, kMaxScenarioBytes);
  if (!table) return sim::error_in(path.string(), table.error());
  Section::Findings findings;
  Scenario scenario = read_table(*table, path, findings);
  if (findings.fault) return sim::error_in(path.string(), *findings.fault);
  std::ranges::stable_sort(findings.remarks, {}, &sim::FileFault::line);
  for (const sim::FileFault& remark : findings.remarks)
    scenario.warnings.push_back(sim::error_in(path.string(), remark).message);
  return scenario;
}

bool is_other_toml(const fs::path& path) {
  const auto bytes = os::read_small_file(path, kMaxScenarioBytes);
  const auto table = sim::parse_toml(bytes ? *bytes : "", kMaxScenarioBytes);
  return table && !table->empty() && !table->contains("expect") && !table->contains("seats") &&
         !table->contains("ticks");
}

}  // namespace kirkwood::replays
