#pragma once

#include <cstdint>
#include <glm/vec4.hpp>
#include <vector>

#include "sim/math/vector.hpp"

namespace kirkwood::client {

struct Vertex {
  sim::Vec3 position{};
  sim::Vec3 normal{};
  /// A hull's grey, how much of its owner's colour it takes, its own light, and its gloss.
  /// A star's light and size.
  glm::vec4 paint{};
};

/// Triangles, anticlockwise from outside.
struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<std::uint16_t> indices;
};

/// A unit sphere of 20 triangles, each split in four `splits` times; at most 6.
Mesh icosphere(std::size_t splits);

/// Six square faces of red, green, blue and alpha, in OpenGL's order.
struct CubeImage {
  int side = 0;
  std::vector<glm::vec<4, std::uint8_t>> texels;

  /// Appends a texel, with each channel clamped to 0 to 1.
  void push(glm::vec4 value);
  /// The unit vector through the middle of a texel, which may lie beyond the face's edge.
  sim::Vec3 direction(int face, int column, int row) const;
};

/// Smooth noise from about -1 to 1, with features about 1 across. Each further octave adds ones of
/// half the size and strength.
float noise(sim::Vec3 at, int octaves = 1);

}  // namespace kirkwood::client
