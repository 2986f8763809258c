#include "client/scene/actor_shapes.hpp"

#include <cmath>
#include <numbers>

#include "client/scene/solids.hpp"
#include "sim/play/boss.hpp"

namespace kirkwood::client {
namespace {

using sim::Vec3;
using namespace solids;

const glm::vec4 kArmour{0.24F, 0.12F, 0, 0.9F};
const glm::vec4 kPanel{0.1F, 0.6F, 0.12F, 3};

/// The unit vector that is `step` of `steps` round the y axis.
Vec3 spoke(float step, int steps) {
  const float angle = 2 * std::numbers::pi_v<float> * step / static_cast<float>(steps);
  return {std::cos(angle), 0, std::sin(angle)};
}

/// A wheel round the y axis. Its segments take the two paints in turn.
void add_wheel(Mesh& mesh, int segments, float y, float radius, float half_width, float half_height,
               glm::vec4 paint, glm::vec4 other) {
  const auto section = [&](int step) {
    const Vec3 out = spoke(static_cast<float>(step), segments);
    return polygon(6, out * radius + Vec3(0, y, 0), out * half_width, {0, half_height, 0});
  };
  for (int i = 0; i < segments; ++i)
    add_block(mesh, section(i), section(i + 1), i % 2 == 0 ? paint : other);
}

/// A collar at each place where a weak point can open.
void add_sockets(Mesh& mesh) {
  for (std::size_t socket = 0; socket < sim::kBossSockets; ++socket) {
    const Vec3 out = sim::socket_direction(socket);
    add_rod(mesh, out * 0.8F, out * 0.99F, 0.26F, 0.21F, kPlate);
    add_rod(mesh, out * 0.9F, out, 0.17F, 0.16F, kMetal);
  }
}

}  // namespace

/// A dark wedge with one eye, and wings that hook forward into guns.
Mesh raider_mesh() {
  Mesh mesh;
  const Outline brow = rib({0, 0, -0.45F}, 0.3F, 0.2F);
  const Outline chest = rib({0, 0.02F, 0.15F}, 0.42F, 0.33F);
  add_block(mesh, rib({0, -0.04F, -0.85F}, 0.13F, 0.07F), brow, kArmour);
  add_block(mesh, brow, chest, kArmour);
  add_block(mesh, chest, rib({0, 0, 0.75F}, 0.26F, 0.22F), kMetal);
  add_block(mesh, rib({0, 0, 0.7F}, 0.19F, 0.16F), rib({0, 0, 0.82F}, 0.17F, 0.14F), kLamp);
  add_block(mesh, rib({0, -0.04F, -0.92F}, 0.07F, 0.04F), rib({0, -0.04F, -0.8F}, 0.12F, 0.07F),
            kLamp);
  add_block(mesh, rib({0, 0.13F, -0.6F}, 0.1F, 0.03F), rib({0, 0.26F, -0.1F}, 0.17F, 0.09F), kLamp);
  for (const float side : {-1.0F, 1.0F}) {
    for (const float lift : {-0.55F, 1.0F}) {
      const auto foil = [&](Vec3 middle, float half_chord, float thickness) {
        return polygon(4, middle * Vec3(side, lift, 1), {0, 0, half_chord}, {0, thickness, 0});
      };
      const Outline elbow = foil({0.85F, 0.5F, 0.35F}, 0.3F, 0.07F);
      add_block(mesh, foil({0.28F, 0.12F, 0.2F}, 0.5F, 0.1F), elbow, kArmour);
      add_block(mesh, elbow, foil({1.1F, 0.42F, -0.45F}, 0.3F, 0.03F), kLivery);
      add_rod(mesh, {1.08F * side, 0.42F * lift, -0.3F}, {0.98F * side, 0.38F * lift, -1.1F}, 0.05F,
              0.015F, kPlate);
    }
  }
  return mesh;
}

/// A lamp in a cage, with a mast at each pole.
Mesh target_mesh() {
  Mesh mesh;
  add_plated_ball(mesh, 1, 0.6F, 0.6F, 0.1F, kArmour);
  add_wheel(mesh, 12, 0, 0.95F, 0.09F, 0.11F, kPlate, kLivery);
  for (const float pole : {-1.0F, 1.0F}) {
    const Vec3 up(0, pole, 0);
    for (int i = 0; i < 4; ++i)
      add_rod(mesh, spoke(static_cast<float>(i), 4) * 0.95F, up, 0.06F, 0.04F, kPlate);
    add_rod(mesh, up * 0.55F, up * 1.1F, 0.2F, 0.11F, kMetal);
    add_rod(mesh, up * 1.1F, up * 1.6F, 0.05F, 0.02F, kPlate);
    add_rod(mesh, up * 1.6F, up * 1.72F, 0.07F, 0.07F, kLamp);
  }
  return mesh;
}

/// A wheel round a tower of tanks, with solar panels at both ends.
Mesh station_mesh() {
  Mesh mesh;
  add_wheel(mesh, 24, 0, 0.92F, 0.11F, 0.13F, kPlate, kPlate);
  add_wheel(mesh, 24, 0, 1.02F, 0.02F, 0.04F, kLamp, kMetal);
  add_rod(mesh, {0, -0.3F, 0}, {0, 0.3F, 0}, 0.34F, 0.34F, kPlate);
  for (int i = 0; i < 6; ++i)
    add_rod(mesh, {}, spoke(static_cast<float>(i), 6) * 0.9F, 0.07F, 0.04F, kMetal);
  for (const float pole : {-1.0F, 1.0F}) {
    const Vec3 up(0, pole, 0);
    add_rod(mesh, up * 0.3F, up * 1.05F, 0.2F, 0.07F, kPlate);
    add_rod(mesh, up * 1.05F, up * 1.12F, 0.05F, 0.03F, kLamp);
    add_wheel(mesh, 6, 0.28F * pole, 0.33F, 0.04F, 0.04F, kLamp, kLivery);
    for (int i = 0; i < 6; ++i) {
      const Vec3 out = spoke(static_cast<float>(i) + 0.5F, 6);
      add_rod(mesh, out * 0.42F + up * 0.2F, out * 0.36F + up * 0.6F, 0.13F, 0.11F,
              i % 2 == 0 ? kLivery : kPlate);
    }
    for (int i = 0; i < 4; ++i) {
      const Vec3 out = spoke(static_cast<float>(i), 4);
      const auto edge = [&](float reach) {
        return polygon(4, up * 0.8F + out * reach, sim::cross(up, out) * 0.16F, up * 0.012F);
      };
      add_block(mesh, edge(0.18F), edge(0.75F), kPanel);
    }
  }
  return mesh;
}

/// A squat mining rig: a toothed cutting wheel round its waist, and a drill at each pole.
Mesh foreman_mesh() {
  Mesh mesh;
  add_plated_ball(mesh, 1, 0.92F, 0.965F, 0.07F, kArmour);
  add_sockets(mesh);
  add_wheel(mesh, 20, 0, 1.22F, 0.12F, 0.05F, kLivery, kMetal);
  for (int i = 0; i < 20; ++i) {
    const auto step = static_cast<float>(i);
    add_rod(mesh, spoke(step, 20) * 1.28F, spoke(step + 0.5F, 20) * 1.55F, 0.08F, 0.01F, kPlate);
    if (i % 5 == 2)
      add_rod(mesh, spoke(step + 0.5F, 20) * 0.85F, spoke(step + 0.5F, 20) * 1.2F, 0.1F, 0.06F,
              kPlate);
  }
  for (const float pole : {-1.0F, 1.0F}) {
    const Vec3 up(0, pole, 0);
    add_rod(mesh, up * 0.85F, up * 1.12F, 0.3F, 0.24F, kLivery);
    add_rod(mesh, up * 1.12F, up * 1.17F, 0.2F, 0.2F, kLamp);
    add_rod(mesh, up * 1.17F, up * 1.7F, 0.22F, 0.01F, kPlate);
  }
  return mesh;
}

/// A crowned orb with six jointed arms, each ending in the lamp with which it grips a rock.
Mesh shepherd_mesh() {
  Mesh mesh;
  add_plated_ball(mesh, 2, 0.95F, 0.95F, 0.04F, kArmour);
  add_sockets(mesh);
  const Vec3 up = sim::kUp;
  for (int i = 0; i < 6; ++i) {
    const Vec3 out = spoke(static_cast<float>(i), 6);
    const Vec3 elbow = out * 1.55F + up * 0.3F;
    const Vec3 wrist = out * 1.6F - up * 0.65F;
    const Vec3 claw = out * 1.05F - up * 1.45F;
    add_rod(mesh, out * 0.85F, elbow, 0.15F, 0.08F, kPlate);
    add_rod(mesh, elbow - up * 0.1F, elbow + up * 0.12F, 0.13F, 0.11F, kLivery);
    add_rod(mesh, elbow, wrist, 0.09F, 0.06F, kArmour);
    add_rod(mesh, wrist + up * 0.07F, wrist - up * 0.07F, 0.1F, 0.1F, kLamp);
    add_rod(mesh, wrist, claw, 0.08F, 0.01F, kPlate);
  }
  add_wheel(mesh, 16, 1.12F, 0.5F, 0.05F, 0.04F, kLamp, kLivery);
  for (int i = 0; i < 8; ++i) {
    const Vec3 out = spoke(static_cast<float>(i), 8);
    add_rod(mesh, out * 0.3F + up * 0.85F, out * 0.72F + up * 1.5F, 0.06F, 0.01F, kPlate);
  }
  return mesh;
}

}  // namespace kirkwood::client
