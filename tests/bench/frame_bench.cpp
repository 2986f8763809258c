// The client's frame: four panes with their HUDs over the `field` scene, flown by bots.

#include <cstdlib>
#include <stdexcept>

#include "client/draw/window.hpp"
#include "client/hud/hud.hpp"
#include "client/scene/scene_renderer.hpp"
#include "tests/bench/results.hpp"
#include "tests/bench/timing.hpp"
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

template <class T>
T or_throw(sim::Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return std::move(*result);
}

/// A match under way, and all that draws it.
struct Screen {
  Screen(sim::Count asteroids, std::size_t pane_count)
      : match(field_rules(asteroids)), players(pane_count) {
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

  std::unique_ptr<client::Window> window = or_throw(
      client::Window::open({.width = kWidth, .height = kHeight, .vsync = false, .hidden = true}));
  client::SceneRenderer scene = or_throw(client::SceneRenderer::create());
  std::unique_ptr<client::Canvas> canvas = or_throw(client::Canvas::create());
  client::Hud hud;
  BotMatch match;
  std::size_t players;
};

Timings draw_frames(Screen& screen, int frames, bool wait_for_driver) {
  Timings timings;
  for (int frame = 0; frame < frames; ++frame) {
    const std::span<const sim::Event> events = screen.match.step();
    timings.time([&] {
      screen.draw(events);
      if (wait_for_driver) glFinish();
    });
  }
  return timings;
}

void measure(Results& results) {
  results.begin_table("Four panes, without the driver's drawing",
                      {"Asteroids", "Mean, ms", "99th percentile, ms", "Draw calls"});
  for (const sim::Count asteroids : {sim::Count{1000}, kTargetAsteroids}) {
    constexpr int kFrames = 600;
    Screen screen(asteroids, client::kMaxPanes);
    const SilentDriver driver;
    const Timings own = draw_frames(screen, kFrames, false);
    results.add_row(
        {cell(asteroids), own.mean_ms(), own.p99_ms(), cell(driver.draw_calls()) / kFrames});
    results.require_at_most("Our share of a frame at " + std::to_string(asteroids) + ", ms",
                            own.mean_ms(), kBudgetMs);
  }
  results.begin_table("Whole frames", {"Asteroids", "Panes", "Frames/s", "Renderer"});
  for (const std::size_t panes : {1, 4}) {
    Screen screen(kTargetAsteroids, panes);
    results.add_row({cell(kTargetAsteroids), cell(panes),
                     1000 / draw_frames(screen, 30, true).mean_ms(),
                     reinterpret_cast<const char*>(glGetString(GL_RENDERER))});
  }
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  // It needs no display, but takes one if the variable names a driver.
  setenv("SDL_VIDEODRIVER", "offscreen", 0);
  return kirkwood::tests::Results::run("frame", argc, argv, kirkwood::tests::measure);
}
