#include <functional>
#include <stdexcept>

#include "protocol/autopilot/bot_controllers.hpp"
#include "replays/recorder.hpp"
#include "sim/levels/builtin.hpp"
#include "sim/rules/validation.hpp"
#include "tests/corpus/matches.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using sim::CommandKind;
using sim::Mode;

/// Runs before each step, and may change what the bots would do.
using Script = std::function<void(sim::Tick, std::vector<sim::Command>&, std::span<sim::Input>)>;

struct Match {
  std::string name;
  sim::Rules rules;
  sim::Count bots = 0;  ///< They take the first seats at the start.
  sim::Tick seconds = 0;
  Script script;
};

sim::Level level(std::size_t number) {
  return sim::builtin_levels()[number - 1];
}

/// A level that wastes no ticks between rounds.
sim::Level brisk_level(std::size_t number) {
  sim::Level brisk = level(number);
  brisk.tuning.match_countdown_s = 0.5F;
  brisk.tuning.match_results_s = 0.5F;
  return brisk;
}

sim::Rules match_rules(Mode mode, sim::Count seats, std::vector<sim::Level> levels) {
  return {.mode = mode, .seats = seats, .levels = std::move(levels)};
}

/// Holds any controls at all for half a second at a time, as no autopilot would.
sim::Input thrash(sim::Tick tick, std::size_t seat) {
  std::uint64_t state = tick / 30 * sim::kMaxSeats + seat;
  sim::Random random(state);
  sim::Input input;
  for (auto& axis : input.thrust) axis = static_cast<std::int8_t>(random.next());
  for (auto& axis : input.turn) axis = static_cast<std::int16_t>(random.next());
  input.buttons = static_cast<std::uint8_t>(random.below(16));
  if (random.below(6) == 0) input.thrust = {};
  if (random.below(6) == 0) input.turn[0] = -sim::Input::kFullTurn - 1;
  return input;
}

/// Every seat from `first` on thrashes.
Script thrashing_from(std::size_t first) {
  return [first](sim::Tick tick, auto&, std::span<sim::Input> inputs) {
    for (std::size_t seat = first; seat < inputs.size(); ++seat) inputs[seat] = thrash(tick, seat);
  };
}

Match campaign_level(std::size_t number) {
  return {(number < 10 ? "level-0" : "level-") + std::to_string(number),
          match_rules(Mode::Campaign, 3, {brisk_level(number)}), 3, 20};
}

Match victory() {
  std::vector levels = {brisk_level(9), brisk_level(3), brisk_level(1)};
  for (sim::Level& each : levels) each.tuning.campaign_quota = 2;
  return {"campaign-victory", match_rules(Mode::Campaign, 2, levels), 2, 35};
}

Match out_of_lives() {
  sim::Level hive = brisk_level(11);
  hive.tuning.campaign_lives = 2;
  hive.tuning.drone_interval_s = 0.3F;
  hive.tuning.drone_distance_m = 25;
  hive.tuning.drone_speed_mps = 70;
  hive.tuning.drone_thrust_mps2 = 300;
  hive.tuning.ship_invulnerable_s = 1;
  return {"campaign-out-of-lives", match_rules(Mode::Campaign, 2, {hive}), 2, 20,
          thrashing_from(0)};
}

Match out_of_time() {
  sim::Level heavy = brisk_level(3);
  heavy.tuning.campaign_time_limit_s = 4;
  return {"campaign-out-of-time", match_rules(Mode::Campaign, 1, {heavy}), 1, 7};
}

Match versus(std::string name, sim::Count score_limit, float time_limit_s, sim::Tick seconds) {
  sim::Level arena = brisk_level(sim::kDefaultArena);
  arena.tuning.versus_score_limit = score_limit;
  arena.tuning.versus_time_limit_s = time_limit_s;
  arena.tuning.gun_damage = 40;
  arena.tuning.score_kill = 500;
  return {std::move(name), match_rules(Mode::Versus, 6, {arena}), 6, seconds};
}

