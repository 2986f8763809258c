#pragma once

#include "client/app/app.hpp"
#include "client/app/screens/clipping.hpp"
#include "client/app/screens/free_camera.hpp"
#include "client/app/screens/timeline.hpp"
#include "client/viewer/replay_scanner.hpp"
#include "client/viewer/replay_viewer.hpp"

namespace kirkwood::client {

/// A replay over its timeline, seen from any ship or from a free camera.
class ViewerScreen : public Screen {
 public:
  ViewerScreen(App& app, std::unique_ptr<ReplayViewer> viewer, std::filesystem::path path,
               const ReplayStart& start);

  Status update() override;
  void draw(float seconds) override;
  void act(const Action& action) override;
  void handle(const SDL_Event& event, Point pointer) override;
  bool touch(const Finger& finger) override;

 private:
  bool flying_freely() const { return free_ || followed_ == sim::kNoSeat; }
  void follow(sim::SeatId seat);
  void seek_by(std::int64_t ticks);
  void choose_seat(const Frame& frame);
  std::span<const ReplayMark> marks() const;
  std::span<const replays::Highlight> highlights() const;
  void play_highlight(const replays::Highlight& highlight);
  void open_linked_highlight();
  ReplayVerdict verdict() const;
  void jump_to_mark(int step);
  void take_over();
  void play_on(sim::Result<replays::Resumption> resumption);

  App& app_;
  std::unique_ptr<ReplayViewer> viewer_;
  std::filesystem::path path_;
  std::shared_ptr<ReplayScanner> scanner_;
  const ReplaySummary* summary_ = nullptr;
  std::optional<std::size_t> linked_highlight_;  ///< Until the summary has come.
  Clipping clipping_{app_, *viewer_, path_};
  const protocol::Key token_ = protocol::random_key();  ///< For a seat that is taken over.
  CameraRig rig_;
  CameraMode camera_;
  sim::SeatId wanted_ = sim::kNoSeat;    ///< Whom the player chose to follow,
  sim::SeatId followed_ = sim::kNoSeat;  ///< or someone else while that seat is empty.
  bool free_ = false;
  bool dragging_ = false;
  std::optional<std::int64_t> seeking_finger_;
  FreeCamera free_camera_;
  sim::Tick shown_tick_ = 0;
  Clock::time_point settled_at_;  ///< When the camera will have come to rest.
};

}  // namespace kirkwood::client
