#include "client/app/presenter.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "client/app/menu/theme.hpp"
#include "client/scene/layout.hpp"

namespace kirkwood::client {

sim::Result<std::unique_ptr<Presenter>> Presenter::open(const WindowOptions& options) {
  sim::Result<std::unique_ptr<Window>> window = Window::open(options);
  if (!window) return window.error();
  sim::Result<std::unique_ptr<Canvas>> canvas = Canvas::create();
  if (!canvas) return canvas.error();
  sim::Result<SceneRenderer> scene = SceneRenderer::create();
  if (!scene) return scene.error();
  return std::unique_ptr<Presenter>(  // NOLINT(modernize-make-unique): it cannot use braces
      new Presenter{std::move(*window), std::move(*canvas), std::move(*scene)});
}

void Presenter::take_events(const Feed& feed, std::span<const sim::SeatId> listeners) {
  scene.add_events(*feed.frame(), feed.events());
  hud.take(*feed.frame(), feed.events());
  sound.hear(*feed.frame(), feed.events(), listeners);
}

void Presenter::draw_world(const Frame& frame, float fraction, std::span<Pane> panes,
                           float fov_deg) {
  const float widening = std::tan(glm::radians(fov_deg / 2)) / kTanHalfFovY;
  for (Pane& pane : panes) pane.camera.tan_half_fov_y *= widening;
  const Rect area = window->area();
  const auto scaled = [&](float pixels) { return std::ceil(pixels * render_scale); };
  std::array<Pane, kMaxPanes> drawn;
  std::ranges::transform(panes, drawn.begin(), [&](Pane pane) {
    const auto [x, y, width, height] = pane.area;
    pane.area = {scaled(x), scaled(y), scaled(x + width) - scaled(x),
                 scaled(y + height) - scaled(y)};
    return pane;
  });
  const int width = static_cast<int>(scaled(area.width));
  const int height = static_cast<int>(scaled(area.height));
  if (render_scale < 1) small_picture.begin(width, height);
  scene.draw(frame, fraction, std::span(drawn).first(panes.size()), width, height);
  if (render_scale < 1) small_picture.copy_to(area, area);
  canvas->begin(area);
}

void Presenter::draw_nothing() {
  window->clear({0.01F, 0.015F, 0.03F});
  canvas->begin(window->area());
}

void Presenter::caption(Point at, std::string_view text, float size, float max_width) {
  TextStyle style{.size = size, .colour = theme::kText, .align = Align::Centre};
  style.max_width = max_width - 2 * size;
  const float width = std::min(canvas->measure(text, style), style.max_width) + 2 * size;
  const float height = canvas->paragraph_height(text, style) + size;
  canvas->rect({at.x - width / 2, at.y - size * 1.15F, width, height}, theme::kPanel, size / 2);
  canvas->paragraph(at, text, style);
}

}  // namespace kirkwood::client
