#include <gtest/gtest.h>

#include <cstdlib>

#include "client/draw/window.hpp"
#include "client/scene/scene_renderer.hpp"
#include "tests/client/scene/bot_match.hpp"
#include "tests/client/scene/silent_driver.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::client {
namespace {

using sim::Vec3;
using tests::BotMatch;

class Renderer : public testing::Test {
 protected:
  static constexpr int kWidth = 480;
  static constexpr int kHeight = 270;

  void SetUp() override {
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    auto opened =
        Window::open({.width = kWidth, .height = kHeight, .vsync = false, .hidden = true});
    ASSERT_TRUE(opened) << opened.error().message;
    window = std::move(*opened);
    auto created = SceneRenderer::create();
    ASSERT_TRUE(created) << created.error().message;
    renderer = std::make_unique<SceneRenderer>(std::move(*created));
  }

  void draw(BotMatch& match) {
    renderer->draw(match.frame, BotMatch::kFraction, match.panes(4, window->area()), kWidth,
                   kHeight);
  }

  /// The mean colour around the pixel where a place appears.
  Vec3 colour_at(const Pane& pane, Vec3 offset_m) const {
    const Image image = window->capture();
    const glm::ivec2 middle(project(pane, offset_m).pixel);
    Vec3 sum{};
    for (int i = 0; i < 81; ++i) {
      const int at = 3 * ((middle.y + i / 9 - 4) * kWidth + middle.x + i % 9 - 4);
      sum += Vec3(image.rgb[at], image.rgb[at + 1], image.rgb[at + 2]);
    }
    return sum / (81.0F * 255);
  }

  std::unique_ptr<Window> window;
  std::unique_ptr<SceneRenderer> renderer;
};

TEST_F(Renderer, EachPaneShowsItsOwnAsteroidByKindAndHeat) {
  Frame frame;
  protocol::View& view = frame.view;
  view = protocol::View({.asteroids = 4});
  view.space = sim::Space(view.tuning.world_size_m = Vec3(2000));
  const Vec3 place_m{12, 6, -25};
  std::array<Pane, 4> panes;
  for (std::uint32_t i = 0; i < 4; ++i) {
    panes[i] = {split_screen(4, kWidth, kHeight).panes[i], {.position = {i << 30, 0, 0}}};
    protocol::AsteroidView asteroid;
    asteroid.position = view.space.moved(panes[i].camera.position, place_m);
    asteroid.radius_m = 4;
    asteroid.kind = static_cast<sim::AsteroidKind>(i % 3);
    asteroid.heat = i == 3 ? 0.9F : 0;
    view.asteroids.push(asteroid);
  }
  renderer->draw(frame, 0, panes, kWidth, kHeight);
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
  EXPECT_EQ(renderer->stats().asteroids, 4);

  const Vec3 ice = colour_at(panes[0], place_m);
  const Vec3 rock = colour_at(panes[1], place_m);
  const Vec3 iron = colour_at(panes[2], place_m);
  const Vec3 hot = colour_at(panes[3], place_m);
  EXPECT_GT(ice.z, ice.x + 0.15F);
  EXPECT_GT(rock.x, rock.z + 0.1F);
  EXPECT_NEAR(iron.x, iron.z, 0.1F);
  EXPECT_GT(iron.x, colour_at(panes[2], {-12, -6, -25}).x + 0.1F);
  EXPECT_GT(hot.x, hot.z + 0.3F);
}

TEST_F(Renderer, DrawCallsDoNotGrowWithTheAsteroids) {
  std::vector<SceneStats> stats;
  for (const sim::Count asteroids : {10, 10'000}) {
    BotMatch match(tests::field_rules(asteroids));
    match.step();
    const tests::SilentDriver driver;
    draw(match);
    EXPECT_EQ(renderer->stats().draw_calls, driver.draw_calls());
    stats.push_back(renderer->stats());
  }
  EXPECT_GT(stats[1].asteroids, 5 * stats[0].asteroids);
  // There is one more for each kind of hull in sight, and a small world has more in sight.
  EXPECT_LE(stats[1].draw_calls, stats[0].draw_calls);
}

TEST_F(Renderer, AFrameAllocatesNothing) {
  BotMatch match(tests::rules_of(tests::crowded_level()));
  match.step();
  draw(match);
  const tests::SilentDriver driver;
  std::size_t bursts = 0;
  for (int tick = 0; tick < 400; ++tick) {
    const std::span<const sim::Event> events = match.step();
    bursts += std::ranges::count(events, sim::EventKind::AsteroidBurst, &sim::Event::kind);
    const tests::AllocationCounter allocations(tests::AllocationCounter::Threads::This);
    renderer->add_events(match.frame, events);
    draw(match);
    ASSERT_EQ(allocations.count(), 0) << "tick " << tick;
  }
  EXPECT_GT(bursts, 0);
}

}  // namespace
}  // namespace kirkwood::client
