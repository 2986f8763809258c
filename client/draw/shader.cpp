#include "client/draw/shader.hpp"

#include <array>
#include <optional>
#include <string>

#include "client/browser_build.hpp"

namespace kirkwood::client {
namespace {

constexpr const char* kPreamble = kBrowserBuild ? "#version 300 es\n"
                                                  "precision highp float;\n"
                                                  "precision highp int;\n"
                                                  "precision highp sampler2D;\n"
                                                  "precision highp samplerCube;\n"
                                                : "#version 330 core\n";

using Log = std::array<char, 2048>;

/// The driver's complaint, if it has one.
std::optional<std::string> attach(GLuint program, GLenum stage, std::string_view source) {
  const std::string text = kPreamble + std::string(source);
  const GLuint shader = glCreateShader(stage);
  const char* start = text.c_str();
  glShaderSource(shader, 1, &start, nullptr);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  Log log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);  // it lives as long as the program
  if (compiled == GL_TRUE) return std::nullopt;
  return log.data();
}

}  // namespace

sim::Result<Program> Program::link(std::string_view name, std::string_view vertex_source,
                                   std::string_view fragment_source) {
  const auto rejected = [&](const std::string& log) {
    return sim::Error{"The graphics driver rejects the " + std::string(name) + " shader: " + log};
  };
  Program program;
  if (auto log = attach(program.id(), GL_VERTEX_SHADER, vertex_source)) return rejected(*log);
  if (auto log = attach(program.id(), GL_FRAGMENT_SHADER, fragment_source)) return rejected(*log);
  glLinkProgram(program.id());
  GLint linked = GL_FALSE;
  glGetProgramiv(program.id(), GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return program;
  Log log{};
  glGetProgramInfoLog(program.id(), log.size(), nullptr, log.data());
  return rejected(log.data());
}

}  // namespace kirkwood::client
