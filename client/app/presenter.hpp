#pragma once

#include "client/app/level_picture.hpp"
#include "client/app/screen_buttons.hpp"
#include "client/draw/small_picture.hpp"
#include "client/draw/window.hpp"
#include "client/hud/hud.hpp"
#include "client/scene/scene_renderer.hpp"
#include "client/sound/sound.hpp"
#include "client/updates/feed.hpp"

namespace kirkwood::client {

/// The window, and all that shows or sounds a frame in it.
struct Presenter {
  static sim::Result<std::unique_ptr<Presenter>> open(const WindowOptions& options);

  /// Hands the feed's newest events to the effects, the HUD and the sound. It must have a frame.
  void take_events(const Feed& feed, std::span<const sim::SeatId> listeners);
  /// Draws the world into the panes, with the player's field of view, and begins the canvas.
  void draw_world(const Frame& frame, float fraction, std::span<Pane> panes, float fov_deg);
  /// Clears the window, and begins the canvas.
  void draw_nothing();
  /// Text on a dark plate, with its first line centred on `at`.
  void caption(Point at, std::string_view text, float size, float max_width);

  std::unique_ptr<Window> window;
  std::unique_ptr<Canvas> canvas;
  SceneRenderer scene;
  Hud hud;
  Sound sound;
  float render_scale = 1;  ///< Of the scene's width and height, up to 1.
  SmallPicture small_picture;
  LevelPicture level_picture;
  ScreenButtons buttons;
};

}  // namespace kirkwood::client
