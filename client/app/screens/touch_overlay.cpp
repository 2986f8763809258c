#include "client/app/screens/touch_overlay.hpp"

#include "client/app/menu/theme.hpp"
#include "client/hud/placement.hpp"

namespace kirkwood::client {
namespace {

using Role = TouchControls::Touch::Role;

/// Of the radar and its stalks, in the HUD's units.
constexpr float kRadarHeight = 108;

}  // namespace

TouchControls::Places touch_places(Rect area, bool boost, bool missile) {
  const float point = appearance().pixels_per_point;
  const float step = (2 * TouchControls::kButtonRadius + 10) * point;
  const Point first =
      Point(area.x + area.width - 6 * point, area.y + area.height - kRadarHeight * hud_unit(area)) -
      step / 2;
  TouchControls::Places places{area, point};
  if (boost) places.boost = first;
  if (missile) places.missile = first - (is_upright(area) ? Point(0, step) : Point(step, 0));
  return places;
}

void draw_touch_controls(Canvas& canvas, const TouchControls& controls, Lessons hints) {
  const Rect area = controls.places().area;
  const float point = controls.places().pixels_per_point;
  const TextStyle style{
      .size = 13 * point, .colour = theme::kText, .align = Align::Centre, .shadow = true};
  const auto button = [&](const std::optional<Point>& centre, Role role, std::string_view label) {
    if (!centre) return;
    const float radius = TouchControls::kButtonRadius * point;
    canvas.disc(*centre, radius,
                controls.held(role) ? theme::kAccent.faded(0.6F) : theme::kPanel.faded(0.55F));
    canvas.ring(*centre, radius, 1.5F * point, theme::kDim.faded(0.7F));
    canvas.text(*centre, label, style);
  };
  button(controls.places().boost, Role::Boost, "Boost");
  button(controls.places().missile, Role::Missile, "Missile");

  const auto stick = [&](Point origin, Point thumb) {
    canvas.ring(origin, TouchControls::kStickRadius * point, 1.5F * point,
                theme::kText.faded(0.4F));
    canvas.disc(thumb, 20 * point, theme::kText.faded(0.25F));
  };
  const auto hints_at = [&](Lesson lesson) { return hints[static_cast<std::size_t>(lesson)]; };
  const float y = area.y + area.height * (is_upright(area) ? 0.64F : 0.52F);
  if (const TouchControls::Touch* touch = controls.held(Role::Stick)) {
    stick(touch->origin, touch->at);
  } else if (hints_at(Lesson::Thrust) || hints_at(Lesson::Slide)) {
    const Point rest{area.x + 0.2F * area.width, y};
    stick(rest, rest);
    canvas.text(rest, "Fly", style);
  }
  if (hints_at(Lesson::Aim) && controls.held(Role::Aim) == nullptr)
    canvas.text({area.x + (is_upright(area) ? 0.6F : 0.68F) * area.width, y - 20 * point},
                "‹ Drag to aim ›", style);
}

}  // namespace kirkwood::client
