#include "client/app/screen_buttons.hpp"

#include "client/app/menu/theme.hpp"

namespace kirkwood::client {

void ScreenButtons::draw(Canvas& canvas, Rect area, std::string_view label, const Action& action,
                         bool lit) {
  add(area, action);
  const float point = appearance().pixels_per_point;
  const Rect face{area.x + 2 * point, area.y + 3 * point, area.width - 4 * point,
                  area.height - 6 * point};
  canvas.rect(face, lit ? theme::kAccent : theme::kPanel.faded(0.7F), 8 * point);
  canvas.outline(face, point, theme::kDim.faded(0.45F), 8 * point);
  TextStyle style{std::min(13 * appearance().text_scale, 15.0F) * point,
                  lit ? theme::kOnAccent : theme::kText, Align::Centre};
  style.size *= std::min((face.width - 8 * point) / canvas.measure(label, style), 1.0F);
  canvas.text(middle_of(area), label, style);
}

std::optional<Action> ScreenButtons::at(Point point) const {
  for (const Button& button : buttons_) {
    if (contains(button.area, point)) return button.action;
  }
  return std::nullopt;
}

}  // namespace kirkwood::client
