#pragma once

#include <cstdint>

#include "sim/math/vector.hpp"
#include "sim/rules/words.hpp"

// Every number of the rules, declared once. Level files, replay headers, the wire, range checks
// and the tables in docs/level-keys.md all walk this list.
//
// A key's default is what a replay or a file of format 1 means without that key, so a released
// default never changes, and a new key's default leaves play as it was.
//
//  KEY(type, section, name, default, lowest, highest, rules version that brought it, meaning)
// clang-format off
#define KIRKWOOD_TUNING_KEYS(KEY) \
  KEY(Vec3,  world, size_m, 240, 40, 20000, 1, "The sides of the box") \
  KEY(float, world, view_range_m, 200, 50, 400, 1, "How far a player sees") \
  KEY(float, world, speed_cap_mps, 60, 1, 200, 1, "No asteroid moves faster") \
  KEY(float, world, restitution, 1, 0, 1, 1, "1 bounces without loss, 0 not at all") \
  KEY(float, world, refill_s, 2, 0, 600, 1, "While there are fewer asteroids than at the start, one appears this often; 0 for never") \
  KEY(Vec3,  sky, colour, Vec3(0.04, 0.2, 0.3), 0, 1, 2, "Red, green and blue of the nebula on one side") \
  KEY(Vec3,  sky, other_colour, Vec3(0.25, 0.08, 0.26), 0, 1, 2, "The same on the other side") \
  KEY(Vec3,  sky, pole, Vec3(0.42, 0.89, 0.18), -1, 1, 2, "The nebula is a band around this direction") \
  KEY(Vec3,  sky, haze, Vec3(0.004, 0.008, 0.018), 0, 1, 2, "The colour that far things fade to") \
  KEY(Vec3,  sun, direction, Vec3(-0.62, 0.62, 0.42), -1, 1, 2, "Where the sun is") \
  KEY(Vec3,  sun, light, Vec3(1.9, 1.72, 1.48), 0, 4, 2, "Its red, green and blue") \
  KEY(float, planet, size, 0, 0, 1, 2, "Its radius over its distance; 0 for none") \
  KEY(Vec3,  planet, direction, Vec3(0, 0, -1), -1, 1, 2, "Where it is") \
  KEY(Vec3,  planet, colour, Vec3(0.8, 0.6, 0.4), 0, 1, 2, "Its red, green and blue") \
  KEY(bool,  planet, rings, 0, 0, 1, 2, "Whether it has rings") \
  KEY(Objective, campaign, objective, 0, 0, 4, 2, "What clears the level") \
  KEY(Count, campaign, quota, 20, 1, 1000000, 1, "Bursts that clear the level, or targets in a hunt") \
  KEY(float, campaign, time_limit_s, 180, 1, 36000, 1, "Time to clear the level; waves set their own") \
  KEY(float, campaign, par_s, 0, 0, 36000, 2, "The time to beat for a medal; 0 for half the limit") \
  KEY(Count, campaign, lives, 3, 1, 99, 1, "Ships that a player starts with") \
  KEY(Count, campaign, bonus_lives, 1, 0, 99, 1, "Ships gained for clearing the level") \
  KEY(float, scaling, per_player, 0, 0, 2, 2, "What each further player adds to quotas, waves and bosses") \
  KEY(Count, scaling, max_players, 8, 1, 128, 2, "Players beyond this many add nothing") \
  KEY(float, easy, amount, 1, 0.25, 4, 2, "Multiplies quotas, waves and bosses on easy") \
  KEY(float, easy, damage, 1, 0, 4, 2, "Multiplies damage to ships and the station on easy") \
  KEY(float, hard, amount, 1, 0.25, 4, 2, "Multiplies quotas, waves and bosses on hard") \
  KEY(float, hard, damage, 1, 0, 4, 2, "Multiplies damage to ships and the station on hard") \
  KEY(Count, versus, score_limit, 5000, 1, 100000000, 1, "The score that ends a round") \
  KEY(float, versus, time_limit_s, 300, 1, 36000, 1, "The longest round") \
  KEY(float, versus, asteroid_share, 1, 0, 1, 3, "The part of the score limit that a player or a team can earn from asteroids") \
  KEY(float, match, countdown_s, 3, 0, 60, 1, "The wait before play") \
  KEY(float, match, results_s, 6, 0, 60, 1, "How long results are shown") \
  KEY(float, asteroid, radius_m, 2, 0.25, 16, 1, "Radius at rank 0; each rank doubles it") \
  KEY(float, asteroid, mass_kg, 3000, 1, 1000000, 1, "Mass at rank 0; each rank multiplies it by 8") \
  KEY(float, asteroid, spin_radps, 1, 0, 10, 1, "Each spin component starts within ± this") \
  KEY(Count, asteroid, fragments, 3, 1, 8, 1, "Fragments of a burst") \
  KEY(float, asteroid, kick_mps, 6, 0, 100, 1, "How fast fragments fly apart") \
  KEY(float, asteroid, heat_per_rank, 0.4, 0.01, 1, 1, "Each rank multiplies a hit's heat by this") \
  KEY(bool,  asteroid, credit_kills, 0, 0, 1, 2, "Whether its kills count for the player who last pushed it") \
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
  KEY(float, ship, spawn_cone, 0, 0, 2, 2, "A new ship avoids this cone ahead of each rival, in sideways metres per metre") \
  KEY(float, ship, facing_m, 0, 0, 150, 3, "A new ship faces an asteroid that can burst, from this far; 0 for any place and heading") \
  KEY(float, gun, interval_s, 0.15, 0.01, 10, 1, "Time between shots") \
  KEY(float, gun, rapid_interval_s, 0.083, 0.01, 10, 1, "The same with rapid fire") \
  KEY(float, gun, speed_mps, 180, 1, 2000, 1, "A shot's speed, added to the ship's") \
  KEY(float, gun, lifetime_s, 0.9, 0.02, 10, 1, "How long a shot flies") \
  KEY(float, gun, radius_m, 0.4, 0, 4, 1, "A shot's radius") \
  KEY(float, gun, push_newton_s, 3000, 0, 10000000, 1, "The impulse that a hit gives an asteroid") \
  KEY(float, gun, damage, 14, 0, 100000, 1, "Shield that a hit takes from a rival or an enemy") \
  KEY(float, gun, spread, 0.05, 0, 1, 1, "Sideways metres per metre of a spread shot's outer two") \
  KEY(Count, missile, rounds, 0, 0, 99, 2, "Missiles that a new ship has; 0 leaves them and their pickups out") \
  KEY(Count, missile, max_rounds, 6, 1, 99, 2, "Pickups refill a ship up to this many") \
  KEY(float, missile, interval_s, 1, 0.1, 60, 2, "Time between launches") \
  KEY(float, missile, speed_mps, 70, 1, 200, 2, "Top speed") \
  KEY(float, missile, thrust_mps2, 40, 1, 1000, 2, "Acceleration, and so how tightly it turns") \
  KEY(float, missile, lifetime_s, 3.5, 0.1, 20, 2, "It explodes after this long") \
  KEY(float, missile, radius_m, 1.2, 0.25, 4, 2, "Radius, for what it strikes and for shots at it") \
  KEY(float, missile, lock_cone, 0.3, 0, 2, 2, "It locks on within this cone, in sideways metres per metre") \
  KEY(float, missile, lock_range_m, 150, 1, 400, 2, "It locks on within this distance") \
  KEY(float, missile, blast_m, 10, 0.5, 100, 2, "The blast reaches whatever has its surface this near") \
  KEY(float, missile, damage, 60, 0, 100000, 2, "Shield that the blast takes from an enemy or a rival") \
  KEY(float, missile, push_newton_s, 200000, 0, 10000000, 2, "The impulse that the blast gives an asteroid") \
  KEY(float, missile, heat_hits, 12, 0, 1000, 2, "The blast heats an asteroid as this many shots do") \
  KEY(Count, drone, count, 0, 0, 256, 1, "Drones alive at once") \
  KEY(float, drone, interval_s, 8, 0.01, 600, 1, "Time between launches") \
  KEY(float, drone, distance_m, 90, 1, 1000, 1, "A drone appears this far from a ship") \
  KEY(float, drone, radius_m, 1.6, 0.25, 16, 1, "Radius") \
  KEY(float, drone, speed_mps, 24, 1, 200, 1, "Top speed") \
  KEY(float, drone, thrust_mps2, 20, 1, 1000, 1, "Acceleration") \
  KEY(float, drone, trigger_m, 5, 0.5, 50, 1, "It explodes this near a ship's centre") \
  KEY(float, drone, blast_m, 10, 0.5, 100, 1, "The blast reaches this far") \
  KEY(float, drone, damage, 45, 0, 100000, 1, "Shield that the blast takes") \
  KEY(Count, raider, count, 0, 0, 64, 2, "Raiders alive at once, besides those of waves") \
  KEY(float, raider, interval_s, 12, 0.01, 600, 2, "Time between their launches") \
  KEY(float, raider, distance_m, 130, 1, 1000, 2, "A raider appears this far from a ship") \
  KEY(float, raider, radius_m, 2.6, 0.25, 16, 2, "Radius") \
  KEY(float, raider, shield, 70, 1, 100000, 2, "Damage that destroys it") \
  KEY(float, raider, speed_mps, 26, 1, 200, 2, "Top speed") \
  KEY(float, raider, thrust_mps2, 22, 1, 1000, 2, "Acceleration") \
  KEY(float, raider, range_m, 85, 1, 400, 2, "It opens fire from this far") \
  KEY(Count, raider, bolts, 3, 0, 32, 2, "Bolts in one burst") \
  KEY(float, raider, break_s, 2.5, 0.1, 60, 2, "How long it breaks off after a burst") \
  KEY(float, bolt, warning_s, 0.8, 0.1, 10, 2, "How long a raider or a target glows before it fires") \
  KEY(float, bolt, interval_s, 0.15, 0.02, 10, 2, "Time between the bolts of a burst") \
  KEY(float, bolt, speed_mps, 80, 1, 400, 2, "Speed") \
  KEY(float, bolt, lifetime_s, 2.2, 0.02, 10, 2, "How long it flies") \
  KEY(float, bolt, radius_m, 0.5, 0, 4, 2, "Radius") \
  KEY(float, bolt, scatter, 0.02, 0, 1, 2, "How far it may stray from its aim, in sideways metres per metre") \
  KEY(float, bolt, damage, 14, 0, 100000, 2, "Shield that it takes from a ship or the station") \
  KEY(Count, target, at_once, 2, 1, 16, 2, "Targets of a hunt that are in the world together") \
  KEY(float, target, radius_m, 4, 0.25, 16, 2, "Radius") \
  KEY(float, target, shield, 140, 1, 100000, 2, "Damage that destroys it") \
  KEY(Count, target, bolts, 0, 0, 32, 2, "Bolts in one burst; 0 for an unarmed target") \
  KEY(float, target, range_m, 110, 1, 400, 2, "It opens fire from this far") \
  KEY(float, target, interval_s, 2, 0.1, 60, 2, "Its rest between bursts") \
  KEY(float, station, radius_m, 12, 1, 64, 2, "Radius") \
  KEY(float, station, shield, 1000, 1, 1000000, 2, "Damage that destroys it") \
  KEY(float, station, damage_per_kj, 0.1, 0, 1000, 2, "Shield lost per kJ of an asteroid's impact") \
  KEY(BossModel, boss, model, 0, 0, 1, 2, "Its look and its name") \
  KEY(float, boss, radius_m, 16, 4, 64, 2, "Radius of its hull, which nothing harms") \
  KEY(float, boss, weak_point_radius_m, 3, 0.25, 16, 2, "Radius of a weak point") \
  KEY(float, boss, distance_m, 60, 0, 400, 2, "It closes on the nearest ship until it is this near") \
  KEY(float, boss, reach_m, 60, 1, 200, 2, "It hurls asteroids from this far outside its hull") \
  KEY(float, pickup, chance, 0.06, 0, 1, 1, "The chance that a burst drops one") \
  KEY(float, pickup, lifetime_s, 25, 0.02, 600, 1, "How long it waits to be taken") \
  KEY(float, pickup, radius_m, 4, 0.25, 16, 1, "It is taken from this far outside a ship") \
  KEY(float, pickup, duration_s, 15, 0, 600, 1, "How long rapid fire and spread shot last") \
  KEY(float, pickup, shield, 60, 0, 100000, 1, "Shield that a shield pickup restores") \
  KEY(Count, pickup, missiles, 2, 1, 99, 2, "Missiles in a missile pickup") \
  KEY(Count, score, asteroid, 10, 0, 100000, 1, "For a burst, times its rank plus one") \
  KEY(Count, score, drone, 50, 0, 100000, 1, "For shooting a drone") \
  KEY(Count, score, kill, 500, 0, 100000, 1, "For destroying a rival") \
  KEY(Count, score, raider, 150, 0, 100000, 2, "For destroying a raider") \
  KEY(Count, score, target, 300, 0, 100000, 2, "For destroying a target or a weak point") \
  KEY(Count, score, boss, 2000, 0, 100000, 2, "For each player, when the boss is destroyed") \
  KEY(Count, score, second_left, 5, 0, 10000, 1, "For each second left when a level is cleared") \
  KEY(Count, pool, asteroids, 0, 0, 2000000, 1, "Slots for asteroids; 0 for a quarter more than the level starts with, plus 256") \
  KEY(Count, pool, shots_per_seat, 40, 1, 256, 1, "Slots for shots, for each seat of the match") \
  KEY(Count, pool, drones, 32, 0, 256, 1, "Slots for drones") \
  KEY(Count, pool, raiders, 32, 0, 128, 2, "Slots for raiders") \
  KEY(Count, pool, spare_actors, 0, 0, 1000, 3, "Further slots for raiders and targets, for those that a scenario places") \
  KEY(Count, pool, bolts, 256, 0, 1024, 2, "Slots for bolts") \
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

