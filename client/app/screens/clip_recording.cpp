#include "client/app/screens/clip_video.hpp"

namespace kirkwood::client {
namespace {

/// The browser keeps the whole video in memory, at up to 1 MB a second.
constexpr sim::Tick kLongestRecordingTicks = sim::Tick{300} * sim::kTicksPerSecond;

class ClipRecording final : public ClipVideo {
 public:
  ClipRecording(const ExportRequest& request, ReplayViewer& viewer, App& app)
      : name_(request.output.string()),
        from_(request.from.value_or(0)),
        to_(request.to.value_or(0)),
        viewer_(viewer),
        app_(app) {
    viewer.set_paused(true);
    viewer.set_speed(1);
    viewer.seek(from_);
  }

  ~ClipRecording() override {
    if (is_recording_) app_.browser()->end_video("");
    viewer_.set_paused(true);
  }
  ClipRecording(const ClipRecording&) = delete;
  ClipRecording& operator=(const ClipRecording&) = delete;

  std::optional<std::string> update() override {
    if (to_ - from_ > kLongestRecordingTicks)
      return "a browser makes videos of up to 5 minutes; the desktop game has no such limit";
    // The first turn still has the menu's picture on the canvas.
    if (viewer_.seeking() || !std::exchange(has_drawn_, true)) return std::nullopt;
    if (!is_recording_) is_recording_ = app_.browser()->start_video();
    if (!is_recording_) return "this browser cannot record videos";
    if (viewer_.target_tick() < std::min(to_, viewer_.last_tick())) {
      // The page pauses its recording for just as long.
      viewer_.set_paused(app_.presenter().window->minimised());
      return std::nullopt;
    }
    is_recording_ = false;
    app_.browser()->end_video(name_);
    return "the video is among your downloads";
  }

  int percent() const override {
    return static_cast<int>(100 * (std::max(viewer_.target_tick(), from_) - from_) / (to_ - from_));
  }

 private:
  std::string name_;
  sim::Tick from_;
  sim::Tick to_;
  ReplayViewer& viewer_;
  App& app_;
  bool has_drawn_ = false;
  bool is_recording_ = false;
};

}  // namespace

std::unique_ptr<ClipVideo> record_clip(const ExportRequest& request, ReplayViewer& viewer,
                                       App& app) {
  return std::make_unique<ClipRecording>(request, viewer, app);
}

}  // namespace kirkwood::client