/// Long enough for a keyframe in the middle.
Match field() {
  return {"field", match_rules(Mode::Field, 4, {sim::field_level(1000)}), 4, 62, thrashing_from(3)};
}

/// A tight, fast world, where contacts come in chains and speed caps cut impulses short.
sim::Level crush_level() {
  sim::Level crush{.name = "Crush"};
  crush.tuning.world_size_m = {70, 60, 80};
  crush.tuning.world_speed_cap_mps = 20;
  crush.tuning.world_restitution = 0.9F;
  crush.tuning.world_refill_s = 0.1F;
  crush.tuning.match_countdown_s = 0.5F;
  crush.tuning.versus_score_limit = 1'000'000;
  crush.tuning.ship_radius_m = 3;
  crush.tuning.ship_respawn_s = 0.5F;
  crush.tuning.ship_invulnerable_s = 0.5F;
  crush.tuning.ship_recharge_delay_s = 0.5F;
  crush.tuning.ship_boost_s = 0.7F;
  crush.tuning.pickup_chance = 0.5F;
  crush.tuning.pickup_lifetime_s = 3;
  crush.tuning.pickup_duration_s = 2;
  crush.groups = {{.count = 60, .rank = 1, .kind = sim::AsteroidKind::Ice, .speed_mps = 11},
                  {.count = 150, .rank = 0, .kind = sim::AsteroidKind::Rock, .speed_mps = 11},
                  {.count = 30, .rank = 1, .kind = sim::AsteroidKind::Iron, .speed_mps = 11}};
  return crush;
}

Match crush() {
  return {"crush", match_rules(Mode::Versus, 12, {crush_level()}), 12, 20, thrashing_from(6)};
}

/// Ships too slow to bounce clear, so that several asteroids shove one at once.
Match avalanche() {
  sim::Level slide = crush_level();
  slide.tuning.world_size_m.y = 70;
  slide.tuning.ship_radius_m = 6;
  slide.tuning.ship_speed_mps = slide.tuning.ship_boost_speed_mps = 2;
  return {"avalanche", match_rules(Mode::Field, 6, {slide}), 6, 6, thrashing_from(3)};
}

/// So much happens that rare things fall in one tick, such as a wreck and a pickup. Ships also
/// drop out and come back among the asteroids, and iron gets as hot as it can.
Match carnage() {
  sim::Level pit = crush_level();
  pit.tuning.world_size_m = sim::Vec3(90);
  pit.tuning.world_refill_s = 0.02F;
  pit.tuning.iron_heat_per_hit = 5;
  pit.tuning.gun_interval_s = 0.05F;
  pit.tuning.ship_shield = 10;
  pit.tuning.ship_respawn_s = pit.tuning.ship_invulnerable_s = pit.tuning.ship_clearance_m = 0;
  pit.tuning.pickup_chance = 1;
  pit.tuning.pickup_radius_m = 16;
  const auto flicker = [](sim::Tick tick, auto& commands, std::span<sim::Input> inputs) {
    const auto seat = static_cast<sim::SeatId>(tick / 10 % inputs.size());
    if (tick % 10 == 1) commands.push_back({.kind = CommandKind::Drop, .seat = seat});
    if (tick % 10 == 9) commands.push_back({.kind = CommandKind::Return, .seat = seat});
    for (std::size_t each = 0; each < inputs.size(); ++each) inputs[each] = thrash(tick, each);
  };
  return {"carnage", match_rules(Mode::Versus, 16, {pit}), 16, 10, flicker};
}

void hold_triggers(sim::Tick /*tick*/, std::vector<sim::Command>& /*commands*/,
                   std::span<sim::Input> inputs) {
  for (sim::Input& input : inputs) input.buttons |= sim::Input::kFire | sim::Input::kMissile;
}

