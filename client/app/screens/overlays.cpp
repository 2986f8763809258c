#include "client/app/screens/overlays.hpp"

#include "client/app/menu/theme.hpp"
#include "client/app/screens/coach.hpp"
#include "client/hud/placement.hpp"

namespace kirkwood::client {
namespace {

constexpr float kKeysHeight = 40;  ///< In the theme's units.
constexpr float kLeastButtonPoints = 68;

std::size_t button_count(std::span<const ViewerHelp> helps) {
  std::size_t count = 0;
  for (const ViewerHelp& help : helps)
    count += std::ranges::count_if(help.buttons,
                                   [](const auto& button) { return !button.label.empty(); });
  return count;
}

std::size_t button_rows(Rect window, std::span<const ViewerHelp> helps) {
  const auto fitting = static_cast<std::size_t>(
      std::max(window.width / (kLeastButtonPoints * appearance().pixels_per_point), 1.0F));
  return (button_count(helps) + fitting - 1) / fitting;
}

void draw_buttons(Presenter& presenter, Rect bar, std::span<const ViewerHelp> helps) {
  const std::size_t rows = button_rows(bar, helps);
  const std::size_t columns = (button_count(helps) + rows - 1) / rows;
  const Point size = Point(bar.width, bar.height) / Point(columns, rows);
  std::size_t place = 0;
  for (const ViewerHelp& help : helps) {
    for (const auto& [label, action] : help.buttons) {
      if (label.empty()) continue;
      const Point at = Point(bar.x, bar.y) + size * Point(place % columns, place / columns);
      presenter.buttons.draw(*presenter.canvas, {at.x, at.y, size.x, size.y}, label,
                             {action, kUnseated, DeviceKind::Touch});
      ++place;
    }
  }
}

}  // namespace

sim::SeatId next_seat(const protocol::Roster& roster, sim::SeatId from, int step) {
  const auto count = static_cast<int>(roster.size());
  const int start = from == sim::kNoSeat ? count - 1 : from;
  for (int distance = 1; distance <= count; ++distance) {
    const int seat = (start + count + distance * step) % count;
    const protocol::Player& player = roster[seat];
    if (player.present && !player.away && player.score.status != sim::ShipStatus::Out) return seat;
  }
  return sim::kNoSeat;
}

sim::SeatId seat_to_follow(const protocol::Roster& roster, sim::SeatId wanted,
                           sim::SeatId followed) {
  for (const sim::SeatId seat : {wanted, followed}) {
    if (seat != sim::kNoSeat && roster[seat].present) return seat;
  }
  return next_seat(roster, followed, 1);
}

float help_height(Rect window, std::span<const ViewerHelp> helps) {
  return appearance().touch ? theme::target(0) * static_cast<float>(button_rows(window, helps))
                            : kKeysHeight * theme::unit(window);
}

void draw_help(Presenter& presenter, Rect bar, std::span<const ViewerHelp> helps,
               DeviceKind device) {
  if (appearance().touch) return draw_buttons(presenter, bar, helps);
  Canvas& canvas = *presenter.canvas;
  const float u =
      std::min(bar.height / kKeysHeight, bar.width / (64 * static_cast<float>(helps.size())));
  const TextStyle style{13 * u, theme::kDim, Align::Centre};
  const auto keys = [&](const ViewerHelp& help) {
    return device == DeviceKind::Pad ? help.pad : help.keyboard;
  };
  const auto width = [&](const ViewerHelp& help) {
    return std::max(canvas.measure(help.what, style), canvas.measure(keys(help), style));
  };
  float gap = bar.width;
  for (const ViewerHelp& help : helps) gap -= width(help);
  gap /= helps.size();
  float x = bar.x + gap / 2;
  for (const ViewerHelp& help : helps) {
    const float middle = x + width(help) / 2;
    canvas.text({middle, bar.y + 10 * u}, help.what, style);
    canvas.text({middle, bar.y + 28 * u}, keys(help), {style.size, theme::kText, Align::Centre});
    x += width(help) + gap;
  }
}

void draw_lessons(Canvas& canvas, Rect pane, Lessons lessons, DeviceKind device,
                  const Bindings& bindings) {
  if (lessons.none()) return;
  const float size = 12 * hud_unit(pane);
  const float spacing = 1.5F * size;
  const TextStyle keys{.size = size, .colour = theme::kAccent, .max_width = 9 * size};
  float widest = 0;
  for (std::size_t i = 0; i < lessons.size(); ++i) {
    if (lessons[i])
      widest = std::max(widest,
                        canvas.measure(keys_for(static_cast<Lesson>(i), device, bindings), keys));
  }
  const Point extent{6 * size + widest, spacing * static_cast<float>(lessons.count()) + size};
  const Rect plate{pane.x + pane.width - size - extent.x,
                   pane.y + 0.47F * pane.height - extent.y / 2, extent.x, extent.y};
  canvas.rect(plate, theme::kPanel.faded(0.8F), size / 2);
  float y = plate.y + (size - spacing) / 2;
  for (std::size_t i = 0; i < lessons.size(); ++i) {
    if (!lessons[i]) continue;
    y += spacing;
    canvas.text({plate.x + 0.7F * size, y}, name_of(static_cast<Lesson>(i)), {size, theme::kText});
    canvas.text({plate.x + 5.3F * size, y}, keys_for(static_cast<Lesson>(i), device, bindings),
                keys);
  }
}

}  // namespace kirkwood::client
