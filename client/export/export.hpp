#pragma once

// Turns a stretch of a replay into a video, a GIF or a picture. It plays the stretch twice: first
// for the sound, or for a GIF's palette, and then for the frames. So ffmpeg holds no more than a
// few frames at a time. All goes into a hidden folder beside the output, until the file is whole.

#include "client/export/draft_folder.hpp"
#include "client/export/encoder.hpp"
#include "client/export/film_camera.hpp"
#include "client/export/soundtrack.hpp"

namespace kirkwood::client {

/// For the thread of a current OpenGL context. Destroying it before it is done leaves no file.
class Export {
 public:
  static sim::Result<std::unique_ptr<Export>, ExportError> start(const ExportRequest& request);

  /// Does a tick's work. After an error, only destroy it.
  [[nodiscard]] std::optional<ExportError> advance();
  bool is_done() const { return is_done_; }
  /// From 0 to 100.
  int percent() const;
  const ExportPlan& plan() const { return plan_; }

 private:
  enum class Pass : std::uint8_t { Sound, Palette, Frames };

  Export(ExportRequest request, const ExportPlan& plan, std::unique_ptr<SteppedReplay> replay);
  std::optional<sim::Error> begin_pass();
  std::optional<sim::Error> take_tick();
  std::optional<sim::Error> end_pass();
  sim::Error cannot_write(std::error_code error) const;
  ExportError nobody_to_follow() const;

  const ExportRequest request_;
  const ExportPlan plan_;
  const std::unique_ptr<SteppedReplay> replay_;
  DraftFolder folder_;  ///< It outlasts the members below, which write into it.
  std::unique_ptr<FilmCamera> camera_;
  std::unique_ptr<Soundtrack> soundtrack_;
  std::optional<Encoder> encoder_;
  Pass pass_;
  bool pass_has_begun_ = false;
  bool has_followed_ = false;
  bool is_done_ = false;
  std::uint64_t next_frame_ = 0;
};

}  // namespace kirkwood::client
