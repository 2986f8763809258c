#pragma once

#include "client/draw/shader.hpp"
#include "client/scene/pane.hpp"

namespace kirkwood::client {

enum class Pass : std::uint8_t { Nebula, Stars, Planet, Asteroids, Hulls, Sprites };
constexpr std::size_t kPasses = 6;

/// The program of one pass. It reads a `Vertex` at locations 0 to 2, and an `Instance` at 3 to 5.
class PassProgram {
 public:
  static sim::Result<PassProgram> link(Pass pass);

  /// Makes it current, looking through the pane's camera at the level's sky and light.
  void use(const Pane& pane, const sim::Tuning& level) const;
  /// For the asteroids' program, while it is current.
  void set_material(std::size_t asteroid_kind) const;

 private:
  explicit PassProgram(Program program);

  Program program_;
  GLint camera_, lens_, material_, sky_;
};

}  // namespace kirkwood::client
