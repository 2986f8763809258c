#pragma once

#include "client/draw/small_picture.hpp"
#include "client/draw/window.hpp"
#include "client/export/plan.hpp"
#include "client/export/stepped_replay.hpp"
#include "client/hud/hud.hpp"
#include "client/scene/camera_rig.hpp"
#include "client/scene/scene_renderer.hpp"

namespace kirkwood::client {

/// Draws a replay's frames into memory. It needs a current OpenGL context, and leaves the window's
/// own picture alone. What it draws depends only on the ticks that it has been shown.
class FilmCamera {
 public:
  static sim::Result<std::unique_ptr<FilmCamera>> create(const ExportRequest& request,
                                                         const ExportPlan& plan);

  /// For every tick in turn, also those that no frame shows.
  void watch(const SteppedReplay& replay);

  /// Red, green, blue and a spare byte, in rows from the bottom. They last until the next call.
  std::span<const std::uint8_t> take_frame(const SteppedReplay& replay, float fraction);
  Image take_picture(const SteppedReplay& replay);

 private:
  FilmCamera(const ExportRequest& request, const ExportPlan& plan, std::unique_ptr<Canvas> canvas,
             SceneRenderer scene);
  Rect area() const { return {0, 0, static_cast<float>(width_), static_cast<float>(height_)}; }
  Pane aim(CameraRig& rig, const SteppedReplay& replay, float fraction, float seconds) const;
  void draw(const SteppedReplay& replay, float fraction, sim::FunctionRef<void()> read_back);

  const int width_;
  const int height_;
  const bool has_hud_;
  const CameraMode mode_;
  const Appearance appearance_;
  std::unique_ptr<Canvas> canvas_;
  SceneRenderer scene_;
  Hud hud_;
  CameraRig rig_;
  SmallPicture picture_;
  std::vector<std::uint8_t> pixels_;
};

}  // namespace kirkwood::client
