#include "client/scene/solids.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace kirkwood::client::solids {

using sim::Vec3;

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

Outline rib(Vec3 centre, float half_width, float half_height, int corners) {
  return polygon(corners, centre, {half_width, 0, 0}, {0, half_height, 0});
}

void add_rod(Mesh& mesh, Vec3 from, Vec3 to, float from_radius, float to_radius, glm::vec4 paint) {
  const Vec3 across = sim::direction(sim::cross(to - from, {0.1F, 0.2F, 1}));
  const Vec3 up = sim::direction(sim::cross(to - from, across));
  add_block(mesh, polygon(6, from, across * from_radius, up * from_radius),
            polygon(6, to, across * to_radius, up * to_radius), paint);
}

void add_plated_ball(Mesh& mesh, std::size_t splits, float radius, float cover, float thickness,
                     glm::vec4 paint) {
  const Mesh ball = icosphere(splits);
  for (std::size_t i = 0; i < ball.indices.size(); i += 3) {
    Outline core;
    for (std::size_t k = 0; k < 3; ++k)
      core.push_back(ball.vertices[ball.indices[i + k]].position * radius);
    const Vec3 middle = (core[0] + core[1] + core[2]) / 3.0F;
    Outline foot, top;
    for (const Vec3 corner : core) {
      foot.push_back(middle + (corner - middle) * cover);
      top.push_back(middle * (1 + thickness) + (corner - middle) * (0.775F * cover));
    }
    add_face(mesh, core, {}, kLamp);
    add_block(mesh, foot, top, paint);
  }
}

}  // namespace kirkwood::client::solids
