#include "client/app/level_picture.hpp"

#include <cmath>
#include <glm/common.hpp>

#include "client/app/menu/theme.hpp"
#include "protocol/autopilot/bot_controllers.hpp"
#include "protocol/view/observe.hpp"
#include "sim/levels/match_rules.hpp"
#include "sim/simulation.hpp"

namespace kirkwood::client {
namespace {

constexpr float kShape = 1.6F;  ///< Its width over its height.
/// Asteroids this close together count as one group.
constexpr float kGroupM = 45;
constexpr std::size_t kMostGroupsTried = 64;

struct Subject {
  sim::Position position{};
  float distance_m = 70;
};

/// The level's largest actor, or else its heaviest group of asteroids.
Subject subject_of(const protocol::View& view) {
  const auto actor = std::ranges::max_element(view.actors, {}, &protocol::ActorView::radius_m);
  if (actor != view.actors.end()) return {actor->position, 12 + 3 * actor->radius_m};
  Subject best;
  float most = 0;
  for (std::size_t i = 0; i < view.asteroids.size();
       i += 1 + view.asteroids.size() / kMostGroupsTried) {
    const sim::Position middle = view.asteroids[i].position_at(view.tick);
    float weight = 0;
    for (const protocol::AsteroidView& other : view.asteroids) {
      if (sim::length(view.space.offset(middle, other.position_at(view.tick))) < kGroupM)
        weight += other.radius_m;
    }
    if (weight > most) best = {middle, 40 + 2 * view.asteroids[i].radius_m};
    most = std::max(most, weight);
  }
  return best;
}

/// Towards the planet, if there is one, and turning from there until nothing is in the way.
Camera camera_for(const protocol::View& view) {
  const Subject subject = subject_of(view);
  const sim::Tuning& tuning = view.tuning;
  const sim::Vec3 first = tuning.planet_size > 0 ? sim::Vec3(tuning.planet_direction)
                                                 : -sim::Vec3(tuning.sun_direction);
  Camera camera{.tan_half_fov_y = 0.5F};
  for (int step = 1; step <= 12; ++step) {
    const sim::Quat aside(sim::Vec3(0.1F, 0.35F * static_cast<float>(step), 0));
    const sim::Vec3 way = sim::rotate(aside, sim::direction(first));
    camera.orientation = turn_between(sim::kForward, way);
    camera.position = view.space.moved(subject.position, way * -subject.distance_m);
    const auto blocks = [&](const protocol::AsteroidView& asteroid) {
      return sim::length(view.space.offset(camera.position, asteroid.position_at(view.tick))) <
             2.5F * asteroid.radius_m + 4;
    };
    if (std::ranges::none_of(view.asteroids, blocks)) break;
  }
  return camera;
}

/// The level as its play begins.
Frame first_frame(LevelShown level) {
  sim::Simulation simulation(*sim::rules_for(
      {.mode = level.mode, .levels = sim::LevelChoice::from(level.number), .seed = 1}, 1));
  const sim::World& world = simulation.world();
  const std::vector<sim::Input> inputs(world.rules.seats);
  const sim::Command join = autopilot::BotControllers::join_command(0, 1);
  simulation.start();
  simulation.step({{&join, 1}, inputs});
  simulation.step({{}, inputs});

  Frame frame{.view = protocol::View(sim::capacities_of(world.rules))};
  const auto look_from = [&](sim::Position eye) {
    protocol::observe(world, simulation.refreshed_physics(), eye, world.tuning().world_view_range_m,
                      frame.view);
  };
  look_from(world.ships.position[0]);
  look_from(subject_of(frame.view).position);
  return frame;
}

}  // namespace

void LevelPicture::draw(SceneRenderer& scene, Canvas& canvas, LevelShown level, Rect area,
                        Rect window) {
  const float width = std::min(area.width, area.height * kShape);
  const Point size = glm::floor(Point(width, width / kShape));
  if (size.y < 1) return;
  if (level != level_ || size != size_) {
    level_ = level;
    size_ = size;
    const Frame frame = first_frame(level);
    const Pane pane{{0, 0, size.x, size.y}, camera_for(frame.view), CameraMode::Free};
    picture_.begin(static_cast<int>(size.x), static_cast<int>(size.y));
    scene.draw(frame, 0, {&pane, 1}, static_cast<int>(size.x), static_cast<int>(size.y));
  }
  const Point corner = glm::round(middle_of(area) - size / 2.0F);
  picture_.copy_to({corner.x, corner.y, size.x, size.y}, window);
  canvas.begin(window);
  const float edge = 2 * theme::unit(window);
  canvas.outline({corner.x - edge, corner.y - edge, size.x + 2 * edge, size.y + 2 * edge}, edge,
                 theme::kDim, 2 * edge);
  canvas.end();
}

}  // namespace kirkwood::client
