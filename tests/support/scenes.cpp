#include "tests/support/scenes.hpp"

#include "sim/rules/validation.hpp"
#include "sim/state/encoding.hpp"

namespace kirkwood::tests {

sim::Rules rules_of(sim::Level level, sim::Mode mode, std::uint64_t seed, sim::Count seats) {
  sim::Rules rules{.mode = mode, .seed = seed, .seats = seats};
  rules.levels.push_back(std::move(level));
  if (const auto error = sim::validate(rules)) {
    sim::assertion_failed(error->message.c_str(), __FILE__, __LINE__);
  }
  return rules;
}

sim::Rules field_rules(sim::Count asteroids, std::uint64_t seed, sim::Count seats) {
  return rules_of(sim::field_level(asteroids), sim::Mode::Field, seed, seats);
}

sim::Level crowded_level() {
  using Kind = sim::AsteroidKind;
  sim::Level level{.name = "Crowded"};
  level.tuning.world_size_m = sim::Vec3(60);
  level.tuning.world_speed_cap_mps = 25;
  level.tuning.world_refill_s = 0.1F;
  level.tuning.asteroid_radius_m = 1;
  level.tuning.ship_clearance_m = 1;
  level.tuning.ship_invulnerable_s = 0.2F;
  level.tuning.ship_respawn_s = 0.2F;
  level.tuning.match_countdown_s = 0.1F;
  level.tuning.match_results_s = 0.1F;
  level.groups = {{.count = 70, .rank = 2, .kind = Kind::Ice, .speed_mps = 5},
                  {.count = 20, .rank = 2, .kind = Kind::Iron, .speed_mps = 5},
                  {.count = 120, .rank = 1, .kind = Kind::Ice, .speed_mps = 10},
                  {.count = 120, .rank = 0, .kind = Kind::Rock, .speed_mps = 20}};
  return level;
}

sim::Level objective_level(sim::Objective objective) {
  sim::Level level = crowded_level();
  for (sim::AsteroidGroup& group : level.groups) group.count /= 4;
  sim::Tuning& t = level.tuning;
  t.world_size_m = {90, 80, 100};
  t.campaign_objective = objective;
  t.campaign_quota = objective == sim::Objective::Hunt ? 2 : 4;
  t.campaign_time_limit_s = t.versus_time_limit_s = 8;
  t.scaling_per_player = 0.25F;
  t.hard_amount = t.hard_damage = 1.5F;
  t.easy_amount = t.easy_damage = 0.5F;
  t.asteroid_credit_kills = true;
  t.ship_spawn_cone = 0.35F;
  t.pickup_chance = 0.5F;
  t.missile_rounds = 3;
  t.missile_interval_s = 0.3F;
  t.missile_lock_cone = 2;
  t.raider_count = objective == sim::Objective::Burst ? 2 : 0;
  t.raider_interval_s = t.raider_break_s = t.target_interval_s = 0.5F;
  t.raider_distance_m = t.drone_distance_m = 35;
  t.raider_shield = t.target_shield = 40;
  t.bolt_warning_s = 0.2F;
  t.target_bolts = 2;
  t.station_radius_m = 6;
  t.station_shield = 600;
  t.boss_radius_m = 5;
  t.boss_weak_point_radius_m = 2;
  t.boss_distance_m = 10;
  if (comes_in_waves(objective)) {
    level.waves = {{.pause_s = 0.2F,
                    .duration_s = 3,
                    .raiders = 1,
                    .asteroids = 2,
                    .speed_mps = 15,
                    .distance_m = 30},
                   {.pause_s = 0,
                    .duration_s = 2,
                    .drones = 1,
                    .asteroids = 2,
                    .kind = sim::AsteroidKind::Iron,
                    .distance_m = 25}};
  }
  if (objective == sim::Objective::Boss) {
    level.phases = {{.weak_points = 2,
                     .shield = 5,
                     .spin_radps = 1,
                     .interval_s = 0.5F,
                     .warning_s = 0.2F,
                     .drones = 1},
                    {.weak_points = 2,
                     .shield = 5,
                     .interval_s = 0.3F,
                     .warning_s = 0.3F,
                     .asteroids = 3,
                     .raiders = 1}};
  }
  return level;
}

RandomPlayers::RandomPlayers(sim::Count seats, std::uint64_t seed)
    : random_state_(~seed), inputs_(seats) {
  for (sim::Count seat = 0; seat < seats; ++seat) {
    joins_.push_back({.seat = static_cast<sim::SeatId>(seat), .name = sim::Name::from("Pilot")});
  }
}

sim::TickInput RandomPlayers::next() {
  sim::Random random(random_state_);
  for (sim::Input& input : inputs_) {
    if (joined_ && random.below(20) != 0) continue;
    for (auto& axis : input.thrust) axis = static_cast<std::int8_t>(random.next());
    for (auto& axis : input.turn) axis = static_cast<std::int16_t>(random.next());
    input.buttons = static_cast<std::uint8_t>(random.next());
    if (random.below(4) != 0) input.buttons |= sim::Input::kFire;
  }
  if (std::exchange(joined_, true)) return {.inputs = inputs_};
  return {joins_, inputs_};
}

std::vector<std::uint8_t> saved_state(const sim::World& world) {
  std::vector<std::uint8_t> bytes(sim::max_state_bytes(world));
  bytes.resize(sim::save_state(world, bytes));
  return bytes;
}

}  // namespace kirkwood::tests