/// Played several times over, by two pilots and one who thrashes and keeps dropping out.
Match objective(sim::Objective kind, sim::Difficulty difficulty) {
  const auto script = [](sim::Tick tick, auto& commands, std::span<sim::Input> inputs) {
    inputs[2] = thrash(tick, 2);
    if (tick % 200 == 100) commands.push_back({.kind = CommandKind::Drop, .seat = 2});
    if (tick % 200 == 150) commands.push_back({.kind = CommandKind::Return, .seat = 2});
  };
  Match match{std::string(word_for(kind)) + '-' + std::string(word_for(difficulty)),
              match_rules(Mode::Campaign, 3, {objective_level(kind)}), 3, 18, script};
  match.rules.options.difficulty = difficulty;
  return match;
}

/// Four bots and two people warm up, change sides, and go round three arenas. One leaves midway.
Match teams(bool started_by_owner) {
  const auto script = [started_by_owner](sim::Tick tick, auto& commands,
                                         std::span<sim::Input> inputs) {
    const auto at = [&](sim::Tick when, CommandKind kind, sim::SeatId seat,
                        std::uint8_t value = 0) {
      if (tick == when) commands.push_back({.kind = kind, .seat = seat, .value = value});
    };
    at(0, CommandKind::Join, 4);
    at(0, CommandKind::Join, 5);
    at(30, CommandKind::ChooseTeam, 5, 1);
    at(60, CommandKind::Ready, 4, 1);
    at(120, started_by_owner ? CommandKind::Start : CommandKind::Ready, 5, 1);
    at(300, CommandKind::ChooseTeam, 4, 2);
    at(400, CommandKind::ChooseLevel, 0, 2);
    if (tick == 500)
      commands.push_back({.kind = CommandKind::Rename, .seat = 4, .name = sim::Name::from("Zoë")});
    at(510, CommandKind::Identify, 4, static_cast<std::uint8_t>(sim::Pilot::Program));
    at(900, CommandKind::Leave, 5);
    for (const std::size_t seat : {4, 5}) inputs[seat] = thrash(tick, seat);
  };
  sim::Level arena = objective_level(sim::Objective::Burst);
  arena.tuning.versus_score_limit = 1500;
  arena.tuning.versus_asteroid_share = 0.02F;
  arena.tuning.ship_facing_m = 20;
  arena.tuning.ship_shield = 70;
  arena.tuning.ship_damage_per_kj = 0.5F;
  Match match{started_by_owner ? "versus-rotation" : "versus-teams",
              match_rules(Mode::Versus, 6, {arena, arena, arena}), 4, 25, script};
  match.rules.options = {.teams = !started_by_owner, .time_limit_s = 7, .warm_up = true};
  return match;
}

/// A team needs twice the arena's score.
Match teams_to_score() {
  Match match = versus("versus-teams-to-score", 300, 300, 20);
  match.rules.options.teams = true;
  return match;
}

Match full_pools() {
  sim::Level tight = crush_level();
  tight.tuning.asteroid_fragments = 8;
  tight.tuning.pickup_chance = 1;
  tight.tuning.drone_count = tight.tuning.pool_drones = 2;
  tight.tuning.drone_interval_s = 0.2F;
  tight.tuning.drone_distance_m = 30;
  tight.tuning.pool_asteroids = tight.asteroid_count() + 3;
  tight.tuning.pool_shots_per_seat = 1;
  tight.tuning.pool_pickups = 2;
  tight.tuning.missile_rounds = 99;
  tight.tuning.missile_interval_s = 0.1F;
  tight.tuning.missile_speed_mps = 2;
  tight.tuning.raider_count = tight.tuning.pool_raiders = 2;
  tight.tuning.raider_interval_s = 0.2F;
  tight.tuning.pool_bolts = 2;
  return {"full-pools", match_rules(Mode::Field, 4, {tight}), 4, 15, hold_triggers};
}

