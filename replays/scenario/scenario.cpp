#include "replays/scenario/scenario.hpp"

#include <algorithm>
#include <cmath>

#include "replays/analysis/names.hpp"
#include "replays/reader.hpp"
#include "replays/scenario/expectation_keys.hpp"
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
constexpr std::size_t kMaxPathBytes = 4096;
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

sim::Result<sim::Rules> read_rules(const Section& root, const fs::path& folder, sim::Count seats) {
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
  return sim::rules_for(spec, seats);
}

sim::Input read_controls(const Section& section) {
  sim::Input input;
  const sim::Vec3 thrust = section.vector("thrust", sim::Vec3(1)).value_or(sim::Vec3(0));
  const sim::Vec3 turn = section.vector("turn", sim::Vec3(1)).value_or(sim::Vec3(0));
  for (int axis = 0; axis < 3; ++axis) {
    input.thrust[axis] =
        static_cast<std::int8_t>(std::lround(thrust[axis] * sim::Input::kFullThrust));
    input.turn[axis] = static_cast<std::int16_t>(std::lround(turn[axis] * sim::Input::kFullTurn));
  }
  for (const auto& [key, button] : kButtons)
    input.buttons |= section.flag(key).value_or(false) ? button : 0;
  return input;
}

void read_replay(const Section& section, const fs::path& folder, ScenarioSeat& seat) {
  const sim::Result<std::string> path =
      sim::typed_path(section.text("replay", kMaxPathBytes).value_or(""), folder);
  if (!path) return section.refuse("replay", "cannot be used: " + path.error().message);
  const sim::Result<Reader, Fault> reader = Reader::open(*path);
  if (!reader)
    return section.refuse("replay", "cannot be used: " + *path + ": " + reader.error().message);
  seat.replay = *path;
  const sim::Count seats = reader->header().rules.seats;
  seat.replay_seat = section.whole("replay_seat", 0, seats - 1).value_or(seat.replay_seat);
  if (seat.replay_seat >= seats)
    section.refuse("replay",
                   "has only " + std::to_string(seats) + " seats; choose one with replay_seat");
}

ScenarioSeat read_seat(const Section& section, const fs::path& folder, const Scenario& scenario) {
  const sim::Tuning& tuning = scenario.rules.levels[0].tuning;
  const auto number = static_cast<sim::SeatId>(scenario.seats.size());
  ScenarioSeat seat{
      .name = section.text("name", sim::Name::kMaxBytes).value_or("Seat " + std::to_string(number)),
      .line = section.line(),
      .replay_seat = number,
      .position_m = section.vector("position_m", tuning.world_size_m / 2.0F),
      .velocity_mps = section.vector("velocity_mps", sim::Vec3(tuning.ship_boost_speed_mps)),
      .facing = section.vector("facing", sim::Vec3(1e6)),
      .shield = section.number("shield", 0.001, tuning.ship_shield),
      .lives = section.whole("lives", 1, sim::kMaxLives)};
  if (seat.facing && sim::length(*seat.facing) < 1e-6)
    section.refuse("facing", "must point somewhere");
  if (seat.velocity_mps && sim::length(*seat.velocity_mps) > tuning.ship_boost_speed_mps)
    section.refuse("velocity_mps", "is faster than ship.boost_speed_mps");
  if (std::ranges::any_of(scenario.seats, [&](const ScenarioSeat& other) {
        return is_same_name(other.name, seat.name);
      }))
    section.refuse("name", "is that of an earlier seat");
  if (const auto pilot = section.word("pilot", sim::kWords<sim::BotSkill>))
    seat.pilot = static_cast<sim::BotSkill>(*pilot);
  if (section.has("pilot")) section.forbid({"inputs", "replay"}, "cannot go with pilot");
  if (section.has("replay")) {
    section.forbid({"inputs"}, "cannot go with replay");
    read_replay(section, folder, seat);
  } else {
    section.forbid({"replay_seat"}, "needs replay");
  }
  for (const Section& held : section.sections(
           "inputs", kMaxScenarioEntries,
           {"from", "to", "thrust", "turn", "fire", "boost", "assist_off", "missile"})) {
    seat.script.push_back({read_ticks(held, scenario.ticks), read_controls(held)});
    if (seat.script.back().ticks.most < 2)
      held.refuse("to", "is before tick 2, the first that takes a script's inputs");
  }
  return seat;
}

PlacedAsteroid read_asteroid(const Section& section, const sim::Tuning& tuning) {
  if (!section.has("position_m")) section.refuse("position_m", "is missing");
  PlacedAsteroid asteroid{
      section.vector("position_m", tuning.world_size_m / 2.0F).value_or(sim::Vec3(0)),
      section.vector("velocity_mps", sim::Vec3(tuning.world_speed_cap_mps)).value_or(sim::Vec3(0)),
      static_cast<int>(section.whole("rank", 0, sim::kMaxRank).value_or(0))};
  if (const auto kind = section.word("kind", sim::kWords<sim::AsteroidKind>))
    asteroid.kind = static_cast<sim::AsteroidKind>(*kind);
  if (sim::length(asteroid.velocity_mps) > tuning.world_speed_cap_mps)
    section.refuse("velocity_mps", "is faster than world.speed_cap_mps");
  // The level's own check, of whether a body of that size suits the world.
  sim::Level probe{.name = "probe",
                   .tuning = tuning,
                   .groups = {{.count = 1, .rank = static_cast<sim::Count>(asteroid.rank)}}};
  if (const auto problem = sim::find_problem(probe))
    section.refuse("rank", "is too large here: " + problem->key + ' ' + problem->message);
  return asteroid;
}

