#pragma once

// Owners of OpenGL objects. They are made and destroyed while a Window is open.

#include <utility>

#include "client/draw/gl.hpp"

namespace kirkwood::client {

/// Owns one OpenGL name of a `Kind`, which has `create` and `destroy`.
template <class Kind>
class GlObject {
 public:
  GlObject() : id_(Kind::create()) {}
  ~GlObject() {
    if (id_ != 0) Kind::destroy(id_);
  }
  GlObject(GlObject&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  GLuint id() const { return id_; }

 private:
  GLuint id_;
};

template <auto& Generate, auto& Delete>
struct GeneratedKind {
  static GLuint create() {
    GLuint id = 0;
    Generate(1, &id);
    return id;
  }
  static void destroy(GLuint id) { Delete(1, &id); }
};

using Buffer = GlObject<GeneratedKind<glGenBuffers, glDeleteBuffers>>;
using Framebuffer = GlObject<GeneratedKind<glGenFramebuffers, glDeleteFramebuffers>>;
using Renderbuffer = GlObject<GeneratedKind<glGenRenderbuffers, glDeleteRenderbuffers>>;
using Texture = GlObject<GeneratedKind<glGenTextures, glDeleteTextures>>;
using VertexArray = GlObject<GeneratedKind<glGenVertexArrays, glDeleteVertexArrays>>;

}  // namespace kirkwood::client
