#include <algorithm>
#include <cmath>

#include "client/scene/draw_list.hpp"

namespace kirkwood::client {
namespace {

using sim::ActorKind;
using sim::Vec3;

const Vec3 kEnemyRed{1, 0.16F, 0.1F};

struct Look {
  Hull hull;
  Vec3 colour;
};

Look look_of(ActorKind kind, const sim::Tuning& tuning) {
  switch (kind) {
    case ActorKind::Raider:
      break;
    case ActorKind::Target:
      return {Hull::Target, tuning.target_bolts > 0 ? Vec3(1, 0.3F, 0.7F) : Vec3(1, 0.7F, 0.2F)};
    case ActorKind::Station:
      return {Hull::Station, {0.3F, 1, 0.6F}};
    case ActorKind::Boss:
      if (tuning.boss_model == sim::BossModel::Foreman) return {Hull::Foreman, {1, 0.42F, 0.08F}};
      return {Hull::Shepherd, {0.72F, 0.3F, 1}};
    case ActorKind::WeakPoint:
      return {Hull::WeakPoint, {1, 0.85F, 0.3F}};
  }
  return {Hull::Raider, kEnemyRed};
}

/// The warning: a light that swells at the gun, inside a ring that closes on it.
void add_charge(const Sight& sight, const protocol::ActorView& actor, const Sighting& seen,
                sim::Quat turn, DrawList& list) {
  const float charge = actor.charge;
  Vec3 gun = sim::rotate(turn, sim::kForward);
  const protocol::ShipView* quarry = sight.view().ship(actor.quarry);
  if (quarry != nullptr && actor.kind != ActorKind::Raider) {
    gun = sim::direction(sight.view().space.offset(actor.position, quarry->flight.position));
  }
  const Vec3 at = seen.offset_m + gun * actor.radius_m;
  const float size_m = 1.2F + 0.3F * actor.radius_m + 0.012F * seen.distance_m;
  const Vec3 light = Vec3(1, 0.28F, 0.14F) * seen.opacity;
  list.add_sprite(SpriteStyle::Glow, at, size_m * (0.5F + charge), light * (0.8F + 2.4F * charge));
  if (charge < 1)
    list.add_sprite(SpriteStyle::Ring, at, size_m * (3.2F - 2.4F * charge),
                    light * (0.4F + charge));
}

void list_actor(const Sight& sight, const protocol::ActorView& actor, DrawList& list) {
  const protocol::View& view = sight.view();
  const Look look = look_of(actor.kind, view.tuning);
  const float radius_m = actor.radius_m;
  const sim::Quat turn =
      sim::tumble(actor.orientation_at(view.tick), actor.spin * sight.fraction());
  const Vec3 nearest_m = sight.offset(actor.position_at(view.tick), actor.velocity);
  // What is nearly destroyed flickers faster.
  const float pulse = 0.75F + 0.25F * std::sin(sight.phase(actor.health < 0.35F ? 3 : 1) +
                                               static_cast<float>(actor.id.slot));
  sight.for_each_image(nearest_m, 3 * radius_m, [&](const Sighting& seen) {
    const Vec3 light = look.colour * seen.opacity;
    list.add_hull(look.hull, seen, radius_m, turn, look.colour);
    if (actor.charge > 0) add_charge(sight, actor, seen, turn, list);
    if (!is_enemy(actor.kind)) return;
    if (actor.kind != ActorKind::WeakPoint) list.add_beacon(seen, look.colour);
    if (actor.kind == ActorKind::Raider) {
      const float pace = std::min(sim::length(actor.velocity) / view.tuning.raider_speed_mps, 1.5F);
      list.add_sprite(SpriteStyle::Glow,
                      seen.offset_m + sim::rotate(turn, {0, 0, 0.85F * radius_m}), 0.26F * radius_m,
                      light * 1.8F, sim::rotate(turn, {0, 0, (0.3F + 1.4F * pace) * radius_m}));
    } else {
      list.add_sprite(SpriteStyle::Glow, seen.offset_m, 1.7F * radius_m, light * (0.5F * pulse));
    }
  });
}

void list_bolt(const Sight& sight, const protocol::BoltView& bolt, DrawList& list) {
  const protocol::View& view = sight.view();
  if (bolt.expires <= view.tick) return;
  const Vec3 tail_m = sim::direction(bolt.velocity) * -5.0F;
  sight.for_each_image(
      sight.offset(bolt.position_at(view.tick), bolt.velocity), 7, [&](const Sighting& seen) {
        list.add_sprite(SpriteStyle::Glow, seen.offset_m,
                        view.tuning.bolt_radius_m + 0.3F + seen.distance_m * 0.009F,
                        kEnemyRed * (3.2F * seen.opacity), tail_m);
      });
}

void list_missile(const Sight& sight, const protocol::MissileView& missile, DrawList& list) {
  const protocol::View& view = sight.view();
  const Vec3 way = sim::direction(missile.velocity);
  const Vec3 colour = seat_colour(view, missile.owner);
  const float radius_m = view.tuning.missile_radius_m;
  sight.for_each_image(
      sight.offset(missile.position_at(view.tick), missile.velocity), 14,
      [&](const Sighting& seen) {
        list.add_hull(Hull::Missile, seen, radius_m, turn_between(sim::kForward, way), colour);
        const Vec3 nozzle_m = seen.offset_m - way * radius_m;
        list.add_sprite(SpriteStyle::Glow, nozzle_m, 0.6F + seen.distance_m * 0.01F,
                        Vec3(2.6F, 1.5F, 0.6F) * seen.opacity, way * -3.0F);
        list.add_sprite(SpriteStyle::Glow, nozzle_m, 0.8F, colour * (0.6F * seen.opacity),
                        way * -12.0F);
      });
}

}  // namespace

void list_actors(const Sight& sight, DrawList& list) {
  const protocol::View& view = sight.view();
  for (const auto& actor : view.actors) list_actor(sight, actor, list);
  for (const auto& bolt : view.bolts) list_bolt(sight, bolt, list);
  for (const auto& missile : view.missiles) list_missile(sight, missile, list);
}

}  // namespace kirkwood::client
