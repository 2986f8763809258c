#include "client/app/screens/backdrop.hpp"

#include <glm/gtc/quaternion.hpp>

namespace kirkwood::client {
namespace {

/// Turns the camera down and to the left, which puts the ship beside the menu.
const sim::Quat kAside(sim::Vec3(-0.16F, 0.46F, 0));

}  // namespace

Backdrop::Backdrop(App& app) : app_(app) {
  LocalOptions options{
      .match = {
          .mode = sim::Mode::Field, .asteroids = 600, .bots = 2, .seed = protocol::random_u32()}};
  options.play.session.join.names = {"Pilot"};
  options.play.autopilot = true;
  options.play.on_change = wake_main_thread;
  if (auto game = Game::local(std::move(options), app.platform())) game_ = std::move(*game);
}

Screen::Status Backdrop::update() {
  if (!game_ || game_->state() == GameState::Ended) return {.still = true};
  Feed& feed = game_->feed();
  const Frame* frame = feed.refresh();
  if (frame == nullptr) return {.ready = false};
  app_.presenter().scene.add_events(*frame, feed.events());
  game_->set_paused(app_.presenter().window->minimised() || !app_.focused());
  return {.still = game_->stopped()};
}

void Backdrop::draw(float seconds) {
  Presenter& presenter = app_.presenter();
  const Frame* frame = game_ ? game_->feed().frame() : nullptr;
  if (frame == nullptr || frame->seats.empty()) return presenter.draw_nothing();
  const float fraction = game_->feed().fraction(game_->now());
  Pane pane = rig_.follow(*frame, fraction, seconds, presenter.window->area(), frame->seats[0],
                          CameraMode::Chase);
  pane.camera.orientation *= kAside;
  presenter.draw_world(*frame, fraction, {&pane, 1}, app_.profile().settings.field_of_view_deg);
}

}  // namespace kirkwood::client