// The keys of one [[waves]] entry.
#define KIRKWOOD_WAVE_KEYS(KEY) \
  KEY(float, waves, pause_s, 4, 0, 60, 2, "The quiet time before it") \
  KEY(float, waves, duration_s, 45, 1, 600, 2, "It ends after this long, or sooner once nothing threatens; asteroids always do, unless there is a station") \
  KEY(Count, waves, raiders, 0, 0, 64, 2, "Raiders that it brings") \
  KEY(Count, waves, drones, 0, 0, 64, 2, "Drones that it brings") \
  KEY(Count, waves, asteroids, 0, 0, 64, 2, "Asteroids that fall on the station, or else on a ship") \
  KEY(Count, waves, rank, 1, 0, 3, 2, "Their size") \
  KEY(AsteroidKind, waves, kind, 1, 0, 2, 2, "What they are made of") \
  KEY(float, waves, speed_mps, 10, 3, 200, 2, "Their speed") \
  KEY(float, waves, distance_m, 120, 10, 400, 2, "They start from this far, or up to a quarter more")

// The keys of one [[phases]] entry: a stage of the fight with a boss.
#define KIRKWOOD_PHASE_KEYS(KEY) \
  KEY(Count, phases, weak_points, 4, 1, 12, 2, "Destroying them all ends the phase") \
  KEY(float, phases, shield, 200, 1, 100000, 2, "Damage that destroys one") \
  KEY(float, phases, speed_mps, 6, 0, 100, 2, "The boss's speed") \
  KEY(float, phases, spin_radps, 0.2, 0, 3, 2, "How fast it turns") \
  KEY(float, phases, interval_s, 3, 0.1, 60, 2, "Its rest between attacks") \
  KEY(float, phases, warning_s, 1.2, 0.1, 10, 2, "How long it glows before one") \
  KEY(Count, phases, bolts, 5, 0, 32, 2, "Bolts that an attack fires at each ship in range") \
  KEY(float, phases, spread, 0.12, 0, 1, 2, "How widely, in sideways metres per metre") \
  KEY(Count, phases, asteroids, 0, 0, 8, 2, "Asteroids that an attack hurls") \
  KEY(float, phases, hurl_mps, 40, 1, 200, 2, "Their speed") \
  KEY(Count, phases, raiders, 0, 0, 64, 2, "Raiders that come when the phase begins") \
  KEY(Count, phases, drones, 0, 0, 64, 2, "Drones that come with them")

