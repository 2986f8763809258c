#include "client/draw/batch.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace kirkwood::client {
namespace {

constexpr std::size_t kMaxVertices = 3 * 16384;

constexpr std::string_view kVertexShader = R"(
layout(location = 0) in vec2 at;
layout(location = 1) in vec4 colour;
layout(location = 2) in vec2 texel;
uniform vec2 window_size;
out vec4 tint;
out vec2 place;
void main() {
  tint = colour;
  place = texel;
  gl_Position = vec4((at / window_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
})";

constexpr std::string_view kFragmentShader = R"(
uniform sampler2D coverage;
in vec4 tint;
in vec2 place;
out vec4 colour;
void main() {
  colour = vec4(tint.rgb, tint.a * texelFetch(coverage, ivec2(place), 0).r);
})";

void attribute(GLuint index, GLint floats, std::size_t offset) {
  glEnableVertexAttribArray(index);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
  const auto* start = reinterpret_cast<const void*>(offset);
  glVertexAttribPointer(index, floats, GL_FLOAT, GL_FALSE, sizeof(Batch::Vertex), start);
}

}  // namespace

sim::Result<Batch> Batch::create() {
  auto program = Program::link("canvas", kVertexShader, kFragmentShader);
  if (!program) return program.error();
  return Batch(std::move(*program));
}

Batch::Batch(Program program)
    : program_(std::move(program)), window_size_(program_.uniform("window_size")) {
  vertices_.reserve(kMaxVertices);
  glBindVertexArray(layout_.id());
  glBindBuffer(GL_ARRAY_BUFFER, buffer_.id());
  attribute(0, 2, offsetof(Vertex, at));
  attribute(1, 4, offsetof(Vertex, colour));
  attribute(2, 2, offsetof(Vertex, texel));
  glBindVertexArray(0);

  glBindTexture(GL_TEXTURE_2D, texture_.id());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, kTextureSide, kTextureSide, 0, GL_RED, GL_UNSIGNED_BYTE,
               nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  const std::uint8_t solid = 255;
  upload(0, 0, 1, 1, &solid);
}

void Batch::begin(Rect window) {
  window_ = window;
  draw_calls_ = 0;
  glViewport(0, 0, static_cast<GLsizei>(window.width), static_cast<GLsizei>(window.height));
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_CULL_FACE);
  glEnable(GL_SCISSOR_TEST);
  glEnable(GL_BLEND);
  glBlendEquation(GL_FUNC_ADD);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  program_.use();
  glUniform2f(window_size_, window.width, window.height);
  glBindVertexArray(layout_.id());
  glBindBuffer(GL_ARRAY_BUFFER, buffer_.id());
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, texture_.id());
  clip(window);
}

void Batch::end() {
  flush();
  glBindVertexArray(0);
  glDisable(GL_SCISSOR_TEST);
  glDisable(GL_BLEND);
}

void Batch::clip(Rect area) {
  flush();
  const auto whole = [](float pixels) { return static_cast<GLint>(std::lround(pixels)); };
  glScissor(whole(area.x), whole(window_.height - area.y - area.height),
            std::max(whole(area.width), 0), std::max(whole(area.height), 0));
}

void Batch::triangle(const Vertex& a, const Vertex& b, const Vertex& c) {
  if (vertices_.size() == kMaxVertices) flush();
  vertices_.push_back(a);
  vertices_.push_back(b);
  vertices_.push_back(c);
}

void Batch::quad(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d) {
  triangle(a, b, c);
  triangle(a, c, d);
}

void Batch::flush() {
  if (vertices_.empty()) return;
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices_.size() * sizeof(Vertex)),
               vertices_.data(), GL_STREAM_DRAW);
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices_.size()));
  vertices_.clear();
  ++draw_calls_;
}

void Batch::upload(int x, int y, int width, int height, const std::uint8_t* coverage) {
  glBindTexture(GL_TEXTURE_2D, texture_.id());
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, GL_RED, GL_UNSIGNED_BYTE, coverage);
}

}  // namespace kirkwood::client
