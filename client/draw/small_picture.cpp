#include "client/draw/small_picture.hpp"

namespace kirkwood::client {

void SmallPicture::begin(int width, int height) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
  if (width == width_ && height == height_) return;
  width_ = width;
  height_ = height;
  const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  };
  attach(colour_.id(), GL_RGBA8, GL_COLOR_ATTACHMENT0);
  attach(depth_.id(), GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
}

void SmallPicture::copy_to(Rect area, Rect window) const {
  const glm::ivec2 low(area.x, window.height - area.y - area.height);
  const glm::ivec2 high = low + glm::ivec2(area.width, area.height);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, width_, height_, low.x, low.y, high.x, high.y, GL_COLOR_BUFFER_BIT,
                    GL_LINEAR);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

}  // namespace kirkwood::client
