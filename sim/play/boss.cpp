#include "sim/play/boss.hpp"

#include <algorithm>
#include <array>

#include "sim/play/actors.hpp"
#include "sim/play/aiming.hpp"
#include "sim/play/attacks.hpp"
#include "sim/play/enemies.hpp"
#include "sim/play/scores.hpp"
#include "sim/play/ships.hpp"

namespace kirkwood::sim {
namespace {

constexpr float kThrustMps2 = 4;
constexpr std::size_t kMostHurled = 8;
/// What it is about to hurl glows up to this heat, which is the warning.
constexpr float kHurledHeat = 0.9F;

void open_weak_points(World& world, Slot boss) {
  Actors& actors = world.actors;
  const BossPhase& phase = boss_phase(world);
  for (Count i = 0; i < phase.weak_points; ++i) {
    const Slot point = add_actor(world, ActorKind::WeakPoint, actors.position[boss]);
    if (point != kNoSlot) actors.socket[point] = (4 * world.match.cleared() + i) % kBossSockets;
  }
  actors.spin.set(boss, world.random().unit_vector() * phase.spin_radps);
  actors.attack[boss] = Attack::Resting;
  actors.attack_ticks[boss] = to_ticks(phase.interval_s);
  place_weak_points(world);
}

/// Calls `use` for the nearest asteroids in the boss's reach, on its side that faces `towards`.
template <class Use>
void for_each_to_hurl(const Context& context, Slot boss, Vec3 towards, Use use) {
  const World& world = context.world;
  const Sphere reach{world.actors.position[boss],
                     world.tuning().boss_radius_m + world.tuning().boss_reach_m};
  std::array<std::pair<float, Slot>, kMostHurled> nearest;
  nearest.fill({reach.radius_m * reach.radius_m, kNoSlot});
  context.physics.for_each_near(world, reach, [&](Slot slot) {
    const Vec3 offset = world.space().offset(reach.center, world.asteroids.position[slot]);
    std::pair found{length_squared(offset), slot};
    if (!(dot(offset, towards) > 0 && found.first < reach.radius_m * reach.radius_m)) return;
    for (auto& place : nearest) {
      if (found < place) std::swap(found, place);
    }
  });
  for (Count i = 0; i < boss_phase(world).asteroids && nearest[i].second != kNoSlot; ++i)
    use(nearest[i].second);
}

void hurl(World& world, Slot asteroid, Slot seat) {
  const float speed_mps = std::min(boss_phase(world).hurl_mps, world.tuning().world_speed_cap_mps);
  const Vec3 offset =
      world.space().offset(world.asteroids.position[asteroid], world.ships.position[seat]);
  world.asteroids.velocity.set(asteroid,
                               leading(offset, world.ships.velocity[seat], speed_mps) * speed_mps);
  world.asteroids.pusher[asteroid] = kNoSeat;
}

void fire_at_every_ship(World& world, Slot boss, float range_m) {
  const Tuning& tuning = world.tuning();
  const BossPhase& phase = boss_phase(world);
  for (const Slot seat : world.ships.live()) {
    const Vec3 offset =
        world.space().offset(world.actors.position[boss], world.ships.position[seat]);
    if (!world.ships.is_flying(seat) || length(offset) > range_m) continue;
    const Vec3 from_hull = offset - direction(offset) * tuning.boss_radius_m;
    const Vec3 aim = leading(from_hull, world.ships.velocity[seat], tuning.bolt_speed_mps);
    for (Count i = 0; i < phase.bolts; ++i) {
      // The first is aimed true, and the rest are for a ship that dodges.
      fire_bolt(world, boss, direction(offset), aim, i == 0 ? 0 : phase.spread);
    }
  }
}

}  // namespace

Vec3 socket_direction(std::size_t socket) {
  // The corners of an icosahedron. Each four in a row ring the hull, and each two are opposite.
  constexpr std::array<std::array<float, 2>, 4> kRing{{{1, 1}, {-1, -1}, {-1, 1}, {1, -1}}};
  const int axis = static_cast<int>(socket / 4 % 3);
  Vec3 way(0);
  way[axis] = 0.525731F * kRing[socket % 4][0];
  way[(axis + 1) % 3] = 0.850651F * kRing[socket % 4][1];
  return way;
}

const BossPhase& boss_phase(const World& world) {
  static constexpr BossPhase kNone;
  const std::vector<BossPhase>& phases = world.level().phases;
  return phases.empty() ? kNone
                        : phases[std::min<std::size_t>(world.match.cleared(), phases.size() - 1)];
}

void add_boss(World& world) {
  open_weak_points(world, add_actor(world, ActorKind::Boss, kMiddleOfTheWorld));
}

void steer_boss(const Context& context) {
  World& world = context.world;
  Actors& actors = world.actors;
  const Slot boss = find_actor(world, ActorKind::Boss);
  if (boss == kNoSlot) return;
  const Tuning& tuning = world.tuning();
  const BossPhase& phase = boss_phase(world);
  const Slot seat = world.in_play() ? nearest_ship(world, actors.position[boss]) : kNoSlot;
  const bool hunting = seat != kNoSlot;
  const Vec3 offset =
      hunting ? world.space().offset(actors.position[boss], world.ships.position[seat]) : Vec3(0);
  const bool closing = length(offset) > tuning.boss_radius_m + tuning.boss_distance_m;
  actors.velocity.set(
      boss, approach(actors.velocity[boss], closing ? direction(offset) * phase.speed_mps : Vec3(0),
                     kThrustMps2 * kTickSeconds));
  actors.quarry[boss] = hunting ? static_cast<SeatId>(seat) : kNoSeat;

  const float range_m = tuning.boss_radius_m + tuning.bolt_speed_mps * tuning.bolt_lifetime_s;
  const bool fires = advance_attack(context, boss, {phase.warning_s, 1, phase.interval_s},
                                    hunting && length(offset) < range_m);
  if (!hunting) return;
  if (fires) fire_at_every_ship(world, boss, range_m);
  if (phase.asteroids == 0 || !(fires || actors.attack[boss] == Attack::Warning)) return;
  const float glow = kHurledHeat * charge_of(world, boss);
  for_each_to_hurl(context, boss, offset, [&](Slot asteroid) {
    if (world.asteroids.heat[asteroid] < glow) world.asteroids.heat.set(asteroid, glow);
    if (fires) hurl(world, asteroid, seat);
  });
}

void advance_boss(const Context& context) {
  World& world = context.world;
  const Slot boss = find_actor(world, ActorKind::Boss);
  if (boss == kNoSlot || !world.in_play()) return;
  if (world.match.wave_ticks()++ == 0)
    launch_enemies(world, boss_phase(world).raiders, boss_phase(world).drones);
  if (find_actor(world, ActorKind::WeakPoint) != kNoSlot) return;

  const Sphere hull = bounds_of(world, boss);
  if (++world.match.cleared() < world.level().phases.size()) {
    open_weak_points(world, boss);
    launch_enemies(world, boss_phase(world).raiders, boss_phase(world).drones);
    return context.report({.kind = EventKind::BossPhaseStarted,
                           .detail = static_cast<std::uint8_t>(world.match.cleared() + 1),
                           .position = hull.center});
  }
  for (const Slot seat : world.ships.live())
    award(world, seat, &Ships::enemy_points, world.tuning().score_boss);
  world.actors.free(boss);
  context.report({.kind = EventKind::ActorDestroyed,
                  .detail = static_cast<std::uint8_t>(ActorKind::Boss),
                  .position = hull.center,
                  .size = hull.radius_m});
}

void place_weak_points(World& world) {
  Actors& actors = world.actors;
  const Slot boss = find_actor(world, ActorKind::Boss);
  if (boss == kNoSlot) return;
  for (const Slot point : actors.live()) {
    if (actors.kind[point] != ActorKind::WeakPoint) continue;
    const Vec3 arm = rotate(actors.orientation[boss], socket_direction(actors.socket[point])) *
                     world.tuning().boss_radius_m;
    actors.position.set(point, world.space().moved(actors.position[boss], arm));
    actors.velocity.set(point,
                        limit_length(actors.velocity[boss] + cross(actors.spin[boss], arm), 1000));
  }
}

}  // namespace kirkwood::sim
