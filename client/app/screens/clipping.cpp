#include "client/app/screens/clipping.hpp"

#include <utility>

#include "client/app/menu/items.hpp"
#include "client/browser_build.hpp"
#include "sim/os/file.hpp"

namespace kirkwood::client {
namespace {

namespace fs = std::filesystem;

[[maybe_unused]] fs::path free_name_beside(const fs::path& clip, ExportFormat format) {
  const std::string ending(kExportEndings[static_cast<std::size_t>(format)]);
  const std::string stem = fs::path(clip).replace_extension().string();
  fs::path path = stem + ending;
  for (int number = 2; os::name_is_taken(path); ++number)
    path = std::string(stem).append("-").append(std::to_string(number)).append(ending);
  return path;
}

}  // namespace

void Clipping::mark(sim::SeatId followed, CameraMode camera) {
  const sim::Tick here = viewer_.target_tick();
  if (writer_) return app_.notify("the last clip is still being saved");
  if (!marked_) {
    marked_ = here;
    return app_.notify(
        "a clip starts here; play or seek to its end, and press that again to save it");
  }
  const sim::Tick other = *std::exchange(marked_, std::nullopt);
  if (other == here) return app_.notify("no clip was saved");
  const Clip clip{replay_, std::min(here, other), std::max(here, other),
                  app_.profile().files.replays, followed};
  request_ = {.replay = replay_,
              .from = clip.from,
              .to = clip.to,
              .follow = followed == sim::kNoSeat ? "" : std::to_string(followed),
              .hud = request_.hud,
              .camera = camera,
              .appearance = {.colour_blind = appearance().colour_blind, .calm = appearance().calm}};
  viewer_.set_paused(true);
  writer_ = std::make_unique<ClipWriter>(clip, app_.platform().make_driver("kirkwood-clip"),
                                         wake_main_thread);
}

void Clipping::update() {
  if (writer_ && writer_->result() != nullptr) {
    const sim::Result<fs::path> file = *writer_->result();
    writer_.reset();
    if (!file) return app_.notify("the clip was not saved: " + file.error().message);
    if (app_.browser() != nullptr) app_.browser()->save_file(*file);
    app_.clear_notice();
    app_.menu().push(clip_page(*file));
  }
  if (!video_) return;
  if (const std::optional<std::string> outcome = video_->update()) {
    cancel_video();
    return app_.notify(*outcome);
  }
  if (is_recording()) {
    app_.clear_notice();
    app_.browser()->show_video_progress(video_->percent());
  } else {
    app_.menu().refresh();
  }
}

void Clipping::cancel_video() {
  video_.reset();
  app_.menu().clear();
}

void Clipping::make_video(const fs::path& clip, ExportFormat format) {
  app_.menu().clear();
  if constexpr (kBrowserBuild) {
    request_.output = clip.stem();
    video_ = record_clip(request_, viewer_, app_);
  } else {
    request_.output = free_name_beside(clip, format);
    video_ = export_clip(request_);
    app_.menu().push(progress_page());
  }
}

PageSource Clipping::clip_page(const fs::path& clip) {
  return [this, clip] {
    Page page{.title = "Clip",
              .note = "It is in Replays, as " + sim::to_plain_text(clip.filename().string()) + '.',
              .items = {button("Done", [this] { app_.menu().pop(); })}};
    const auto offer = [&](const char* label, ExportFormat format, const char* hint) {
      page.items.push_back(button(
          label, [this, clip, format] { make_video(clip, format); }, hint));
    };
    if (kBrowserBuild) {
      offer("Save as a video", ExportFormat::Webm, "It plays once while the browser records it.");
    } else {
      offer("Save as MP4", ExportFormat::Mp4, "1280x720, with sound. It plays almost anywhere.");
      offer("Save as WebM", ExportFormat::Webm, "1280x720, with sound.");
      offer("Save as GIF", ExportFormat::Gif, "640x360, without sound. Best for a few seconds.");
    }
    page.items.push_back(toggle("HUD in the video", request_.hud));
    return page;
  };
}

PageSource Clipping::progress_page() {
  return [this] {
    const auto cancel = [this] { cancel_video(); };
    return Page{.title = "Saving the video",
                .note = std::to_string(video_ ? video_->percent() : 0) + "% done",
                .items = {button("Cancel", cancel)},
                .back = cancel,
                .back_label = "cancel"};
  };
}

}  // namespace kirkwood::client
