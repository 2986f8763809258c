#pragma once

#include <span>

#include "client/draw/shader.hpp"
#include "client/scene/draw_list.hpp"
#include "client/scene/mesh.hpp"

namespace kirkwood::client {

/// A mesh in the driver's memory. Each way to draw it is one draw call.
class Model {
 public:
  explicit Model(const Mesh& mesh);

  void draw(std::span<const Instance> instances) const;
  void draw_points() const;
  std::size_t triangles() const { return static_cast<std::size_t>(index_count_) / 3; }

 private:
  VertexArray layout_;
  Buffer vertices_, indices_, instances_;
  GLsizei vertex_count_, index_count_;
};

/// A cube map. With `mipmapped` it may be drawn far smaller than it is.
Texture cube_texture(const CubeImage& image, bool mipmapped);

}  // namespace kirkwood::client
