#pragma once

#include "client/app/app.hpp"
#include "client/scene/camera_rig.hpp"

namespace kirkwood::client {

/// Behind the menus: an autopilot at play in a game that is not recorded. It stops while the window
/// is minimised or in the background.
class Backdrop : public Screen {
 public:
  explicit Backdrop(App& app);
  Status update() override;
  void draw(float seconds) override;

 private:
  App& app_;
  std::unique_ptr<Game> game_;  ///< Null if it could not start; the menus work without it.
  CameraRig rig_;
};

}  // namespace kirkwood::client
