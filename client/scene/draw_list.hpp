#pragma once

// The scene is drawn by instancing. For each pane, the `list_` functions cull the view's bodies and
// sort the rest into one list of instances for each mesh. The renderer then draws each list with
// one call, so only it needs OpenGL.

#include <array>
#include <glm/vec4.hpp>

#include "client/scene/sight.hpp"

namespace kirkwood::client {

constexpr std::size_t kAsteroidKinds = 3;
/// Each has four times the triangles of the one before.
constexpr std::size_t kDetailLevels = 5;

enum class Hull : std::uint8_t {
  Ship,
  Drone,
  Shield,
  RapidFire,
  SpreadShot,
  Missiles,
  Missile,
  Raider,
  Target,
  Station,
  Foreman,
  Shepherd,
  WeakPoint
};
constexpr std::size_t kHulls = static_cast<std::size_t>(Hull::WeakPoint) + 1;

enum class SpriteStyle : std::uint8_t { Glow, Fire, Ring, Bubble };

/// One copy of a mesh, as the shaders read it.
struct Instance {
  sim::Vec3 offset_m{};  ///< From the camera, in world axes.
  float radius_m = 0;
  /// A solid's orientation as x, y, z, w. A sprite's tail in metres, and its style.
  glm::vec4 form{};
  /// An asteroid's heat, two numbers that choose its shape, and opacity. A hull's colour and
  /// opacity. A sprite's light, and the phase of its pattern.
  glm::vec4 look{};
};
using Instances = sim::BoundedList<Instance>;

inline glm::vec4 as_form(sim::Quat q) {
  return {q.x, q.y, q.z, q.w};
}

/// All that one pane draws, one list for each draw call. Only making it allocates. When a list is
/// full, an asteroid takes the next coarser mesh; what has no place left is not drawn.
struct DrawList {
  DrawList();
  void clear();

  void add_asteroid(sim::AsteroidKind kind, float radius_pixels, const Instance& instance);
  void add_hull(Hull hull, const Sighting& seen, float radius_m, sim::Quat turn, sim::Vec3 colour);
  /// A light that keeps its size on the screen, and marks what is too far to be made out.
  void add_beacon(const Sighting& seen, sim::Vec3 colour);
  /// Light that is added to what lies behind it. With a tail it is a streak that dims along it.
  void add_sprite(SpriteStyle style, sim::Vec3 offset_m, float radius_m, sim::Vec3 light,
                  sim::Vec3 tail_m = {}, float phase = 0);

  std::array<std::array<Instances, kDetailLevels>, kAsteroidKinds> asteroids;
  /// Asteroids that would hide the followed ship, by kind.
  std::array<Instances, kAsteroidKinds> see_through;
  std::array<Instances, kHulls> hulls;
  Instances sprites;
};

// None of these allocates.
void list_asteroids(const Sight& sight, DrawList& list);
/// Ships, shots, drones and pickups.
void list_craft(const Sight& sight, DrawList& list);
/// Actors, bolts and missiles.
void list_actors(const Sight& sight, DrawList& list);
/// Motes that rest in the world around the camera, drawn out by its motion.
void list_dust(const Sight& sight, DrawList& list);

}  // namespace kirkwood::client
