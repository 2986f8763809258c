#pragma once

#include "client/draw/gl_object.hpp"
#include "client/draw/rect.hpp"

namespace kirkwood::client {

/// Somewhere to draw at less than the window's size, for a slow graphics card.
class SmallPicture {
 public:
  /// Drawing goes here, with a depth buffer, until `stretch_over`.
  void begin(int width, int height);
  /// Copies it to the window, where drawing then goes again.
  void stretch_over(Rect window) const;

 private:
  Framebuffer framebuffer_;
  Renderbuffer colour_;
  Renderbuffer depth_;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace kirkwood::client
