#pragma once

#include "client/app/app.hpp"
#include "client/scene/camera_rig.hpp"
#include "client/viewer/replay_viewer.hpp"

namespace kirkwood::client {

/// A replay over its timeline, seen from any ship or from a free camera.
class ViewerScreen : public Screen {
 public:
  ViewerScreen(App& app, std::unique_ptr<ReplayViewer> viewer);

  Status update() override;
  void draw(float seconds) override;
  void act(const Action& action) override;
  void handle(const SDL_Event& event, Point pointer) override;

 private:
  bool flying_freely() const { return free_ || followed_ == sim::kNoSeat; }
  void follow(sim::SeatId seat);
  void seek_by(std::int64_t ticks);
  void take_over();
  void play_on(sim::Result<replays::Resumption> resumption);

  App& app_;
  std::unique_ptr<ReplayViewer> viewer_;
  const protocol::Key token_ = protocol::random_key();  ///< For a seat that is taken over.
  CameraRig rig_;
  CameraMode camera_;
  sim::SeatId followed_ = sim::kNoSeat;
  bool free_ = false;
  bool dragging_ = false;
  Steering steering_;  ///< Its mouse motion adds up until it is drawn.
  sim::Tick shown_tick_ = 0;
  Clock::time_point settled_at_;  ///< When the camera will have come to rest.
};

}  // namespace kirkwood::client
