#pragma once

#include <cstdint>

#include "sim/math/vector.hpp"

// Every number of the rules, declared once. Level files, replay headers, the wire, range checks
// and the table in docs/levels.md all walk this list.
//
// A key's default is what a file without that key means, so a released default never changes.
//
//  KEY(type, section, name, default, lowest, highest, rules version that brought it, meaning)
// clang-format off
#define KIRKWOOD_TUNING_KEYS(KEY) \
  KEY(Vec3,  world, size_m, 240, 40, 20000, 1, "The sides of the box") \
  KEY(float, world, view_range_m, 200, 50, 400, 1, "How far a player sees") \
  KEY(float, world, speed_cap_mps, 60, 1, 200, 1, "No asteroid moves faster") \
  KEY(float, world, restitution, 1, 0, 1, 1, "1 bounces without loss, 0 not at all") \
  KEY(float, world, refill_s, 2, 0, 600, 1, "While there are fewer asteroids than at the start, one appears this often; 0 for never") \
  KEY(Count, campaign, quota, 20, 1, 1000000, 1, "Bursts that clear the level") \
  KEY(float, campaign, time_limit_s, 180, 1, 36000, 1, "Time to reach the quota") \
  KEY(Count, campaign, lives, 3, 1, 99, 1, "Ships that a player starts with") \
  KEY(Count, campaign, bonus_lives, 1, 0, 99, 1, "Ships gained for clearing the level") \
  KEY(Count, versus, score_limit, 5000, 1, 100000000, 1, "The score that ends a round") \
  KEY(float, versus, time_limit_s, 300, 1, 36000, 1, "The longest round") \
  KEY(float, match, countdown_s, 3, 0, 60, 1, "The wait before play") \
  KEY(float, match, results_s, 6, 0, 60, 1, "How long results are shown") \
  KEY(float, asteroid, radius_m, 2, 0.25, 16, 1, "Radius at rank 0; each rank doubles it") \
  KEY(float, asteroid, mass_kg, 3000, 1, 1000000, 1, "Mass at rank 0; each rank multiplies it by 8") \
  KEY(float, asteroid, spin_radps, 1, 0, 10, 1, "Each spin component starts within ± this") \
  KEY(Count, asteroid, fragments, 3, 1, 8, 1, "Fragments of a burst") \
  KEY(float, asteroid, kick_mps, 6, 0, 100, 1, "How fast fragments fly apart") \
  KEY(float, asteroid, heat_per_rank, 0.4, 0.01, 1, 1, "Each rank multiplies a hit's heat by this") \
  KEY(float, ice, heat_per_hit, 2.5, 0.001, 100, 1, "Heat from one hit at rank 0; it bursts at 1") \
  KEY(float, ice, cooling_per_s, 0.1, 0, 10, 1, "Heat lost per second") \
  KEY(float, rock, heat_per_hit, 1, 0.001, 100, 1, "Heat from one hit at rank 0; it bursts at 1") \
  KEY(float, rock, cooling_per_s, 0.15, 0, 10, 1, "Heat lost per second") \
  KEY(float, iron, heat_per_hit, 0.3, 0.001, 100, 1, "Heat from one hit at rank 0; it only glows") \
  KEY(float, iron, cooling_per_s, 0.3, 0, 10, 1, "Heat lost per second") \
  KEY(float, ship, radius_m, 1.5, 0.25, 16, 1, "Radius of the shield") \
  KEY(float, ship, mass_kg, 4000, 1, 1000000, 1, "Mass") \
  KEY(float, ship, speed_mps, 28, 1, 200, 1, "Speed at full thrust with flight assist") \
  KEY(float, ship, boost_speed_mps, 50, 1, 200, 1, "The same with boost, and a ship's speed cap") \
  KEY(float, ship, thrust_mps2, 30, 1, 1000, 1, "Acceleration") \
  KEY(float, ship, boost_thrust_mps2, 60, 1, 1000, 1, "Acceleration with boost") \
  KEY(float, ship, turn_radps, 2.4, 0.1, 12, 1, "Fastest turn about each axis") \
  KEY(float, ship, turn_radps2, 18, 0.1, 1000, 1, "Angular acceleration") \
  KEY(float, ship, boost_s, 3, 0.1, 600, 1, "How long a full boost tank lasts") \
  KEY(float, ship, boost_refill_s, 6, 0.1, 600, 1, "Time to fill the boost tank") \
  KEY(float, ship, shield, 100, 1, 100000, 1, "A full shield; at 0 the ship is lost") \
  KEY(float, ship, recharge_per_s, 8, 0, 100000, 1, "Shield regained per second") \
  KEY(float, ship, recharge_delay_s, 3, 0, 600, 1, "Quiet time before the shield recharges") \
  KEY(float, ship, damage_per_kj, 0.05, 0, 1000, 1, "Shield lost per kJ of impact energy") \
  KEY(float, ship, respawn_s, 2.5, 0, 600, 1, "The wait for a new ship") \
  KEY(float, ship, invulnerable_s, 3, 0, 600, 1, "How long a new ship takes no damage") \
  KEY(float, ship, clearance_m, 14, 0, 100, 1, "Free space sought around a new ship") \
  KEY(float, gun, interval_s, 0.15, 0.01, 10, 1, "Time between shots") \
  KEY(float, gun, rapid_interval_s, 0.083, 0.01, 10, 1, "The same with rapid fire") \
  KEY(float, gun, speed_mps, 180, 1, 2000, 1, "A shot's speed, added to the ship's") \
  KEY(float, gun, lifetime_s, 0.9, 0.02, 10, 1, "How long a shot flies") \
  KEY(float, gun, radius_m, 0.4, 0, 4, 1, "A shot's radius") \
  KEY(float, gun, push_newton_s, 3000, 0, 10000000, 1, "The impulse that a hit gives an asteroid") \
  KEY(float, gun, damage, 14, 0, 100000, 1, "Shield that a hit takes from a rival") \
  KEY(float, gun, spread, 0.05, 0, 1, 1, "Sideways metres per metre of a spread shot's outer two") \
  KEY(Count, drone, count, 0, 0, 256, 1, "Drones alive at once") \
  KEY(float, drone, interval_s, 8, 0.01, 600, 1, "Time between launches") \
  KEY(float, drone, distance_m, 90, 1, 1000, 1, "A drone appears this far from a ship") \
  KEY(float, drone, radius_m, 1.6, 0.25, 16, 1, "Radius") \
  KEY(float, drone, speed_mps, 24, 1, 200, 1, "Top speed") \
  KEY(float, drone, thrust_mps2, 20, 1, 1000, 1, "Acceleration") \
  KEY(float, drone, trigger_m, 5, 0.5, 50, 1, "It explodes this near a ship's centre") \
  KEY(float, drone, blast_m, 10, 0.5, 100, 1, "The blast reaches this far") \
  KEY(float, drone, damage, 45, 0, 100000, 1, "Shield that the blast takes") \
  KEY(float, pickup, chance, 0.06, 0, 1, 1, "The chance that a burst drops one") \
  KEY(float, pickup, lifetime_s, 25, 0.02, 600, 1, "How long it waits to be taken") \
  KEY(float, pickup, radius_m, 4, 0.25, 16, 1, "It is taken from this far outside a ship") \
  KEY(float, pickup, duration_s, 15, 0, 600, 1, "How long rapid fire and spread shot last") \
  KEY(float, pickup, shield, 60, 0, 100000, 1, "Shield that a shield pickup restores") \
  KEY(Count, score, asteroid, 10, 0, 100000, 1, "For a burst, times its rank plus one") \
  KEY(Count, score, drone, 50, 0, 100000, 1, "For shooting a drone") \
  KEY(Count, score, kill, 500, 0, 100000, 1, "For destroying a rival") \
  KEY(Count, score, second_left, 5, 0, 10000, 1, "For each second left when a level is cleared") \
  KEY(Count, pool, asteroids, 0, 0, 2000000, 1, "Slots for asteroids; 0 for a quarter more than the level starts with, plus 256") \
  KEY(Count, pool, shots_per_seat, 40, 1, 256, 1, "Slots for shots, for each seat of the match") \
  KEY(Count, pool, drones, 32, 0, 256, 1, "Slots for drones") \
  KEY(Count, pool, pickups, 32, 0, 256, 1, "Slots for pickups")

