#pragma once

// Owners of OpenGL objects. They are made and destroyed while a Window is open.

#include <string_view>
#include <utility>

#include "client/draw/gl.hpp"
#include "sim/base/result.hpp"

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

struct BufferKind {
  static GLuint create();
  static void destroy(GLuint id);
};
struct VertexArrayKind {
  static GLuint create();
  static void destroy(GLuint id);
};
struct TextureKind {
  static GLuint create();
  static void destroy(GLuint id);
};
struct ProgramKind {
  static GLuint create();
  static void destroy(GLuint id);
};

using Buffer = GlObject<BufferKind>;
using VertexArray = GlObject<VertexArrayKind>;
using Texture = GlObject<TextureKind>;

class Program {
 public:
  /// This build's version of GLSL is put before each source that lacks one. The error has `name`
  /// and the driver's log.
  static sim::Result<Program> link(std::string_view name, std::string_view vertex_source,
                                   std::string_view fragment_source);

  GLuint id() const { return object_.id(); }
  void use() const { glUseProgram(id()); }
  GLint uniform(const char* name) const { return glGetUniformLocation(id(), name); }

 private:
  GlObject<ProgramKind> object_;
};

}  // namespace kirkwood::client
