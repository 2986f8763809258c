#include "replays/scenario/placed_bodies.hpp"

#include <algorithm>

#include "sim/rules/validation.hpp"

namespace kirkwood::replays {
namespace {

using EnemyKind = PlacedEnemy::Kind;

sim::Vec3 read_position(const Section& section, const sim::Tuning& tuning) {
  if (!section.has("position_m")) section.refuse("position_m", "is missing");
  return section.vector("position_m", tuning.world_size_m / 2.0F).value_or(sim::Vec3(0));
}

PlacedAsteroid read_asteroid(const Section& section, const sim::Tuning& tuning) {
  PlacedAsteroid asteroid{
      read_position(section, tuning),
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

PlacedEnemy read_enemy(const Section& section, const sim::Rules& rules) {
  const sim::Tuning& tuning = rules.levels[0].tuning;
  if (!section.has("kind")) section.refuse("kind", "is missing");
  const auto kind = static_cast<EnemyKind>(
      section.word("kind", sim::words("raider", "drone", "target")).value_or(0));
  const bool hunts = sim::rules_of(rules.mode).goal == sim::Goal::Objective &&
                     tuning.campaign_objective == sim::Objective::Hunt;
  if (kind == EnemyKind::Target && !hunts)
    section.refuse("kind", R"(is "target", which needs a campaign whose objective is "hunt")");
  if (kind == EnemyKind::Target) section.forbid({"velocity_mps"}, "does not go with a target");
  if (kind == EnemyKind::Drone) section.forbid({"facing", "health"}, "does not go with a drone");
  const float most_mps =
      kind == EnemyKind::Drone ? tuning.drone_speed_mps : tuning.raider_speed_mps;
  const PlacedEnemy enemy{
      kind, read_position(section, tuning),
      section.vector("velocity_mps", sim::Vec3(most_mps)).value_or(sim::Vec3(0)),
      section.direction("facing").value_or(sim::kForward),
      static_cast<float>(section.number("health", 0.001, 1).value_or(1))};
  if (sim::length(enemy.velocity_mps) > most_mps)
    section.refuse("velocity_mps", "is faster than that enemy's speed_mps");
  return enemy;
}

sim::Count count_placed(const Scenario& scenario, EnemyKind kind) {
  return std::ranges::count(scenario.enemies, kind, &PlacedEnemy::kind);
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

void add_slots(const Section& root, Scenario& scenario) {
  constexpr sim::Count kSlotsWithFragments = 32;
  sim::Level& level = scenario.rules.levels[0];
  sim::Tuning& tuning = level.tuning;
  if (!scenario.asteroids.empty() && tuning.pool_asteroids == 0)
    tuning.pool_asteroids =
        level.asteroid_slots() + kSlotsWithFragments * scenario.asteroids.size();
  const sim::Count drones = count_placed(scenario, EnemyKind::Drone);
  if (drones > tuning.pool_drones)
    root.refuse("enemies",
                "has more drones than pool.drones, which is " + std::to_string(tuning.pool_drones));
  tuning.pool_spare_actors =
      std::max<sim::Count>(tuning.pool_spare_actors, scenario.enemies.size() - drones);
}

}  // namespace

void read_placed_bodies(const Section& root, Scenario& scenario) {
  for (const Section& asteroid : root.sections("asteroids", kMaxScenarioEntries,
                                               {"position_m", "velocity_mps", "rank", "kind"}))
    scenario.asteroids.push_back(read_asteroid(asteroid, scenario.rules.levels[0].tuning));
  for (const Section& enemy :
       root.sections("enemies", kMaxScenarioEntries,
                     {"kind", "position_m", "velocity_mps", "facing", "health"}))
    scenario.enemies.push_back(read_enemy(enemy, scenario.rules));
  add_slots(root, scenario);
  allow_placed_asteroids(root, scenario);
  if (const std::optional<sim::Error> error = sim::validate(scenario.rules)) {
    root.refuse(scenario.enemies.empty() ? "asteroids" : "enemies",
                "do not fit the level: " + error->message);
  }
}

sim::Level level_as_placed(const Scenario& scenario) {
  sim::Level level = scenario.rules.levels[0];
  level.tuning.raider_count += count_placed(scenario, EnemyKind::Raider);
  level.tuning.drone_count += count_placed(scenario, EnemyKind::Drone);
  for (const PlacedAsteroid& each : scenario.asteroids) {
    level.groups.push_back({.count = 1,
                            .rank = static_cast<sim::Count>(each.rank),
                            .kind = each.kind,
                            .speed_mps = 0});
  }
  return level;
}

}  // namespace kirkwood::replays