// The keys of one [[asteroids]] group, in the same form.
#define KIRKWOOD_GROUP_KEYS(KEY) \
  KEY(Count, asteroids, count, 10, 0, 1000000, 1, "How many") \
  KEY(Count, asteroids, rank, 1, 0, 3, 1, "Their size") \
  KEY(AsteroidKind, asteroids, kind, 1, 0, 2, 1, "What they are made of") \
  KEY(float, asteroids, speed_mps, 3, 0, 200, 1, "Each velocity component starts within ± this") \
  KEY(Vec3,  asteroids, drift_mps, 0, -200, 200, 1, "A velocity that they all share") \
  KEY(Vec3,  asteroids, center, 0.5, 0, 1, 1, "The middle of their region, as fractions of the world") \
  KEY(Vec3,  asteroids, extent, 1, 0.01, 1, 1, "The sides of their region, as fractions of the world")
// clang-format on

namespace kirkwood::sim {

using Count = std::uint32_t;

/// An asteroid's material, which is also its colour.
enum class AsteroidKind : std::uint8_t { Ice, Rock, Iron };

constexpr bool is_known(AsteroidKind value) {
  switch (value) {
    case AsteroidKind::Ice:
    case AsteroidKind::Rock:
    case AsteroidKind::Iron:
      return true;
  }
  return false;
}
constexpr int kMaxRank = 3;

/// The key `radius_m` of the section `ship` is the field `ship_radius_m`.
struct Tuning {
#define KIRKWOOD_FIELD(type, section, name, initial, ...) \
  type section##_##name = static_cast<type>(initial);
  KIRKWOOD_TUNING_KEYS(KIRKWOOD_FIELD)
#undef KIRKWOOD_FIELD

  float radius_of_rank_m(int rank) const {
    return asteroid_radius_m * static_cast<float>(1 << rank);
  }
  float mass_of_rank_kg(int rank) const {
    return asteroid_mass_kg * static_cast<float>(1 << (3 * rank));
  }
  bool operator==(const Tuning&) const = default;
};

/// Asteroids of one size and kind that start in one region.
struct AsteroidGroup {
#define KIRKWOOD_FIELD(type, section, name, initial, ...) type name = static_cast<type>(initial);
  KIRKWOOD_GROUP_KEYS(KIRKWOOD_FIELD)
#undef KIRKWOOD_FIELD

  bool operator==(const AsteroidGroup&) const = default;
};

}  // namespace kirkwood::sim
