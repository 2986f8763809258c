#pragma once

#include "client/draw/gl_object.hpp"
#include "client/draw/rect.hpp"

namespace kirkwood::client {

/// Somewhere to draw at another size than the window's, for a slow graphics card, a preview or an
/// export.
class SmallPicture {
 public:
  /// Drawing goes here, with a depth buffer, until `copy_to`.
  void begin(int width, int height);
  /// Stretches it over a part of the window, where drawing then goes again.
  void copy_to(Rect area, Rect window) const;

 private:
  Framebuffer framebuffer_;
  Renderbuffer colour_;
  Renderbuffer depth_;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace kirkwood::client
