#include "client/app/screens/clip_video.hpp"
#include "client/export/export.hpp"

namespace kirkwood::client {
namespace {

class ClipExport final : public ClipVideo {
 public:
  explicit ClipExport(const ExportRequest& request)
      : output_(request.output), job_(Export::start(request)) {}

  std::optional<std::string> update() override {
    constexpr std::chrono::milliseconds kSlice{150};
    if (!job_) return failure(job_.error());
    for (const auto end = Clock::now() + kSlice; !(*job_)->is_done() && Clock::now() < end;) {
      if (const std::optional<ExportError> error = (*job_)->advance()) return failure(*error);
    }
    if ((*job_)->is_done()) return "it is saved as " + sim::to_plain_text(output_.string());
    wake_main_thread();  // It goes on while the window is minimised.
    return std::nullopt;
  }

  int percent() const override { return job_ ? (*job_)->percent() : 0; }

 private:
  static std::string failure(const ExportError& error) {
    return "nothing was saved: " + sim::to_plain_text(error.message);
  }

  std::filesystem::path output_;
  sim::Result<std::unique_ptr<Export>, ExportError> job_;
};

}  // namespace

std::unique_ptr<ClipVideo> export_clip(const ExportRequest& request) {
  return std::make_unique<ClipExport>(request);
}

}  // namespace kirkwood::client
