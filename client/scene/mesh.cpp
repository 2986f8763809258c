#include "client/scene/mesh.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <map>
#include <numbers>
#include <utility>

namespace kirkwood::client {
namespace {

using sim::Vec3;

float lattice_value(glm::uvec3 at) {
  std::uint32_t bits = at.x * 0x8DA6B343 + at.y * 0xD8163841 + at.z * 0xCB1AB31F;
  bits = (bits ^ (bits >> 15)) * 0x2C1B3C6D;
  return static_cast<float>(static_cast<std::int32_t>(bits)) / 2147483648.0F;
}

float octave(Vec3 at) {
  // The shift makes truncation round down.
  at += 1024.0F;
  const glm::ivec3 cell(at);
  const Vec3 within = at - Vec3(cell);
  const Vec3 share = within * within * (3.0F - 2.0F * within);
  const auto edge = [&](int y, int z) {
    return glm::mix(lattice_value(cell + glm::ivec3(0, y, z)),
                    lattice_value(cell + glm::ivec3(1, y, z)), share.x);
  };
  return glm::mix(glm::mix(edge(0, 0), edge(1, 0), share.y),
                  glm::mix(edge(0, 1), edge(1, 1), share.y), share.z);
}

void split_triangles(Mesh& mesh) {
  std::map<std::pair<std::uint16_t, std::uint16_t>, std::uint16_t> middles;
  const auto middle = [&](std::uint16_t a, std::uint16_t b) {
    const auto [entry, fresh] = middles.emplace(std::minmax(a, b), mesh.vertices.size());
    if (fresh) {
      const Vec3 point = sim::direction(mesh.vertices[a].position + mesh.vertices[b].position);
      mesh.vertices.push_back({point, point});
    }
    return entry->second;
  };
  const std::vector<std::uint16_t> coarse = std::exchange(mesh.indices, {});
  for (std::size_t i = 0; i < coarse.size(); i += 3) {
    const std::uint16_t a = coarse[i], b = coarse[i + 1], c = coarse[i + 2];
    const std::uint16_t ab = middle(a, b), bc = middle(b, c), ca = middle(c, a);
    mesh.indices.insert(mesh.indices.end(), {a, ab, ca, b, bc, ab, c, ca, bc, ab, bc, ca});
  }
}

}  // namespace

Mesh icosphere(std::size_t splits) {
  constexpr float kPhi = std::numbers::phi_v<float>;
  Mesh mesh{.indices = {0, 11, 5,  0, 5,  1, 0, 1, 7, 0, 7,  10, 0, 10, 11, 1, 5, 9, 5, 11,
                        4, 11, 10, 2, 10, 7, 6, 7, 1, 8, 3,  9,  4, 3,  4,  2, 3, 2, 6, 3,
                        6, 8,  3,  8, 9,  4, 9, 5, 2, 4, 11, 6,  2, 10, 8,  6, 7, 9, 8, 1}};
  // The corners of three golden rectangles.
  for (int axis = 0; axis < 3; ++axis) {
    for (int corner = 0; corner < 4; ++corner) {
      Vec3 point{};
      point[axis] = corner % 2 == 0 ? -1 : 1;
      point[(axis + 1) % 3] = corner < 2 ? kPhi : -kPhi;
      mesh.vertices.push_back({sim::direction(point), sim::direction(point)});
    }
  }
  for (std::size_t i = 0; i < splits; ++i) split_triangles(mesh);
  return mesh;
}

void CubeImage::push(glm::vec4 value) {
  texels.emplace_back(glm::clamp(value, 0.0F, 1.0F) * 255.0F + 0.5F);
}

Vec3 CubeImage::direction(int face, int column, int row) const {
  const float s = static_cast<float>(2 * column + 1) / static_cast<float>(side) - 1;
  const float t = static_cast<float>(2 * row + 1) / static_cast<float>(side) - 1;
  const std::array<Vec3, 6> faces{
      {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
  return sim::direction(faces[face]);
}

float noise(Vec3 at, int octaves) {
  float sum = 0;
  float strength = 1;
  for (int i = 0; i < octaves; ++i) {
    // Turning each octave hides the lattice.
    at = {0.8F * at.y + 0.6F * at.z, -0.8F * at.x + 0.36F * at.y - 0.48F * at.z,
          -0.6F * at.x - 0.48F * at.y + 0.64F * at.z};
    sum += strength * octave(at);
    at *= 2.03F;
    strength /= 2;
  }
  return sum;
}

}  // namespace kirkwood::client
