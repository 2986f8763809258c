#include "sim/play/spawning.hpp"

#include "sim/play/actors.hpp"
#include "sim/play/aiming.hpp"
#include "sim/play/scaling.hpp"

namespace kirkwood::sim {
namespace {

/// A region is at most 20% full, so this many tries all but never fail. If they do, the asteroid
/// starts overlapping another, and they drift apart.
constexpr int kScatterTries = 200;
constexpr int kTriesPerTick = 8;
/// The clearance asked for a ship shrinks to nothing over this many ticks of failure. After them, a
/// rival's line of fire will do too.
constexpr std::uint8_t kRelaxTicks = 30;

/// Ships that defend a station appear within this distance of it, along each axis.
constexpr float kGuardM = 50;

bool clear_of_actors(const World& world, Sphere area) {
  for (const Slot actor : world.actors.live()) {
    const Sphere body = bounds_of(world, actor);
    if (world.space().within(area.center, body.center, area.radius_m + body.radius_m)) return false;
  }
  return true;
}

/// A shot can fly farther than half the world, so this looks across the seams too.
bool in_line_of_fire(const World& world, Slot seat, Position position) {
  const Tuning& tuning = world.tuning();
  if (tuning.ship_spawn_cone == 0) return false;
  for (const Slot rival : world.ships.live()) {
    if (!world.ships.is_flying(rival) || !world.are_rivals(seat, rival)) continue;
    const Vec3 nose = rotate(world.ships.orientation[rival], kForward);
    const Vec3 nearest = world.space().offset(world.ships.position[rival], position);
    for (int image = 0; image < 27; ++image) {
      const Vec3 offset = nearest + Vec3(glm::ivec3(image % 3, image / 3 % 3, image / 9) - 1) *
                                        world.space().size_m;
      if (length(offset) > tuning.gun_speed_mps * tuning.gun_lifetime_s) continue;
      if (miss_of(nose, offset, tuning.ship_radius_m).value_or(1e9F) < tuning.ship_spawn_cone)
        return true;
    }
  }
  return false;
}

Sphere random_place(World& world, const AsteroidGroup& group) {
  Position position = world.random().position();
  for (int axis = 0; axis < 3; ++axis) {
    const auto middle = static_cast<std::int64_t>(group.center[axis] * 4294967296.0);
    const auto offset = static_cast<std::int64_t>(static_cast<std::int32_t>(position[axis]) *
                                                  double{group.extent[axis]});
    position[axis] = static_cast<std::uint32_t>(middle + offset);
  }
  return {position, world.tuning().radius_of_rank_m(static_cast<int>(group.rank))};
}

void add_from_group(World& world, const AsteroidGroup& group, Position position) {
  const Vec3 velocity = limit_length(group.drift_mps + world.random().in_cube(group.speed_mps),
                                     world.tuning().world_speed_cap_mps);
  add_asteroid(world, static_cast<int>(group.rank), group.kind, position, velocity);
}

/// A group that can be destroyed, chosen in proportion to its size; null if there is none.
const AsteroidGroup* random_destructible_group(World& world) {
  const AsteroidGroup* chosen = nullptr;
  Count seen = 0;
  for (const AsteroidGroup& group : world.level().groups) {
    if (group.kind == AsteroidKind::Iron || group.count == 0) continue;
    seen += group.count;
    if (world.random().below(seen) < group.count) chosen = &group;
  }
  return chosen;
}

struct SpawnPoint {
  Position position;
  std::optional<Quat> heading;  ///< None for any.
};

/// A place from which a ship looks at a random asteroid. None if the one drawn will not burst.
std::optional<SpawnPoint> facing_an_asteroid(World& world) {
  const Asteroids& asteroids = world.asteroids;
  if (asteroids.count() == 0) return std::nullopt;
  const Slot slot = world.random().below(asteroids.extent());
  if (!asteroids.is_live(slot) || asteroids.colour[slot] == AsteroidKind::Iron) return std::nullopt;
  const Sphere body = asteroids.bounds(slot);
  const Quat heading = world.random().orientation();
  const float distance_m = body.radius_m + world.tuning().ship_facing_m;
  return SpawnPoint{world.space().moved(body.center, rotate(heading, kForward) * -distance_m),
                    heading};
}

SpawnPoint draw_spawn_point(World& world) {
  const Tuning& tuning = world.tuning();
  if (world.plays(Objective::Defend)) {
    return {world.space().moved(kMiddleOfTheWorld,
                                world.random().in_cube(tuning.station_radius_m + kGuardM))};
  }
  if (tuning.ship_facing_m > 0) {
    if (const std::optional<SpawnPoint> point = facing_an_asteroid(world)) return *point;
  }
  return {world.random().position()};
}

std::optional<SpawnPoint> find_spawn_point(const Context& context, Slot seat) {
  World& world = context.world;
  const Tuning& tuning = world.tuning();
  const auto is_clear = [&](Position position, float clearance_m) {
    const Sphere area{position, tuning.ship_radius_m + clearance_m};
    return clear_of_asteroids(context, area) && clear_of_craft(world, area);
  };
  if (world.ships.status[seat] == ShipStatus::Parked && is_clear(world.ships.position[seat], 0)) {
    return SpawnPoint{world.ships.position[seat]};
  }
  std::uint8_t& failures = world.ships.failed_spawns[seat];
  const float strictness = 1 - static_cast<float>(std::min(failures, kRelaxTicks)) / kRelaxTicks;
  for (int i = 0; i < kTriesPerTick; ++i) {
    const SpawnPoint point = draw_spawn_point(world);
    const bool exposed = failures < kRelaxTicks && in_line_of_fire(world, seat, point.position);
    if (!exposed && is_clear(point.position, tuning.ship_clearance_m * strictness)) return point;
  }
  if (failures < kRelaxTicks) ++failures;
  return std::nullopt;
}

void reset_ship(World& world, Slot seat) {
  Ships& ships = world.ships;
  ships.velocity.set(seat, Vec3(0));
  ships.spin.set(seat, Vec3(0));
  ships.orientation.set(seat, world.random().orientation());
  ships.shield[seat] = world.tuning().ship_shield;
  ships.boost[seat] = 1;
  ships.missiles[seat] = world.tuning().missile_rounds;
  ships.reload_ticks[seat] = 0;
  ships.rapid_ticks[seat] = 0;
  ships.spread_ticks[seat] = 0;
  ships.recharge_ticks[seat] = 0;
  ships.invulnerable_ticks[seat] = to_ticks(world.tuning().ship_invulnerable_s);
}

}  // namespace

bool clear_of_asteroids(const Context& context, Sphere area) {
  const World& world = context.world;
  bool clear = true;
  context.physics.for_each_near(world, area, [&](Slot slot) {
    const Sphere body = world.asteroids.bounds(slot);
    if (world.space().within(area.center, body.center, area.radius_m + body.radius_m)) {
      clear = false;
    }
  });
  return clear;
}

bool clear_of_craft(const World& world, Sphere area) {
  const auto meets = [&](Position position, float radius_m) {
    return world.space().within(area.center, position, area.radius_m + radius_m);
  };
  for (const Slot seat : world.ships.live()) {
    if (!world.ships.is_flying(seat)) continue;
    if (meets(world.ships.position[seat], world.tuning().ship_radius_m)) return false;
  }
  for (const Slot drone : world.drones.live()) {
    if (meets(world.drones.position[drone], world.tuning().drone_radius_m)) return false;
  }
  return clear_of_actors(world, area);
}

Slot add_asteroid(World& world, int rank, AsteroidKind kind, Position position, Vec3 velocity) {
  Asteroids& asteroids = world.asteroids;
  const Tuning& tuning = world.tuning();
  const Slot slot = asteroids.take();
  if (slot == kNoSlot) return slot;
  asteroids.position.set(slot, position);
  asteroids.velocity.set(slot, velocity);
  asteroids.spin.set(slot, world.random().in_cube(tuning.asteroid_spin_radps));
  asteroids.orientation.set(slot, world.random().orientation());
  asteroids.radius_m[slot] = tuning.radius_of_rank_m(rank);
  asteroids.mass_kg[slot] = tuning.mass_of_rank_kg(rank);
  asteroids.rank[slot] = static_cast<std::int8_t>(rank);
  asteroids.colour[slot] = kind;
  asteroids.heat_rate[slot] = tuning.cooling_per_s(kind);
  return slot;
}

void scatter_asteroids(const Context& context) {
  World& world = context.world;
  context.physics.refresh(world);
  for (int rank = kMaxRank; rank >= 0; --rank) {
    for (const AsteroidGroup& group : world.level().groups) {
      if (group.rank != static_cast<Count>(rank)) continue;
      for (Count i = 0; i < group.count; ++i) {
        Sphere place = random_place(world, group);
        for (int tries = 1; tries < kScatterTries &&
                            !(clear_of_asteroids(context, place) && clear_of_actors(world, place));
             ++tries) {
          place = random_place(world, group);
        }
        add_from_group(world, group, place.center);
        context.physics.refresh(world);
      }
    }
  }
}

void refill_asteroids(const Context& context) {
  World& world = context.world;
  const Tuning& tuning = world.tuning();
  count_down(world.match.refill_ticks());
  if (!guns_work(world.match.phase()) || tuning.world_refill_s == 0 ||
      world.match.refill_ticks() > 0)
    return;
  world.match.refill_ticks() = to_ticks(tuning.world_refill_s / std::max(level_scale(world), 1.0F));
  if (world.asteroids.count() >= world.level().asteroid_count()) return;
  // In a small world the full distance from a ship would leave no place at all.
  const Vec3 size_m = tuning.world_size_m;
  const float distance_m =
      std::min({2 * tuning.ship_clearance_m, size_m.x / 4, size_m.y / 4, size_m.z / 4});
  const AsteroidGroup* group = random_destructible_group(world);
  for (int i = 0; group != nullptr && i < kTriesPerTick; ++i) {
    const Sphere place = random_place(world, *group);
    if (clear_of_asteroids(context, place) &&
        clear_of_craft(world, {place.center, place.radius_m + distance_m})) {
      add_from_group(world, *group, place.center);
      context.physics.refresh(world);
      return;
    }
  }
}

void spawn_ships(const Context& context) {
  World& world = context.world;
  Ships& ships = world.ships;
  for (const Slot seat : ships.live()) {
    const ShipStatus status = ships.status[seat];
    if (status != ShipStatus::Waiting && status != ShipStatus::Parked) continue;
    count_down(ships.respawn_ticks[seat]);
    if (ships.away[seat] != 0 || ships.respawn_ticks[seat] > 0) continue;
    const std::optional<SpawnPoint> spawn_point = find_spawn_point(context, seat);
    if (!spawn_point) continue;
    if (status == ShipStatus::Waiting) reset_ship(world, seat);
    ships.position.set(seat, spawn_point->position);
    if (spawn_point->heading) ships.orientation.set(seat, *spawn_point->heading);
    ships.status[seat] = ShipStatus::Flying;
    ships.failed_spawns[seat] = 0;
    context.report({.kind = EventKind::ShipSpawned,
                    .seat = static_cast<SeatId>(seat),
                    .position = spawn_point->position});
  }
}

}  // namespace kirkwood::sim
