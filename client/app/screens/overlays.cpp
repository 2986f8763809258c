#include "client/app/screens/overlays.hpp"

#include <cstdio>

#include "client/app/menu/theme.hpp"

namespace kirkwood::client {
namespace {

struct ControlsRow {
  std::string_view what;
  Control first;
  Control second = first;
};

constexpr std::array<ControlsRow, 11> kControlsRows{{
    {"Aim", Control::YawLeft, Control::YawRight},
    {"Fire", Control::Fire},
    {"Missile", Control::Missile},
    {"Thrust", Control::Forward, Control::Back},
    {"Slide", Control::Left, Control::Right},
    {"Rise, sink", Control::Up, Control::Down},
    {"Roll", Control::RollLeft, Control::RollRight},
    {"Boost", Control::Boost},
    {"Flight assist", Control::Assist},
    {"Camera", Control::Camera},
    {"Pause", Control::Pause},
}};

using Line = std::array<char, 160>;

/// "Q, E", or "Left Stick" for two directions of one stick.
Line keys_of(const ControlsRow& row, const Bindings& bindings, DeviceKind device) {
  Line line{};
  const Binding one = bindings[row.first][0];
  const Binding other = bindings[row.second][0];
  const BindingLabel first = binding_label({one});
  if (row.first == Control::YawLeft && device == DeviceKind::Keyboard) {
    std::snprintf(line.data(), line.size(), "Mouse");
  } else if (row.first == row.second) {
    std::snprintf(line.data(), line.size(), "%s", first.bytes.data());
  } else if (is_axis(one) && is_axis(other) && one.code == other.code) {
    first.view().copy(line.data(), first.view().rfind(' '));
  } else {
    std::snprintf(line.data(), line.size(), "%s, %s", first.bytes.data(),
                  binding_label({other}).bytes.data());
  }
  return line;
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

void draw_help(Canvas& canvas, Rect bar, std::span<const ViewerHelp> helps, DeviceKind device) {
  const float u = bar.height / kHelpHeight;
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

void draw_controls(Canvas& canvas, Rect pane, const Settings& settings, DeviceKind device,
                   float opacity) {
  const float size = std::max(16 * theme::unit(pane), 10.0F);
  const float spacing = 1.5F * size;
  const TextStyle keys{
      .size = size, .colour = theme::kAccent.faded(opacity), .max_width = 13 * size};
  std::array<Line, kControlsRows.size()> lines{};
  float widest = 0;
  for (std::size_t row = 0; row < kControlsRows.size(); ++row) {
    lines[row] = keys_of(kControlsRows[row], settings.of(device).bindings, device);
    widest = std::max(widest, std::min(canvas.measure(lines[row].data(), keys), keys.max_width));
  }
  const float height = spacing * kControlsRows.size() + size;
  const Rect plate{pane.x + size, pane.y + (pane.height - height) / 2, 9 * size + widest, height};
  canvas.rect(plate, theme::kPanel.faded(0.8F * opacity), size / 2);
  for (std::size_t row = 0; row < kControlsRows.size(); ++row) {
    const float y = plate.y + size / 2 + spacing * (row + 0.5F);
    canvas.text({plate.x + size, y}, kControlsRows[row].what, {size, theme::kText.faded(opacity)});
    canvas.text({plate.x + 8 * size, y}, lines[row].data(), keys);
  }
}

}  // namespace kirkwood::client
