#include "client/scene/scene_renderer.hpp"

#include "client/scene/asteroid_shapes.hpp"
#include "client/scene/effects.hpp"
#include "client/scene/hull_shapes.hpp"
#include "client/scene/model.hpp"
#include "client/scene/shaders.hpp"
#include "client/scene/sky.hpp"

namespace kirkwood::client {
namespace {

Mesh square() {
  return {{{{-1, -1, 0}}, {{1, -1, 0}}, {{1, 1, 0}}, {{-1, 1, 0}}}, {0, 1, 2, 0, 2, 3}};
}

struct AsteroidModels {
  explicit AsteroidModels(const AsteroidShape& shape) : relief(cube_texture(shape.relief(), true)) {
    for (std::size_t i = 0; i < kDetailLevels; ++i) levels.emplace_back(shape.mesh(i));
  }
  Texture relief;
  std::vector<Model> levels;
};

}  // namespace

struct SceneRenderer::Parts {
  std::vector<PassProgram> programs;
  std::vector<AsteroidModels> asteroids;
  std::vector<Model> hulls;
  Model quad{square()};
  Model star_points{stars()};
  Texture sky = cube_texture(nebula(), false);
  DrawList list;
  Effects effects;
  SceneStats stats;
  const sim::Tuning* tuning = nullptr;  ///< Of the frame that is being drawn.

  const PassProgram& use(Pass pass, const Pane& pane) const {
    const PassProgram& program = programs[static_cast<std::size_t>(pass)];
    program.use(pane, *tuning);
    return program;
  }

  void draw(const Model& model, std::span<const Instance> instances) {
    model.draw(instances);
    ++stats.draw_calls;
    stats.triangles += model.triangles() * instances.size();
  }

  void draw_asteroids(const PassProgram& program, std::size_t kind, std::size_t level,
                      const Instances& instances) {
    program.set_material(kind);
    glBindTexture(GL_TEXTURE_CUBE_MAP, asteroids[kind].relief.id());
    draw(asteroids[kind].levels[level], instances.span());
    stats.asteroids += instances.size();
  }

  void draw_sky(const Pane& pane) {
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    use(Pass::Nebula, pane);
    glBindTexture(GL_TEXTURE_CUBE_MAP, sky.id());
    const Instance once;
    draw(quad, {&once, 1});
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
    use(Pass::Stars, pane);
    star_points.draw_points();
    ++stats.draw_calls;
    if (tuning->planet_size == 0) return;
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    use(Pass::Planet, pane);
    draw(quad, {&once, 1});
  }

  // They are not sorted: all that a fading body can wrongly hide is further, and fainter still.
  void draw_solids(const Pane& pane) {
    glEnable(GL_DEPTH_TEST);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    const PassProgram& program = use(Pass::Asteroids, pane);
    for (std::size_t level = kDetailLevels; level-- > 0;) {
      for (std::size_t kind = 0; kind < kAsteroidKinds; ++kind) {
        draw_asteroids(program, kind, level, list.asteroids[kind][level]);
      }
    }
    use(Pass::Hulls, pane);
    for (std::size_t hull = 0; hull < kHulls; ++hull) {
      if (!list.hulls[hull].empty()) draw(hulls[hull], list.hulls[hull].span());
    }
  }

  void draw_translucent(const Pane& pane) {
    glDepthMask(GL_FALSE);
    const PassProgram& program = use(Pass::Asteroids, pane);
    for (std::size_t kind = 0; kind < kAsteroidKinds; ++kind) {
      draw_asteroids(program, kind, kDetailLevels - 1, list.see_through[kind]);
    }
    glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
    use(Pass::Sprites, pane);
    draw(quad, list.sprites.span());
    glDepthMask(GL_TRUE);
  }
};

sim::Result<SceneRenderer> SceneRenderer::create() {
  auto parts = std::make_unique<Parts>();
  for (std::size_t pass = 0; pass < kPasses; ++pass) {
    auto program = PassProgram::link(static_cast<Pass>(pass));
    if (!program) return program.error();
    parts->programs.push_back(std::move(*program));
  }
  for (std::size_t kind = 0; kind < kAsteroidKinds; ++kind) {
    parts->asteroids.emplace_back(AsteroidShape(static_cast<sim::AsteroidKind>(kind)));
  }
  for (std::size_t hull = 0; hull < kHulls; ++hull) {
    parts->hulls.emplace_back(hull_mesh(static_cast<Hull>(hull)));
  }
  return SceneRenderer(std::move(parts));
}

SceneRenderer::SceneRenderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
SceneRenderer::SceneRenderer(SceneRenderer&&) noexcept = default;
SceneRenderer& SceneRenderer::operator=(SceneRenderer&&) noexcept = default;
SceneRenderer::~SceneRenderer() = default;

void SceneRenderer::add_events(const Frame& frame, std::span<const sim::Event> events) {
  parts_->effects.update(frame, events);
}

void SceneRenderer::draw(const Frame& frame, float fraction, std::span<const Pane> panes, int width,
                         int height) {
  Parts& parts = *parts_;
  parts.stats = {};
  parts.tuning = &frame.view.tuning;
  parts.effects.update(frame);
  glDisable(GL_SCISSOR_TEST);
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glActiveTexture(GL_TEXTURE0);
  glEnable(GL_SCISSOR_TEST);
  glEnable(GL_CULL_FACE);
#ifndef __EMSCRIPTEN__  // WebGL 2 has both on for good.
  glEnable(GL_PROGRAM_POINT_SIZE);
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
#endif

  for (const Pane& pane : panes) {
    const glm::ivec4 box(pane.area.x, static_cast<float>(height) - pane.area.y - pane.area.height,
                         pane.area.width, pane.area.height);
    if (box.z < 1 || box.w < 1) continue;
    const Sight sight(frame.view, pane, fraction);
    parts.list.clear();
    list_craft(sight, parts.list);
    list_actors(sight, parts.list);
    list_asteroids(sight, parts.list);
    list_dust(sight, parts.list);
    parts.effects.list(sight, parts.list);

    glViewport(box.x, box.y, box.z, box.w);
    glScissor(box.x, box.y, box.z, box.w);
    parts.draw_sky(pane);
    parts.draw_solids(pane);
    parts.draw_translucent(pane);
  }

  for (const GLenum feature : {GL_SCISSOR_TEST, GL_CULL_FACE, GL_DEPTH_TEST, GL_BLEND})
    glDisable(feature);
  glBindVertexArray(0);
  glViewport(0, 0, width, height);
}

const SceneStats& SceneRenderer::stats() const {
  return parts_->stats;
}

}  // namespace kirkwood::client
