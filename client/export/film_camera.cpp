#include "client/export/film_camera.hpp"

#include <utility>

namespace kirkwood::client {
namespace {

/// All drawing follows the one `appearance`, which in a running game is the window's.
class BorrowedAppearance {
 public:
  explicit BorrowedAppearance(const Appearance& wanted)
      : windows_(std::exchange(appearance(), wanted)) {}
  ~BorrowedAppearance() { appearance() = windows_; }
  BorrowedAppearance(const BorrowedAppearance&) = delete;
  BorrowedAppearance& operator=(const BorrowedAppearance&) = delete;

 private:
  const Appearance windows_;
};

}  // namespace

sim::Result<std::unique_ptr<FilmCamera>> FilmCamera::create(const ExportRequest& request,
                                                            const ExportPlan& plan) {
  sim::Result<std::unique_ptr<Canvas>> canvas = Canvas::create();
  if (!canvas) return canvas.error();
  sim::Result<SceneRenderer> scene = SceneRenderer::create();
  if (!scene) return scene.error();
  std::unique_ptr<FilmCamera> camera(
      new FilmCamera(request, plan, std::move(*canvas), std::move(*scene)));
  camera->picture_.begin(plan.width, plan.height);
  const bool fits = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  if (!fits) return sim::Error{"the graphics driver cannot draw at that size"};
  return camera;
}

FilmCamera::FilmCamera(const ExportRequest& request, const ExportPlan& plan,
                       std::unique_ptr<Canvas> canvas, SceneRenderer scene)
    : width_(plan.width),
      height_(plan.height),
      has_hud_(request.hud),
      mode_(request.camera),
      appearance_(request.appearance),
      canvas_(std::move(canvas)),
      scene_(std::move(scene)) {}

Pane FilmCamera::aim(CameraRig& rig, const SteppedReplay& replay, float fraction,
                     float seconds) const {
  if (replay.followed() == sim::kNoSeat) return rig.fly(replay.frame(), seconds, area(), {}, {});
  return rig.follow(replay.frame(), fraction, seconds, area(), replay.followed(), mode_);
}

void FilmCamera::watch(const SteppedReplay& replay) {
  const BorrowedAppearance borrowed(appearance_);
  scene_.add_events(replay.frame(), replay.events());
  hud_.take(replay.frame(), replay.events());
  aim(rig_, replay, 0, sim::kTickSeconds);
}

void FilmCamera::draw(const SteppedReplay& replay, float fraction,
                      sim::FunctionRef<void()> read_back) {
  const BorrowedAppearance borrowed(appearance_);
  CameraRig ahead = rig_;  // so that the camera's path is the same at any frame rate
  const Pane pane = aim(ahead, replay, fraction, fraction * sim::kTickSeconds);
  picture_.begin(width_, height_);
  scene_.draw(replay.frame(), fraction, {&pane, 1}, width_, height_);
  if (has_hud_) {
    canvas_->begin(area());
    hud_.draw(*canvas_, area(), replay.frame(), fraction, {&pane, 1});
    canvas_->end();
  }
  read_back();
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

std::span<const std::uint8_t> FilmCamera::take_frame(const SteppedReplay& replay, float fraction) {
  pixels_.resize(std::size_t{4} * width_ * height_);
  draw(replay, fraction,
       [&] { glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, pixels_.data()); });
  return pixels_;
}

Image FilmCamera::take_picture(const SteppedReplay& replay) {
  Image image;
  draw(replay, 0, [&] { image = capture_pixels(width_, height_); });
  return image;
}

}  // namespace kirkwood::client
