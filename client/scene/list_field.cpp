#include "client/scene/camera_rig.hpp"
#include "client/scene/draw_list.hpp"
#include "sim/math/random.hpp"

namespace kirkwood::client {
namespace {

using sim::Vec3;

/// No part of a drawn asteroid or its halo is further from its centre, in radii.
constexpr float kAsteroidReach = 1.7F;

/// 1 for an asteroid that is clear of the line from the camera to `ship_m`, and less as it cuts it.
float clearness(Vec3 asteroid_m, float radius_m, Vec3 ship_m) {
  // The last part of the line is left out, so that what the ship flies into stays solid.
  const float along = sim::dot(asteroid_m, ship_m) / std::max(sim::length_squared(ship_m), 1e-6F);
  const float gap_m = sim::length(asteroid_m - ship_m * std::clamp(along, 0.0F, 0.6F)) - radius_m;
  return std::clamp(0.3F + gap_m * 0.5F, 0.25F, 1.0F);
}

}  // namespace

void list_asteroids(const Sight& sight, DrawList& list) {
  const protocol::View& view = sight.view();
  const protocol::ShipView* chased =
      sight.pane().mode == CameraMode::Chase ? view.ship(sight.pane().seat) : nullptr;
  const Vec3 ship_m =
      chased ? sight.offset(drawn_pose(view, *chased, sight.fraction()).position) : Vec3{};

  for (const protocol::AsteroidView& asteroid : view.asteroids) {
    const Vec3 nearest_m = sight.offset(asteroid.position_at(view.tick), asteroid.velocity);
    const float radius_m = asteroid.radius_m;
    sight.for_each_image(nearest_m, radius_m * kAsteroidReach, [&](const Sighting& seen) {
      std::uint64_t seed = std::uint64_t{asteroid.id.slot} << 16 | asteroid.id.generation;
      const Vec3 shape = sim::Random(seed).in_cube(1);
      const float heat = asteroid.heat_at(view.tick);
      const float clear = chased ? clearness(seen.offset_m, radius_m, ship_m) : 1;
      const sim::Quat turn =
          sim::tumble(asteroid.orientation_at(view.tick), asteroid.spin * sight.fraction());
      const Instance instance{
          seen.offset_m, radius_m, as_form(turn), {heat, shape.x, shape.y, seen.opacity * clear}};
      if (clear < 1) {
        list.see_through[static_cast<std::size_t>(asteroid.kind)].push(instance);
        return;
      }
      list.add_asteroid(asteroid.kind, seen.radius_pixels / kAsteroidReach, instance);
      if (heat > 0.05F) {
        list.add_sprite(SpriteStyle::Glow, seen.offset_m, radius_m * kAsteroidReach,
                        Vec3(0.55F, 0.18F, 0.04F) * (heat * heat * seen.opacity));
      }
    });
  }
}

void list_dust(const Sight& sight, DrawList& list) {
  constexpr int kMotes = 900;
  constexpr float kCellM = 64;
  constexpr float kExposureSeconds = 0.04F;

  // The motes repeat in cells. A whole number of those spans the world, so the seam moves none.
  const sim::Space& world = sight.view().space;
  const Camera& camera = sight.pane().camera;
  sim::Position cells{};
  for (int axis = 0; axis < 3; ++axis) {
    cells[axis] =
        static_cast<std::uint32_t>(std::max(std::round(world.size_m[axis] / kCellM), 1.0F));
  }
  const sim::Space cell(world.size_m / Vec3(cells));
  const float reach_m = std::min({cell.size_m.x, cell.size_m.y, cell.size_m.z}) / 2;
  const Vec3 tail_m = camera.velocity * kExposureSeconds;

  std::uint64_t seed = 0;
  sim::Random random(seed);
  for (int i = 0; i < kMotes; ++i) {
    const Vec3 offset_m = cell.offset(camera.position * cells, random.position());
    const float nearness = 1 - sim::length(offset_m) / reach_m;
    if (nearness <= 0 || !sight.in_frustum(offset_m, sim::length(tail_m))) continue;
    list.add_sprite(SpriteStyle::Glow, offset_m, 0.045F,
                    Vec3(0.42F, 0.5F, 0.6F) * std::min({nearness * 2.5F, (1 - nearness) * 4, 1.0F}),
                    tail_m);
  }
}

}  // namespace kirkwood::client
