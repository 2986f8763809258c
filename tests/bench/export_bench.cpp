// How fast a replay becomes a video under Mesa's software renderer, and whose time that is.

#include <sys/resource.h>

#include "client/export/export.hpp"
#include "tests/bench/results.hpp"
#include "tests/client/scene/silent_driver.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using Clock = std::chrono::steady_clock;

double cpu_seconds(int whose) {
  rusage usage{};
  getrusage(whose, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/// All in seconds, for each frame.
struct Cost {
  double wall = 0;
  double own_process = 0;
  double ffmpeg = 0;
};

Cost cost_of(const client::ExportRequest& request) {
  const auto job = client::Export::start(request);
  if (!job) throw std::runtime_error(job.error().message);
  const Cost before{0, cpu_seconds(RUSAGE_SELF), cpu_seconds(RUSAGE_CHILDREN)};
  const auto start = Clock::now();
  while (!(*job)->is_done()) {
    if (const auto error = (*job)->advance()) throw std::runtime_error(error->message);
  }
  std::filesystem::remove(request.output);
  const auto frames = static_cast<double>((*job)->plan().frames());
  return {std::chrono::duration<double>(Clock::now() - start).count() / frames,
          (cpu_seconds(RUSAGE_SELF) - before.own_process) / frames,
          (cpu_seconds(RUSAGE_CHILDREN) - before.ffmpeg) / frames};
}

void measure(Results& results) {
  const auto context = client::Window::open({.offscreen = true});
  if (!context) throw std::runtime_error(context.error().message);
  const TempFolder folder;
  results.begin_table(std::string("Ten seconds at 1280x720, with ") +
                          reinterpret_cast<const char*>(glGetString(GL_RENDERER)),
                      {"Match", "Format", "Frames/s", "Ours, CPU ms a frame", "Driver's",
                       "ffmpeg's", "Our share, %"});
  for (const auto& [mode, setting] :
       {std::pair("versus", "--level=5"), {"field", "--asteroids=10000"}}) {
    const std::filesystem::path replay = folder / (mode + std::string(".kwr"));
    run_program(
        {KIRKWOOD_REPLAY_PROGRAM, "record", "-o", replay, "--ticks=1500", "--mode", mode, setting});
    for (const char* ending : {"mp4", "webm", "gif"}) {
      const client::ExportRequest request{.replay = replay,
                                          .output = folder / (std::string("out.") + ending),
                                          .from = 900,
                                          .size = {{1280, 720}}};
      const Cost whole = cost_of(request);
      const SilentDriver driver;
      const double ours = cost_of(request).own_process;
      results.add_row({std::string(mode) + ' ' + setting, ending, 1 / whole.wall, 1000 * ours,
                       1000 * (whole.own_process - ours), 1000 * whole.ffmpeg,
                       100 * ours / (whole.own_process + whole.ffmpeg)});
    }
  }
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
  return kirkwood::tests::Results::run("export", argc, argv, kirkwood::tests::measure);
}
