// The client's frame: four panes with their HUDs over the `field` scene, flown by bots.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <numeric>

#include "client/draw/window.hpp"
#include "client/hud/hud.hpp"
#include "client/scene/scene_renderer.hpp"
#include "tests/client/scene/bot_match.hpp"
#include "tests/client/scene/silent_driver.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

constexpr int kWidth = 1280;
constexpr int kHeight = 720;
constexpr sim::Count kTargetAsteroids = 10'000;
constexpr double kBudgetMs = 1000.0 / 60 / 4;
constexpr int kWarmUpTicks = 240;

double thread_cpu_ms() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

template <class T>
T or_exit(sim::Result<T> result) {
  if (result) return std::move(*result);
  std::cerr << "kirkwood-bench-frame: " << result.error().message << '\n';
  std::exit(1);
}

/// A match under way, and all that draws it.
struct Screen {
  Screen(std::int64_t asteroids, std::size_t pane_count)
      : match(field_rules(static_cast<sim::Count>(asteroids))), players(pane_count) {
    for (int tick = 0; tick < kWarmUpTicks; ++tick) match.step();
    // The driver compiles its shaders when they are first used.
    draw(match.step());
    glFinish();
  }

  void draw(std::span<const sim::Event> events) {
    const client::Rect area{0, 0, kWidth, kHeight};
    const std::span<const client::Pane> panes = match.panes(players, area);
    scene.add_events(match.frame, events);
    hud.take(match.frame, events);
    scene.draw(match.frame, BotMatch::kFraction, panes, kWidth, kHeight);
    canvas->begin(area);
    hud.draw(*canvas, area, match.frame, BotMatch::kFraction, panes);
    canvas->end();
  }

  std::unique_ptr<client::Window> window = or_exit(
      client::Window::open({.width = kWidth, .height = kHeight, .vsync = false, .hidden = true}));
  client::SceneRenderer scene = or_exit(client::SceneRenderer::create());
  std::unique_ptr<client::Canvas> canvas = or_exit(client::Canvas::create());
  client::Hud hud;
  BotMatch match;
  std::size_t players;
};

/// The drawing thread's CPU time with the driver's drawing taken out.
void own_time(benchmark::State& state) {
  Screen screen(state.range(0), client::kMaxPanes);
  const SilentDriver driver;
  std::vector<double> frames_ms;
  double drawn = 0;
  for ([[maybe_unused]] auto frame : state) {
    const std::span<const sim::Event> events = screen.match.step();
    const double start_ms = thread_cpu_ms();
    screen.draw(events);
    frames_ms.push_back(thread_cpu_ms() - start_ms);
    state.SetIterationTime(frames_ms.back() / 1e3);
    drawn += static_cast<double>(screen.scene.stats().asteroids);
  }
  std::ranges::sort(frames_ms);
  const auto frames = static_cast<double>(frames_ms.size());
  const double share = std::reduce(frames_ms.begin(), frames_ms.end()) / frames / kBudgetMs;
  state.counters["p99_ms"] = frames_ms[frames_ms.size() * 99 / 100];
  state.counters["share_of_budget"] = share;
  state.counters["draw_calls"] = static_cast<double>(driver.draw_calls()) / frames;
  state.counters["asteroids_drawn"] = drawn / frames;
  if (state.range(0) == kTargetAsteroids) {
    state.SetLabel(share < 1 ? "meets the target of a quarter frame"
                             : "MISSES the target of a quarter frame");
  }
}

/// Whole frames, until the driver has finished them. The CPU column is of all its threads.
void with_driver(benchmark::State& state) {
  Screen screen(state.range(0), static_cast<std::size_t>(state.range(1)));
  for ([[maybe_unused]] auto frame : state) {
    state.PauseTiming();
    const std::span<const sim::Event> events = screen.match.step();
    state.ResumeTiming();
    screen.draw(events);
    glFinish();
  }
  state.counters["frames"] = {static_cast<double>(state.iterations()), benchmark::Counter::kIsRate};
  state.counters["triangles"] = static_cast<double>(screen.scene.stats().triangles);
  state.SetLabel(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
}

BENCHMARK(own_time)
    ->ArgName("asteroids")
    ->Arg(1'000)
    ->Arg(kTargetAsteroids)
    ->UseManualTime()
    ->Iterations(600)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(with_driver)
    ->ArgNames({"asteroids", "panes"})
    ->Args({100, 1})
    ->Args({kTargetAsteroids, 1})
    ->Args({kTargetAsteroids, 4})
    ->MeasureProcessCPUTime()
    ->UseRealTime()
    ->Iterations(30)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  // It needs no display, but takes one if the variable names a driver.
  setenv("SDL_VIDEODRIVER", "offscreen", 0);
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