/// Frail rivals, who die to each other's missiles and to the rocks that those push.
Match pushed_rocks() {
  sim::Level level = crush_level();
  level.tuning.asteroid_credit_kills = true;
  level.tuning.ship_shield = 30;
  level.tuning.ship_damage_per_kj = 1;
  level.tuning.gun_damage = 2;
  level.tuning.missile_rounds = 2;
  level.tuning.missile_blast_m = 4;
  level.tuning.ship_spawn_cone = 0.35F;
  return {"pushed-rocks", match_rules(Mode::Versus, 8, {level}), 8, 20, hold_triggers};
}

/// Commands at random, so that many don't apply, and at times nobody is present.
Match joins_and_dropouts() {
  const auto churn = [](sim::Tick tick, auto& commands, std::span<sim::Input> inputs) {
    std::uint64_t state = tick;
    sim::Random random(state);
    while (random.below(8) == 0) {
      const auto seat = static_cast<sim::SeatId>(random.below(4));
      sim::Command command{.kind = static_cast<CommandKind>(random.below(4)), .seat = seat};
      if (command.kind == CommandKind::Join) {
        command.name = sim::Name::from("Pilot " + std::to_string(tick));
        command.token.bytes[0] = static_cast<std::uint8_t>(tick);
        command.lives = static_cast<std::uint8_t>(random.below(3));
        command.score = random.below(1000);
      }
      commands.push_back(command);
    }
    for (std::size_t seat = 0; seat < inputs.size(); ++seat) inputs[seat] = thrash(tick, seat);
  };
  return {"joins-and-dropouts", match_rules(Mode::Campaign, 4, {brisk_level(7)}), 0, 25, churn};
}

void record(Match match, std::uint64_t seed, const std::filesystem::path& folder) {
  const auto fail = [&](const std::string& cause) {
    throw std::runtime_error(match.name + ": " + cause);
  };
  match.rules.seed = seed;
  if (const std::optional<sim::Error> error = sim::validate(match.rules)) fail(error->message);
  sim::Simulation simulation(match.rules);
  simulation.start();
  const sim::World& world = simulation.world();
  std::string failure;
  const auto on_note = [&](const replays::RecordingNote& note) {
    if (note.kind == replays::RecordingNote::Kind::Failed) failure = note.message;
  };
  replays::Recorder recorder(
      world, {.file = folder / (match.name + ".kwr"), .room = match.name, .on_note = on_note});

  autopilot::BotControllers controllers(world);
  std::vector<sim::Input> inputs(match.rules.seats);
  std::vector<sim::Command> commands;
  commands.reserve(match.bots);
  for (sim::Count seat = 0; seat < match.bots; ++seat) {
    commands.push_back(
        autopilot::BotControllers::join_command(static_cast<sim::SeatId>(seat), seat + 1));
  }
  while (world.tick() < match.seconds * sim::kTicksPerSecond) {
    controllers.fly(simulation, inputs);
    if (match.script) match.script(world.tick(), commands, inputs);
    recorder.before_step(world, {commands, inputs});
    simulation.step({commands, inputs});
    recorder.after_step(world);
    recorder.pump();
    commands.clear();
  }
  recorder.finish(world, replays::Ending::Finished);
  recorder.pump();
  if (!failure.empty()) fail(failure);
}

}  // namespace

void record_offline_matches(const std::filesystem::path& folder) {
  std::uint64_t seed = 0;
  for (const sim::Level& each : sim::builtin_levels()) {
    record(campaign_level(each.number), ++seed, folder);
  }
  for (const Match& match :
       {victory(), out_of_lives(), out_of_time(), versus("versus-to-score", 700, 300, 30),
        versus("versus-to-time", 5000, 4, 11), field(), crush(), full_pools(), joins_and_dropouts(),
        avalanche(), carnage(), teams(false), teams(true), pushed_rocks()}) {
    record(match, ++seed, folder);
  }
  for (const sim::Objective kind : kObjectives) {
    for (const auto difficulty : {sim::Difficulty::Easy, sim::Difficulty::Hard})
      record(objective(kind, difficulty), ++seed, folder);
  }
  record(teams_to_score(), ++seed, folder);
}

}  // namespace kirkwood::tests
