#include "client/scene/model.hpp"

#include <cstddef>

namespace kirkwood::client {
namespace {

template <class T>
void upload(GLenum target, const Buffer& buffer, std::span<const T> items, GLenum usage) {
  glBindBuffer(target, buffer.id());
  glBufferData(target, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), usage);
}

void attribute(GLuint location, GLint floats, GLsizei stride, std::size_t offset, GLuint divisor) {
  glEnableVertexAttribArray(location);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
  const auto* start = reinterpret_cast<const void*>(offset);
  glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, stride, start);
  glVertexAttribDivisor(location, divisor);
}

}  // namespace

Model::Model(const Mesh& mesh)
    : vertex_count_(static_cast<GLsizei>(mesh.vertices.size())),
      index_count_(static_cast<GLsizei>(mesh.indices.size())) {
  glBindVertexArray(layout_.id());
  upload<Vertex>(GL_ARRAY_BUFFER, vertices_, mesh.vertices, GL_STATIC_DRAW);
  attribute(0, 3, sizeof(Vertex), offsetof(Vertex, position), 0);
  attribute(1, 3, sizeof(Vertex), offsetof(Vertex, normal), 0);
  attribute(2, 4, sizeof(Vertex), offsetof(Vertex, paint), 0);
  if (!mesh.indices.empty()) {
    upload<std::uint16_t>(GL_ELEMENT_ARRAY_BUFFER, indices_, mesh.indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, instances_.id());
    attribute(3, 4, sizeof(Instance), offsetof(Instance, offset_m), 1);
    attribute(4, 4, sizeof(Instance), offsetof(Instance, form), 1);
    attribute(5, 4, sizeof(Instance), offsetof(Instance, look), 1);
  }
  glBindVertexArray(0);
}

void Model::draw(std::span<const Instance> instances) const {
  glBindVertexArray(layout_.id());
  // A new store each time, so that the driver need not wait for the pane before.
  if (!instances.empty()) upload(GL_ARRAY_BUFFER, instances_, instances, GL_STREAM_DRAW);
  glDrawElementsInstanced(GL_TRIANGLES, index_count_, GL_UNSIGNED_SHORT, nullptr,
                          static_cast<GLsizei>(instances.size()));
}

void Model::draw_points() const {
  glBindVertexArray(layout_.id());
  glDrawArrays(GL_POINTS, 0, vertex_count_);
}

Texture cube_texture(const CubeImage& image, bool mipmapped) {
  Texture texture;
  glBindTexture(GL_TEXTURE_CUBE_MAP, texture.id());
  for (std::size_t face = 0; face < 6; ++face) {
    glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA8, image.side, image.side, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, &image.texels[face * image.side * image.side]);
  }
  if (mipmapped) glGenerateMipmap(GL_TEXTURE_CUBE_MAP);
  glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER,
                  mipmapped ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR);
  glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return texture;
}

}  // namespace kirkwood::client