/// Leaves the rules valid, or else a fault.
void tune(const Section& root, std::size_t placed, sim::Rules& rules, Section::Fault& fault) {
  const toml::node* tuning = root.node("tuning");
  if (tuning != nullptr && !tuning->is_table())
    return root.refuse("tuning", "must be a section, headed [tuning]");
  for (sim::Level& level : rules.levels) {
    if (tuning != nullptr && !fault) fault = sim::read_tuning_sections(*tuning->as_table(), level);
  }
  constexpr sim::Count kSlotsWithFragments = 32;
  sim::Level& first = rules.levels[0];
  if (placed > 0 && first.tuning.pool_asteroids == 0)
    first.tuning.pool_asteroids = first.asteroid_slots() + kSlotsWithFragments * placed;
  if (const std::optional<sim::Error> error = sim::validate(rules))
    root.refuse("tuning", "gives a level that cannot be played: " + error->message);
}

/// Gives the first level an empty group of the largest placed rank, if it has none as large. The
/// physics sizes its searches by the level's groups, and loading a state checks against them.
void allow_placed_asteroids(const Section& root, Scenario& scenario) {
  int rank = 0;
  for (const PlacedAsteroid& asteroid : scenario.asteroids) rank = std::max(rank, asteroid.rank);
  sim::Level& level = scenario.rules.levels[0];
  if (level.tuning.radius_of_rank_m(rank) <= level.radius_limit_m()) return;
  if (level.groups.size() == sim::kMaxGroups)
    return root.refuse("asteroids", "cannot be larger than those of a level with 32 groups");
  level.groups.push_back({.count = 0, .rank = static_cast<sim::Count>(rank)});
}

Scenario read_table(const toml::table& table, const fs::path& path, Section::Fault& fault) {
  if (const std::int64_t format = table["format"].value_or(0); format > kScenarioFormat) {
    fault = {table["format"].node()->source().begin.line,
             "format is " + std::to_string(format) +
                 ", so this is a level, or a scenario from a newer release"};
    return {};
  }
  const Section root(
      table, fault,
      {"format", "name", "mode", "level", "seed", "seeds", "share", "ticks", "difficulty", "teams",
       "score_limit", "time_limit", "tuning", "seats", "asteroids", "expect"});
  root.whole("format", 1, kScenarioFormat);
  if (!root.has("ticks")) root.refuse("ticks", "is missing: say how long to play, at 60 a second");
  Scenario scenario{
      .name = root.text("name", 200).value_or(sim::to_plain_text(path.stem().string())),
      .seeds = root.whole("seeds", 1, kMaxScenarioSeeds).value_or(1),
      .ticks = root.whole("ticks", 1, kMaxScenarioTicks).value_or(1)};
  const std::vector<Section> seats =
      root.sections("seats", sim::kMaxSeats,
                    {"name", "pilot", "inputs", "replay", "replay_seat", "position_m",
                     "velocity_mps", "facing", "shield", "lives"});
  const std::vector<Section> asteroids = root.sections(
      "asteroids", kMaxScenarioEntries, {"position_m", "velocity_mps", "rank", "kind"});
  sim::Result<sim::Rules> rules =
      read_rules(root, path.parent_path(), std::max<std::size_t>(seats.size(), 1));
  if (!rules) root.refuse("level", "cannot be used: " + rules.error().message);
  if (fault) return {};
  scenario.rules = std::move(*rules);
  tune(root, asteroids.size(), scenario.rules, fault);
  if (fault) return {};
  for (const Section& seat : seats)
    scenario.seats.push_back(read_seat(seat, path.parent_path(), scenario));
  for (const Section& asteroid : asteroids)
    scenario.asteroids.push_back(read_asteroid(asteroid, scenario.rules.levels[0].tuning));
  allow_placed_asteroids(root, scenario);
  scenario.expectations = read_expectations(root, scenario);
  return scenario;
}

}  // namespace

sim::Result<Scenario> read_scenario(const fs::path& path) {
  const auto bytes = os::read_small_file(path, kMaxScenarioBytes);
  if (!bytes) return os::cannot_read("scenario", path, bytes.error());
  const auto table = sim::parse_toml(*bytes, kMaxScenarioBytes);
  Section::Fault fault;
  if (!table) fault = table.error();
  Scenario scenario = table ? read_table(*table, path, fault) : Scenario();
  if (!fault) return scenario;
  return sim::error_in(path.string(), *fault);
}

bool is_other_toml(const fs::path& path) {
  const auto bytes = os::read_small_file(path, kMaxScenarioBytes);
  const auto table = sim::parse_toml(bytes ? *bytes : "", kMaxScenarioBytes);
  return table && !table->empty() && !table->contains("expect") && !table->contains("seats") &&
         !table->contains("ticks");
}

}  // namespace kirkwood::replays
