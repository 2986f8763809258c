#pragma once

#include "client/app/screens/clip_video.hpp"
#include "client/viewer/clip_writer.hpp"

namespace kirkwood::client {

/// The viewer's clips: marking one's ends, saving it as a replay, and making a video of it.
class Clipping {
 public:
  Clipping(App& app, ReplayViewer& viewer, std::filesystem::path replay)
      : app_(app), viewer_(viewer), replay_(std::move(replay)) {}

  /// Marks one end. The second saves the clip, as seen from that ship and camera.
  void mark(sim::SeatId followed, CameraMode camera);
  /// The end that has been marked, until the other is.
  std::optional<sim::Tick> marked() const { return marked_; }

  /// On every turn of the loop.
  void update();
  /// Whether a browser is recording the window, which must then show nothing else.
  bool is_recording() const { return video_ && app_.browser() != nullptr; }
  bool wants_hud() const { return request_.hud; }
  void cancel_video();

 private:
  PageSource clip_page(const std::filesystem::path& clip);
  PageSource progress_page();
  void make_video(const std::filesystem::path& clip, ExportFormat format);

  App& app_;
  ReplayViewer& viewer_;
  const std::filesystem::path replay_;
  std::optional<sim::Tick> marked_;
  std::unique_ptr<ClipWriter> writer_;
  ExportRequest request_;  ///< For the last clip.
  std::unique_ptr<ClipVideo> video_;
};

}  // namespace kirkwood::client
