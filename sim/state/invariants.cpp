#include "sim/state/invariants.hpp"

#include <cmath>

namespace kirkwood::sim {
namespace {

Error broken(const Pool& pool, Slot slot, std::string_view column, const char* how) {
  return {std::string(pool.name()) + "[" + std::to_string(slot) + "]." + std::string(column) + " " +
          how};
}

std::optional<Error> check_columns(const Pool& pool) {
  for (const ColumnData& column : std::span(pool.columns()).subspan(1)) {
    const Slot slot = column.first_invalid({pool.generations(), pool.extent()});
    if (slot < pool.extent()) return broken(pool, slot, column.spec().name, "is out of range");
  }
  return std::nullopt;
}

/// What the rules lack is neither hashed nor saved, so a value there would be lost in a replay.
std::optional<Error> check_untouched(const Pool& pool, const Rules& rules) {
  constexpr const char* kTouched = "is set, but these rules lack it";
  if (!rules.has(pool.feature()) && pool.extent() > 0)
    return broken(pool, pool.extent() - 1, "generation", kTouched);
  for (const ColumnData& column : pool.columns()) {
    if (rules.has(column.spec().feature)) continue;
    for (Slot slot = 0; slot < pool.extent(); ++slot) {
      if (!column.is_initial(slot)) return broken(pool, slot, column.spec().name, kTouched);
    }
  }
  return std::nullopt;
}

/// Taking a pickup of missiles would set a column that rules without them lack.
std::optional<Error> check_pickups(const World& world) {
  for (const Slot slot : world.pickups.live()) {
    if (world.pickups.kind[slot] == PickupKind::Missiles && !world.rules.has(Feature::Missiles))
      return broken(world.pickups, slot, "kind", "is out of range");
  }
  return std::nullopt;
}

std::optional<Error> check_orientations(const SpinningBodies& bodies) {
  for (const Slot slot : bodies.live()) {
    if (std::abs(length_squared(bodies.orientation[slot]) - 1) > 1e-3F) {
      return broken(bodies, slot, "orientation", "is not of unit length");
    }
  }
  return std::nullopt;
}

template <class Owned>
std::optional<Error> check_owners(const Owned& bodies, const Ships& ships) {
  for (const Slot slot : bodies.live()) {
    if (!ships.is_live(bodies.owner[slot]))
      return broken(bodies, slot, "owner", "is an empty seat");
  }
  return std::nullopt;
}

std::optional<Error> check_asteroids(const World& world) {
  const Asteroids& asteroids = world.asteroids;
  const Tuning& tuning = world.tuning();
  const float largest_m = world.level().radius_limit_m();
  for (const Slot slot : asteroids.live()) {
    const std::int8_t rank = asteroids.rank[slot];
    if (rank < 0 || asteroids.radius_m[slot] != tuning.radius_of_rank_m(rank) ||
        asteroids.mass_kg[slot] != tuning.mass_of_rank_kg(rank) ||
        asteroids.radius_m[slot] > largest_m) {
      return broken(asteroids, slot, "rank", "does not match its size or the level");
    }
    if (length(asteroids.velocity[slot]) > 1.5F * tuning.world_speed_cap_mps) {
      return broken(asteroids, slot, "velocity_mps", "is over the speed cap");
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Error> check_invariants(const World& world) {
  if (!world.match.is_live(0) || world.match.level() >= world.rules.levels.size()) {
    return broken(world.match, 0, "level", "is not one of the match's levels");
  }
  for (const Pool* pool : world.pools()) {
    if (auto error = check_columns(*pool)) return error;
    if (auto error = check_untouched(*pool, world.rules)) return error;
  }
  if (auto error = check_orientations(world.asteroids)) return error;
  if (auto error = check_orientations(world.ships)) return error;
  if (auto error = check_orientations(world.actors)) return error;
  if (auto error = check_owners(world.shots, world.ships)) return error;
  if (auto error = check_owners(world.missiles, world.ships)) return error;
  if (auto error = check_pickups(world)) return error;
  return check_asteroids(world);
}

}  // namespace kirkwood::sim
