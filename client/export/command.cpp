#include "client/export/command.hpp"

#include <SDL.h>

#include <iostream>

#include "client/export/export.hpp"
#include "sim/os/signals.hpp"
#include "sim/typed/counted.hpp"

namespace kirkwood::client {
namespace {

/// One line that is rewritten on a terminal. In a log, a line for each tenth.
class ProgressLine {
 public:
  ProgressLine() = default;
  ~ProgressLine() {
    if (is_terminal_) std::cerr << "\r\x1b[K";
  }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  void show(int percent) {
    if (!is_terminal_) percent -= percent % 10;
    if (std::exchange(shown_, percent) == percent) return;
    std::cerr << "kirkwood-client: exporting, " + std::to_string(percent) +
                     (is_terminal_ ? "%\r" : "%\n");
  }

 private:
  const bool is_terminal_ = os::stderr_is_terminal();
  int shown_ = 0;
};

std::optional<ExportError> carry_out(Export& job) {
  ProgressLine progress;
  while (!job.is_done()) {
    std::optional<ExportError> error = job.advance();
    // SDL turns Ctrl+C and SIGTERM into this. It comes first, since Ctrl+C also ends ffmpeg.
    if (!job.is_done() && SDL_QuitRequested()) return ExportError{"stopped; nothing was saved"};
    if (error) return error;
    if (job.plan().frames() > 1) progress.show(job.percent());
  }
  return std::nullopt;
}

std::optional<ExportError> export_and_tell(const ExportRequest& request) {
  const auto context = Window::open({.width = 16, .height = 16, .vsync = false, .offscreen = true});
  if (!context) return ExportError{context.error().message};
  const sim::Result<std::unique_ptr<Export>, ExportError> job = Export::start(request);
  if (!job) return job.error();
  if (std::optional<ExportError> error = carry_out(**job)) return error;
  const ExportPlan& plan = (*job)->plan();
  std::cout << sim::to_plain_text(request.output.string()) << ": "
            << sim::counted(plan.frames(), "frame") << " of " << plan.width << 'x' << plan.height
            << ", from tick " << plan.from << '\n';
  return std::nullopt;
}

}  // namespace

int run_export(const ExportRequest& request) {
  os::ignore_stray_signals();  // Each would end it with its drafts still there.
  std::optional<ExportError> error;
  try {
    error = export_and_tell(request);
  } catch (const std::bad_alloc&) {
    error = {"out of memory"};
  }
  if (!error) return 0;
  std::cerr << "kirkwood-client: " + sim::to_plain_text(error->message) + '\n';
  return error->is_usage ? 2 : 1;
}

}  // namespace kirkwood::client
