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

void SmallPicture::stretch_over(Rect window) const {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, width_, height_, 0, 0, static_cast<GLint>(window.width),
                    static_cast<GLint>(window.height), GL_COLOR_BUFFER_BIT, GL_LINEAR);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

}  // namespace kirkwood::client
