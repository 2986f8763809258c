#pragma once

#include "client/scene/mesh.hpp"
#include "sim/rules/tuning.hpp"

namespace kirkwood::client {

/// The surface of one kind of asteroid, of about unit radius: faceted ice, cratered rock or dimpled
/// iron. The vertex shader kneads it into a different shape for each asteroid.
class AsteroidShape {
 public:
  explicit AsteroidShape(sim::AsteroidKind kind);

  /// Each vertex's normal is its direction from the centre.
  Mesh mesh(std::size_t level) const;
  /// By direction: the normal, and a shade that is darkest in the cracks, where heat shows first.
  CubeImage relief() const;

 private:
  /// A crater, a dimple or the plane of a facet.
  struct Feature {
    sim::Vec3 direction;
    float size;
  };
  struct Ground {
    float radius;
    float shade;
  };
  Ground ground(sim::Vec3 direction) const;
  Ground ice(sim::Vec3 direction) const;
  Ground rock(sim::Vec3 direction) const;
  Ground iron(sim::Vec3 direction) const;

  sim::AsteroidKind kind_;
  std::vector<Feature> features_;
};

}  // namespace kirkwood::client