// What the maker of a match chooses, whatever its levels.
#define KIRKWOOD_OPTION_KEYS(KEY) \
  KEY(Difficulty, options, difficulty, 1, 0, 2, 2, "Of a campaign") \
  KEY(bool,  options, teams, 0, 0, 1, 2, "Whether rivals form two teams") \
  KEY(Count, options, score_limit, 0, 0, 100000000, 2, "The score that ends a round; 0 for the arena's") \
  KEY(Count, options, time_limit_s, 0, 0, 36000, 2, "The longest round; 0 for the arena's") \
  KEY(bool,  options, warm_up, 0, 0, 1, 2, "Whether the match waits until its people are ready") \
  KEY(BotSkill, options, bot_skill, 0, 0, 3, 2, "How well the match's own bots fly")
// clang-format on

namespace kirkwood::sim {

using Count = std::uint32_t;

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
  /// What one shot adds to an asteroid's heat.
  float heat_per_hit(AsteroidKind kind, int rank) const {
    float heat = kind == AsteroidKind::Ice    ? ice_heat_per_hit
                 : kind == AsteroidKind::Rock ? rock_heat_per_hit
                                              : iron_heat_per_hit;
    for (int i = 0; i < rank; ++i) heat *= asteroid_heat_per_rank;
    return heat;
  }
  float cooling_per_s(AsteroidKind kind) const {
    return kind == AsteroidKind::Ice    ? ice_cooling_per_s
           : kind == AsteroidKind::Rock ? rock_cooling_per_s
                                        : iron_cooling_per_s;
  }
  bool operator==(const Tuning&) const = default;
};

#define KIRKWOOD_FIELD(type, section, name, initial, ...) type name = static_cast<type>(initial);

/// Asteroids of one size and kind that start in one region.
struct AsteroidGroup {
  KIRKWOOD_GROUP_KEYS(KIRKWOOD_FIELD)
  bool operator==(const AsteroidGroup&) const = default;
};

/// What comes at the players together, in a level where they defend or survive.
struct Wave {
  KIRKWOOD_WAVE_KEYS(KIRKWOOD_FIELD)
  bool operator==(const Wave&) const = default;
};

struct BossPhase {
  KIRKWOOD_PHASE_KEYS(KIRKWOOD_FIELD)
  bool operator==(const BossPhase&) const = default;
};

struct MatchOptions {
  KIRKWOOD_OPTION_KEYS(KIRKWOOD_FIELD)
  bool operator==(const MatchOptions&) const = default;
};

#undef KIRKWOOD_FIELD

}  // namespace kirkwood::sim
