#pragma once

#include <vector>

#include "client/draw/canvas.hpp"
#include "client/draw/shader.hpp"

namespace kirkwood::client {

/// Coloured triangles, masked by one coverage texture and sent to OpenGL many at a time. The
/// texture's first texel is solid, for plain shapes. Only making it allocates.
class Batch {
 public:
  static constexpr int kTextureSide = 2048;

  struct Vertex {
    Point at{};
    Colour colour;
    Point texel{};
  };

  static sim::Result<Batch> create();

  void begin(Rect window);
  void end();
  void clip(Rect area);
  void triangle(const Vertex& a, const Vertex& b, const Vertex& c);
  /// The corners in order around it.
  void quad(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d);
  /// Draws what is waiting.
  void flush();
  /// Call `flush` first if waiting triangles use that part of the texture.
  void upload(int x, int y, int width, int height, const std::uint8_t* coverage);

  Rect window() const { return window_; }
  int draw_calls() const { return draw_calls_; }

 private:
  explicit Batch(Program program);

  Program program_;
  VertexArray layout_;
  Buffer buffer_;
  Texture texture_;
  GLint window_size_;
  std::vector<Vertex> vertices_;
  Rect window_;
  int draw_calls_ = 0;
};

}  // namespace kirkwood::client
