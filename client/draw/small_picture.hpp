#pragma once

#include "client/draw/rect.hpp"
#include "client/draw/shader.hpp"

namespace kirkwood::client {

/// Somewhere to draw at less than the window's size, for a slow graphics card.
class SmallPicture {
 public:
  /// Drawing goes here, with a depth buffer, until `stretch_over`.
  void begin(int width, int height);
  /// Copies it to the window, where drawing then goes again.
  void stretch_over(Rect window) const;

 private:
  struct FramebufferKind {
    static GLuint create();
    static void destroy(GLuint id);
  };
  struct RenderbufferKind {
    static GLuint create();
    static void destroy(GLuint id);
  };

  GlObject<FramebufferKind> framebuffer_;
  GlObject<RenderbufferKind> colour_;
  GlObject<RenderbufferKind> depth_;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace kirkwood::client
