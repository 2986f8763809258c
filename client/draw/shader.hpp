#pragma once

#include <string_view>

#include "client/draw/gl_object.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::client {

class Program {
 public:
  /// This build's version of GLSL is put before each source. The error has `name` and the driver's
  /// log.
  static sim::Result<Program> link(std::string_view name, std::string_view vertex_source,
                                   std::string_view fragment_source);

  GLuint id() const { return object_.id(); }
  void use() const { glUseProgram(id()); }
  GLint uniform(const char* name) const { return glGetUniformLocation(id(), name); }

 private:
  struct Kind {
    static GLuint create() { return glCreateProgram(); }
    static void destroy(GLuint id) { glDeleteProgram(id); }
  };

  GlObject<Kind> object_;
};

}  // namespace kirkwood::client
