#include "client/scene/asteroid_shapes.hpp"

#include <algorithm>

#include "sim/math/random.hpp"

namespace kirkwood::client {

using sim::AsteroidKind;
using sim::Vec3;

AsteroidShape::AsteroidShape(AsteroidKind kind) : kind_(kind) {
  std::uint64_t seed = 11 + static_cast<std::uint64_t>(kind);
  sim::Random random(seed);
  if (kind == AsteroidKind::Rock) {
    for (int i = 0; i < 90; ++i) {
      features_.push_back(
          {random.unit_vector(), 0.035F + 0.46F / (1 + 0.16F * static_cast<float>(i))});
    }
    return;
  }
  // Facets and dimples cover the whole surface, so they start from evenly spread points.
  const bool faceted = kind == AsteroidKind::Ice;
  for (const Vertex& vertex : icosphere(faceted ? 1 : 2).vertices) {
    const Vec3 direction =
        sim::direction(vertex.position + random.in_cube(faceted ? 0.27F : 0.17F));
    features_.push_back({direction, 0.86F + 0.16F * random.fraction()});
  }
}

AsteroidShape::Ground AsteroidShape::ice(Vec3 direction) const {
  float nearest = 0;
  float facet = 0;
  for (const Feature& plane : features_) {
    const float closeness = sim::dot(direction, plane.direction) / plane.size;
    if (closeness <= nearest) continue;
    nearest = closeness;
    facet = plane.direction.x;
  }
  const float frost = noise(direction * 2.6F, 4);
  return {1 / nearest + 0.007F * frost, 0.72F + 0.12F * std::sin(facet * 40) + 0.14F * frost};
}

AsteroidShape::Ground AsteroidShape::rock(Vec3 direction) const {
  const float rough = noise(direction * 5.0F, 5);
  Ground ground{1.02F + 0.09F * noise(direction * 1.7F, 2) + 0.02F * rough, 0.7F + 0.13F * rough};
  for (const Feature& crater : features_) {
    const float squared = sim::length_squared(direction - crater.direction);
    if (squared > 2.25F * crater.size * crater.size) continue;
    const float out = std::sqrt(squared) / crater.size + 0.05F * rough;
    const float bowl = std::min(out * out - 1, 0.0F);
    const float rim = std::max(1 - std::abs(out - 1) / 0.4F, 0.0F);
    ground.radius += crater.size * (0.2F * std::max(bowl, -0.8F) + 0.06F * rim * rim);
    ground.shade += 0.18F * bowl + 0.1F * rim * rim;
  }
  return ground;
}

AsteroidShape::Ground AsteroidShape::iron(Vec3 direction) const {
  float nearest = 4;
  for (const Feature& dimple : features_) {
    nearest = std::min(nearest, sim::length_squared(direction - dimple.direction));
  }
  const float rough = noise(direction * 6.0F, 3);
  const float depth = std::exp(-32 * nearest);
  return {1.03F - 0.04F * depth + 0.1F * noise(direction * 1.6F, 2) + 0.003F * rough,
          0.88F - 0.3F * depth + 0.12F * rough};
}

AsteroidShape::Ground AsteroidShape::ground(Vec3 direction) const {
  if (kind_ == AsteroidKind::Ice) return ice(direction);
  return kind_ == AsteroidKind::Rock ? rock(direction) : iron(direction);
}

Mesh AsteroidShape::mesh(std::size_t level) const {
  // Flat faces cut inside the sphere; a coarse mesh is enlarged to keep the outline's size.
  const float scale = 1 + 0.12F / static_cast<float>(1U << (2 * level));
  Mesh mesh = icosphere(level);
  for (Vertex& vertex : mesh.vertices) vertex.position *= scale * ground(vertex.normal).radius;
  return mesh;
}

CubeImage AsteroidShape::relief() const {
  const int side = kind_ == AsteroidKind::Rock ? 256 : 160;
  const int stride = side + 2;
  CubeImage image{side};
  std::vector<glm::vec4> points(static_cast<std::size_t>(stride) * stride);
  for (int face = 0; face < 6; ++face) {
    for (int i = 0; i < stride * stride; ++i) {
      const Vec3 direction = image.direction(face, i % stride - 1, i / stride - 1);
      const Ground here = ground(direction);
      const float crack = std::min(std::abs(noise(direction * 2.4F + 7.0F, 4)) * 11, 1.0F);
      points[i] = {direction * here.radius, here.shade * (0.4F + 0.6F * crack)};
    }
    for (int i = 0; i < side * side; ++i) {
      const int at = (i / side + 1) * stride + i % side + 1;
      const Vec3 normal = sim::direction(
          sim::cross(points[at + stride] - points[at - stride], points[at + 1] - points[at - 1]));
      image.push({normal * 0.5F + 0.5F, points[at].w});
    }
  }
  return image;
}

}  // namespace kirkwood::client
