#include "client/scene/hull_shapes.hpp"

#include "client/scene/actor_shapes.hpp"
#include "client/scene/solids.hpp"

namespace kirkwood::client {
namespace {

using sim::Vec3;
using namespace solids;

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
  add_plated_ball(mesh, 0, 0.7F, 0.8F, 0.2F, kMetal);
  const Mesh ball = icosphere(0);
  for (const Vertex& corner : ball.vertices) {
    add_rod(mesh, corner.position * 0.6F, corner.position * 1.25F, 0.11F, 0.01F, kPlate);
  }
}

/// `along` is a unit vector towards its nose.
void add_missile(Mesh& mesh, Vec3 centre, Vec3 along, glm::vec4 paint) {
  const Vec3 across = sim::direction(sim::cross(along, {0.01F, 0.02F, 1}));
  add_rod(mesh, centre - along * 0.8F, centre + along * 0.45F, 0.17F, 0.17F, paint);
  add_rod(mesh, centre + along * 0.45F, centre + along, 0.17F, 0.02F, kLivery);
  for (const Vec3 fin : {across, -across, sim::cross(along, across), sim::cross(across, along)}) {
    add_rod(mesh, centre - along * 0.35F, centre - along + fin * 0.42F, 0.1F, 0.03F, kLivery);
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
    case Hull::Missiles:
      for (const float x : {-0.45F, 0.45F}) add_missile(mesh, {x, 0, 0}, sim::kUp, sign);
      break;
    case Hull::Missile:
      add_missile(mesh, {}, sim::kForward, kPlate);
      break;
    case Hull::Raider:
      return raider_mesh();
    case Hull::Target:
      return target_mesh();
    case Hull::Station:
      return station_mesh();
    case Hull::Foreman:
      return foreman_mesh();
    case Hull::Shepherd:
      return shepherd_mesh();
    case Hull::WeakPoint:
      add_plated_ball(mesh, 0, 0.95F, 0.5F, 0.15F, kMetal);
      break;
  }
  return mesh;
}

}  // namespace kirkwood::client
