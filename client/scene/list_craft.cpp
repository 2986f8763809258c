#include "client/scene/camera_rig.hpp"
#include "client/scene/draw_list.hpp"
#include "client/scene/hull_shapes.hpp"

namespace kirkwood::client {
namespace {

using sim::Quat;
using sim::Vec3;

Quat spun(Vec3 axis, float angle) {
  const Vec3 part = sim::direction(axis) * std::sin(angle / 2);
  return {std::cos(angle / 2), part.x, part.y, part.z};
}

float seconds_left(const Sight& sight, sim::Tick expires) {
  const auto ticks = static_cast<std::int64_t>(expires - sight.view().tick);
  return (static_cast<float>(ticks) - sight.fraction()) * sim::kTickSeconds;
}

void add_exhaust(const Sight& sight, const protocol::ShipView& ship, const Sighting& seen,
                 Quat turn, DrawList& list) {
  const float radius_m = sight.view().tuning.ship_radius_m;
  const bool boosting = ship.input.holds(sim::Input::kBoost) && ship.flight.boost > 0;
  const float ahead = std::max(-ship.input.thrust[2] / float{sim::Input::kFullThrust}, 0.0F);
  const float power = (0.2F + 0.8F * ahead) * (boosting ? 1.8F : 1.0F) *
                      (1 + 0.08F * std::sin(sight.phase(17) + static_cast<float>(ship.seat)));
  const Vec3 colour = (seat_colour(sight.view(), ship.seat) + 0.15F) * seen.opacity;
  const Vec3 plume_m = sim::rotate(turn, {0, 0, power * radius_m});
  for (const float side : {-1.0F, 1.0F}) {
    const Vec3 nozzle_m =
        seen.offset_m + sim::rotate(turn, kShipNozzle * Vec3(side, 1, 1) * radius_m);
    list.add_sprite(SpriteStyle::Glow, nozzle_m, radius_m * (0.3F + 0.15F * power), colour * 0.45F);
    list.add_sprite(SpriteStyle::Glow, nozzle_m, radius_m * 0.19F, colour * 1.5F, plume_m);
  }
}

/// For a ship whose hull is too far to make out: a light on each wing and on its nose, and a trail
/// along the way that it has come. They keep their size on the screen.
void add_lights(const Sight& sight, const Pose& pose, const Sighting& seen, Vec3 colour,
                DrawList& list) {
  constexpr float kTrailSeconds = 0.7F;
  const float radius_m = sight.view().tuning.ship_radius_m;
  const float size_m = 0.25F + 0.008F * seen.distance_m;
  const Vec3 light = colour * seen.opacity;
  const auto place = [&](Vec3 on_hull) {
    return seen.offset_m + sim::rotate(pose.orientation, on_hull * radius_m);
  };
  const Vec3 trail_m =
      sim::rotate(pose.orientation, {0, 0, 2 * radius_m}) - pose.velocity * kTrailSeconds;
  for (const float side : {-1.0F, 1.0F}) {
    const Vec3 tip_m = place({1.16F * side, -0.17F, 0.9F});
    list.add_sprite(SpriteStyle::Glow, tip_m, size_m, light * 1.8F);
    list.add_sprite(SpriteStyle::Glow, tip_m, 0.7F * size_m, light * 0.9F, trail_m);
  }
  list.add_sprite(SpriteStyle::Glow, place({0, 0, -1.35F}), 0.8F * size_m,
                  Vec3(1.3F * seen.opacity));
}

void list_ship(const Sight& sight, const protocol::ShipView& ship, DrawList& list) {
  const Pose pose = drawn_pose(sight.view(), ship, sight.fraction());
  const float radius_m = sight.view().tuning.ship_radius_m;
  const Vec3 colour = seat_colour(sight.view(), ship.seat);
  const bool followed = sight.pane().seat == ship.seat;
  const bool inside = followed && sight.pane().mode == CameraMode::Cockpit;
  sight.for_each_image(sight.offset(pose.position), 4 * radius_m, [&](const Sighting& seen) {
    if (inside && seen.distance_m < radius_m) return;
    list.add_hull(Hull::Ship, seen, radius_m, pose.orientation, colour);
    add_exhaust(sight, ship, seen, pose.orientation, list);
    if (!followed) add_lights(sight, pose, seen, colour, list);
    if (ship.invulnerable) {
      list.add_sprite(SpriteStyle::Bubble, seen.offset_m, 1.45F * radius_m,
                      (colour * 0.6F + 0.2F) * seen.opacity, {}, sight.phase(1.2F));
    }
  });
}

void list_shot(const Sight& sight, const protocol::ShotView& shot, DrawList& list) {
  constexpr float kTrailSeconds = 0.05F;
  constexpr float kFadeSeconds = 0.08F;
  const protocol::View& view = sight.view();
  const float left_s = seconds_left(sight, shot.expires);
  if (left_s <= 0) return;
  // A young shot's trail stops at the gun.
  const float trail_s = std::clamp(view.tuning.gun_lifetime_s - left_s, 0.0F, kTrailSeconds);
  const Vec3 tail_m = (sight.pane().camera.velocity - shot.velocity) * trail_s;
  const Vec3 colour =
      (seat_colour(sight.view(), shot.owner) + 0.12F) * std::min(left_s / kFadeSeconds, 1.0F);
  const Vec3 nearest_m = sight.offset(shot.position_at(view.tick), shot.velocity);
  sight.for_each_image(nearest_m, sim::length(tail_m) + 1, [&](const Sighting& seen) {
    const float radius_m = 0.3F + seen.distance_m * 0.007F;
    list.add_sprite(SpriteStyle::Glow, seen.offset_m, radius_m, colour * (2.4F * seen.opacity),
                    tail_m);
  });
}

void list_drone(const Sight& sight, const protocol::DroneView& drone, DrawList& list) {
  const Vec3 red{1, 0.13F, 0.1F};
  const float radius_m = sight.view().tuning.drone_radius_m;
  const auto own = static_cast<float>(drone.id.slot);
  sight.for_each_image(
      sight.offset(drone.position, drone.velocity), 4 * radius_m, [&](const Sighting& seen) {
        const float pulse = (0.7F + 0.3F * std::sin(sight.phase(3) + own)) * seen.opacity;
        list.add_hull(Hull::Drone, seen, radius_m, spun({1, 2, 0.5F}, sight.phase(0.4F) + own),
                      red);
        list.add_sprite(SpriteStyle::Glow, seen.offset_m, 2 * radius_m, red * (0.45F * pulse));
        list.add_sprite(SpriteStyle::Glow, seen.offset_m, 0.4F * radius_m, red * pulse,
                        sim::limit_length(drone.velocity * -0.2F, 3.5F * radius_m));
        list.add_beacon(seen, red);
      });
}

void list_pickup(const Sight& sight, const protocol::PickupView& pickup, DrawList& list) {
  constexpr float kRadiusM = 1.5F;
  constexpr float kWarningSeconds = 4;
  static const std::array<std::pair<Hull, Vec3>, 4> kLooks{{{Hull::Shield, {0.3F, 1, 0.55F}},
                                                            {Hull::RapidFire, {1, 0.85F, 0.2F}},
                                                            {Hull::SpreadShot, {0.85F, 0.45F, 1}},
                                                            {Hull::Missiles, {1, 0.55F, 0.25F}}}};
  const auto& look = kLooks[static_cast<std::size_t>(pickup.kind)];
  const bool ending = seconds_left(sight, pickup.expires) < kWarningSeconds;
  const Vec3 nearest_m = sight.offset(pickup.position_at(sight.view().tick), pickup.velocity);
  sight.for_each_image(nearest_m, 3 * kRadiusM, [&](Sighting seen) {
    if (ending) seen.opacity *= 0.65F + 0.35F * std::sin(sight.phase(3));
    // Its sign rocks, but always faces the camera.
    const Quat turn =
        sight.pane().camera.orientation * spun(sim::kUp, 0.7F * std::sin(sight.phase(0.4F)));
    const Vec3 light = look.second * seen.opacity;
    list.add_hull(look.first, seen, kRadiusM, turn, look.second);
    list.add_sprite(SpriteStyle::Bubble, seen.offset_m, 1.6F * kRadiusM, light, {},
                    sight.phase(0.5F));
    list.add_beacon(seen, look.second);
  });
}

}  // namespace

void list_craft(const Sight& sight, DrawList& list) {
  const protocol::View& view = sight.view();
  for (const auto& ship : view.ships) list_ship(sight, ship, list);
  for (const auto& drone : view.drones) list_drone(sight, drone, list);
  for (const auto& pickup : view.pickups) list_pickup(sight, pickup, list);
  for (const auto& shot : view.shots) list_shot(sight, shot, list);
}

}  // namespace kirkwood::client
