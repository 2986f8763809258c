#include "client/scene/hull_shapes.hpp"

#include <numbers>

namespace kirkwood::client {
namespace {

using sim::Vec3;
using Outline = std::vector<Vec3>;

// Grey, share of the owner's colour, own light, gloss.
const glm::vec4 kPlate{0.62F, 0.08F, 0, 0.5F};
const glm::vec4 kLivery{0.9F, 1, 0.1F, 0.5F};
const glm::vec4 kMetal{0.11F, 0.1F, 0, 0.8F};
const glm::vec4 kGlass{0.05F, 0.7F, 0.6F, 3};
const glm::vec4 kLamp{1, 0.85F, 1.6F, 0};

/// A convex polygon that faces away from `inside`.
void add_face(Mesh& mesh, Outline corners, Vec3 inside, glm::vec4 paint) {
  Vec3 normal = sim::direction(sim::cross(corners[2] - corners[0], corners.back() - corners[1]));
  if (sim::dot(normal, corners[0] - inside) < 0) {
    std::ranges::reverse(corners);
    normal = -normal;
  }
  const std::size_t first = mesh.vertices.size();
  for (const Vec3 corner : corners) mesh.vertices.push_back({corner, normal, paint});
  for (std::size_t i = 2; i < corners.size(); ++i) {
    for (const std::size_t corner : {first, first + i - 1, first + i}) {
      mesh.indices.push_back(static_cast<std::uint16_t>(corner));
    }
  }
}

/// The convex solid between two outlines with equally many corners.
void add_block(Mesh& mesh, const Outline& from, const Outline& to, glm::vec4 paint) {
  const std::size_t count = from.size();
  Vec3 inside{};
  for (std::size_t i = 0; i < count; ++i)
    inside += (from[i] + to[i]) / static_cast<float>(2 * count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t next = (i + 1) % count;
    add_face(mesh, {from[i], from[next], to[next], to[i]}, inside, paint);
  }
  add_face(mesh, from, inside, paint);
  add_face(mesh, to, inside, paint);
}

Outline polygon(int corners, Vec3 centre, Vec3 across, Vec3 up) {
  Outline outline;
  for (int i = 0; i < corners; ++i) {
    const float angle =
        2 * std::numbers::pi_v<float> * static_cast<float>(i) / static_cast<float>(corners);
    outline.push_back(centre + across * std::cos(angle) + up * std::sin(angle));
  }
  return outline;
}

Outline rib(Vec3 centre, float half_width, float half_height, int corners = 6) {
  return polygon(corners, centre, {half_width, 0, 0}, {0, half_height, 0});
}

void add_rod(Mesh& mesh, Vec3 from, Vec3 to, float from_radius, float to_radius, glm::vec4 paint) {
  const Vec3 across = sim::direction(sim::cross(to - from, {0.1F, 0.2F, 1}));
  const Vec3 up = sim::direction(sim::cross(to - from, across));
  add_block(mesh, polygon(6, from, across * from_radius, up * from_radius),
            polygon(6, to, across * to_radius, up * to_radius), paint);
}

/// `side` is 1 for the right and -1 for the left.
void add_ship_side(Mesh& mesh, float side) {
  const auto foil = [&](Vec3 middle, float half_chord, Vec3 thick) {
    return polygon(4, middle * Vec3(side, 1, 1), {0, 0, half_chord}, thick);
  };
  const Outline root = foil({0.3F, 0, 0.2F}, 0.62F, {0, 0.08F, 0});
  const Outline knee = foil({0.72F, -0.05F, 0.42F}, 0.36F, {0, 0.055F, 0});
  const Outline tip = foil({1.15F, -0.17F, 0.66F}, 0.17F, {0, 0.025F, 0});
  add_block(mesh, root, knee, kPlate);
  add_block(mesh, knee, tip, kLivery);
  add_block(mesh, foil({0.35F, 0.12F, 0.52F}, 0.3F, {0.035F, 0, 0}),
            foil({0.56F, 0.55F, 0.86F}, 0.1F, {0.015F, 0, 0}), kLivery);
  add_block(mesh, foil({0.12F, -0.02F, -0.62F}, 0.2F, {0, 0.03F, 0}),
            foil({0.44F, -0.04F, -0.46F}, 0.05F, {0, 0.01F, 0}), kLivery);

  const float gun = 1.16F * side;
  add_rod(mesh, {gun, -0.17F, 0.85F}, {gun, -0.17F, 0.35F}, 0.05F, 0.05F, kPlate);
  add_rod(mesh, {gun, -0.17F, 0.35F}, {gun, -0.17F, -0.15F}, 0.028F, 0.018F, kMetal);
  add_rod(mesh, {gun, -0.17F, 0.85F}, {gun, -0.17F, 0.92F}, 0.04F, 0.02F, kLamp);

  const auto engine = [&](float z, float radius) {
    return rib({kShipNozzle.x * side, kShipNozzle.y, z}, radius, radius, 8);
  };
  add_block(mesh, engine(-0.15F, 0.11F), engine(0.1F, 0.17F), kMetal);
  add_block(mesh, engine(0.1F, 0.17F), engine(0.66F, 0.19F), kPlate);
  add_block(mesh, engine(0.66F, 0.175F), engine(kShipNozzle.z - 0.03F, 0.15F), kMetal);
  add_block(mesh, engine(0.8F, 0.11F), engine(kShipNozzle.z - 0.02F, 0.11F), kLamp);
}

void add_ship(Mesh& mesh) {
  const Outline nose = rib({0, -0.03F, -0.9F}, 0.14F, 0.09F);
  const Outline waist = rib({0, 0, -0.1F}, 0.28F, 0.19F);
  const Outline hips = rib({0, 0.01F, 0.5F}, 0.25F, 0.2F);
  add_block(mesh, rib({0, -0.06F, -1.35F}, 0.03F, 0.015F), nose, kLivery);
  add_block(mesh, nose, waist, kPlate);
  add_block(mesh, waist, hips, kPlate);
  add_block(mesh, hips, rib({0, 0.01F, 0.85F}, 0.1F, 0.08F), kMetal);
  const Outline canopy = rib({0, 0.16F, -0.25F}, 0.13F, 0.14F);
  const Outline headrest = rib({0, 0.17F, 0.05F}, 0.12F, 0.13F);
  add_block(mesh, rib({0, 0.07F, -0.72F}, 0.05F, 0.03F), canopy, kGlass);
  add_block(mesh, canopy, headrest, kGlass);
  add_block(mesh, headrest, rib({0, 0.17F, 0.62F}, 0.05F, 0.03F), kLivery);
  add_ship_side(mesh, 1);
  add_ship_side(mesh, -1);
}

/// A mine: armour plates over a burning core, and a spike at each corner.
void add_drone(Mesh& mesh) {
  const Mesh ball = icosphere(0);
  for (std::size_t i = 0; i < ball.indices.size(); i += 3) {
    Outline core;
    for (std::size_t k = 0; k < 3; ++k)
      core.push_back(ball.vertices[ball.indices[i + k]].position * 0.7F);
    const Vec3 middle = (core[0] + core[1] + core[2]) / 3.0F;
    Outline foot, top;
    for (const Vec3 corner : core) {
      foot.push_back(middle + (corner - middle) * 0.8F);
      top.push_back(middle * 1.2F + (corner - middle) * 0.62F);
    }
    add_face(mesh, core, {}, kLamp);
    add_block(mesh, foot, top, kMetal);
  }
  for (const Vertex& corner : ball.vertices) {
    add_rod(mesh, corner.position * 0.6F, corner.position * 1.25F, 0.11F, 0.01F, kPlate);
  }
}

}  // namespace

Mesh hull_mesh(Hull hull) {
  const glm::vec4 sign{0.9F, 0.9F, 0.6F, 1};
  Mesh mesh;
  switch (hull) {
    case Hull::Ship:
      add_ship(mesh);
      break;
    case Hull::Drone:
      add_drone(mesh);
      break;
    case Hull::Shield:  // A cross.
      add_rod(mesh, {-0.9F, 0, 0}, {0.9F, 0, 0}, 0.28F, 0.28F, sign);
      add_rod(mesh, {0, -0.9F, 0}, {0, 0.9F, 0}, 0.28F, 0.28F, sign);
      break;
    case Hull::RapidFire:  // Two chevrons.
      for (const float y : {0.1F, 0.8F}) {
        for (const float x : {-0.7F, 0.7F})
          add_rod(mesh, {0, y, 0}, {x, y - 0.7F, 0}, 0.19F, 0.15F, sign);
      }
      break;
    case Hull::SpreadShot:  // A fan.
      for (const float x : {-0.75F, 0.0F, 0.75F}) {
        add_rod(mesh, {0, -0.9F, 0}, {x, 0.9F - 0.5F * x * x, 0}, 0.07F, 0.22F, sign);
      }
      break;
  }
  return mesh;
}

}  // namespace kirkwood::client
