#pragma once

#include "client/app/menu/page.hpp"
#include "client/draw/small_picture.hpp"
#include "client/scene/scene_renderer.hpp"

namespace kirkwood::client {

/// A still of a built-in level, for the menus. It is taken from the level's own simulation, so it
/// shows what will be played.
class LevelPicture {
 public:
  /// Draws it, as wide as fits in the middle of `area`, outside the canvas's `begin` and `end`.
  /// It allocates only for a new level or size.
  void draw(SceneRenderer& scene, Canvas& canvas, LevelShown level, Rect area, Rect window);

 private:
  SmallPicture picture_;
  LevelShown level_;
  Point size_{};
};

}  // namespace kirkwood::client
