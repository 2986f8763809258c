#pragma once

#include <memory>
#include <span>

#include "client/frame.hpp"
#include "client/scene/pane.hpp"
#include "sim/base/result.hpp"
#include "sim/events.hpp"

namespace kirkwood::client {

/// What the last `draw` took.
struct SceneStats {
  std::size_t draw_calls = 0;
  std::size_t asteroids = 0;  ///< After culling, over all panes.
  std::size_t triangles = 0;
};

/// Draws the world. It belongs to the thread of the OpenGL context, and must not outlive that.
/// Only making it allocates.
class SceneRenderer {
 public:
  /// Fails if the driver rejects a shader.
  static sim::Result<SceneRenderer> create();
  SceneRenderer(SceneRenderer&&) noexcept;
  SceneRenderer& operator=(SceneRenderer&&) noexcept;
  ~SceneRenderer();

  /// Starts the explosions and sparks of events that led up to `frame`. Effects run on the
  /// game's time, so they stop in a pause, and a new epoch ends them.
  void add_events(const Frame& frame, std::span<const sim::Event> events);

  /// Clears the window, which is `width` by `height` pixels, and draws each pane. Leaves the
  /// viewport on the whole window, and depth testing, culling, scissors and blending off.
  void draw(const Frame& frame, float fraction, std::span<const Pane> panes, int width, int height);

  const SceneStats& stats() const;

 private:
  struct Parts;
  explicit SceneRenderer(std::unique_ptr<Parts> parts);
  std::unique_ptr<Parts> parts_;
};

}  // namespace kirkwood::client
