#include "client/app/menu/menu.hpp"
#include "client/app/menu/theme.hpp"
#include "client/hud/words.hpp"

namespace kirkwood::client {
namespace {

// In units of layout.

constexpr float kLogoPanelWidth = 480;
constexpr float kMargin = 56;
constexpr float kUprightMargin = 30;
/// The part of an upright window's height that a page leaves to what is shown beside it.
constexpr float kUprightAside = 0.3F;
constexpr float kRowHeight = 40;
constexpr float kDetailHeight = 18;
/// A window with fewer units than this has narrower margins above and below.
constexpr float kRoomyHeight = 640;
constexpr float kRowPadding = 16;
constexpr float kValueWidth = 250;

void draw_arrow(Canvas& canvas, Point at, Point way, Colour colour) {
  const Point across{way.y, way.x};
  canvas.triangle(at + way, at - way * 0.6F + across, at - way * 0.6F - across, colour);
}

float value_width(Rect row, float u) {
  return std::min(kValueWidth * u, 0.55F * row.width);
}

/// Returns the width that it took.
float draw_value(Canvas& canvas, const Item& item, Rect row, bool selected, float u) {
  const Colour colour = selected ? theme::kOnAccent : theme::kDim;
  const float y = row.y + row.height / 2;
  const float right = row.x + row.width - kRowPadding * u;
  if (!item.adjust) {
    return canvas.text({right, y}, item.value,
                       {.size = 18 * u,
                        .colour = colour,
                        .align = Align::Right,
                        .max_width = std::min(300 * u, 0.55F * row.width)});
  }
  const float width = value_width(row, u);
  const float left = right - width;
  draw_arrow(canvas, {left + 6 * u, y}, {-6 * u, 0}, colour);
  draw_arrow(canvas, {right - 6 * u, y}, {6 * u, 0}, colour);
  if (item.gauge) {
    const Rect bar{left + 26 * u, y - 3 * u, width - 114 * u, 6 * u};
    canvas.rect(bar, colour.faded(0.3F), 3 * u);
    canvas.rect({bar.x, bar.y, bar.width * *item.gauge, bar.height},
                selected ? colour : theme::kAccent, 3 * u);
    canvas.text({right - 24 * u, y}, item.value, {18 * u, colour, Align::Right});
  } else {
    canvas.text({(left + right) / 2, y}, item.value,
                {.size = 18 * u,
                 .colour = selected ? colour : theme::kText,
                 .align = Align::Centre,
                 .max_width = width - 34 * u});
  }
  return width;
}

void draw_item(Canvas& canvas, const Item& item, Rect row, bool selected, float u) {
  if (selected) {
    canvas.rect({row.x, row.y + 2 * u, row.width, row.height - 4 * u}, theme::kAccent, 6 * u);
  }
  if (item.icon) {
    const Point middle{row.x + 28 * u, row.y + row.height / 2};
    canvas.rect({middle.x - 22 * u, middle.y - 22 * u, 44 * u, 44 * u}, {0.03F, 0.05F, 0.09F},
                6 * u);
    item.icon(canvas, middle, u);
    row.x += 44 * u;
    row.width -= 44 * u;
  }
  if (!item.detail.empty()) {
    row.height -= kDetailHeight * u;
    canvas.text({row.x + kRowPadding * u, row.y + row.height + 2 * u}, item.detail,
                {.size = 15 * u,
                 .colour = selected ? theme::kOnAccent : theme::kDim,
                 .max_width = row.width - 2 * kRowPadding * u});
  }
  Point at{row.x + kRowPadding * u, row.y + row.height / 2};
  if (item.mark) {
    canvas.disc({at.x + 8 * u, at.y}, 10 * u, theme::kOnAccent);
    canvas.disc({at.x + 8 * u, at.y}, 8 * u, *item.mark);
    at.x += 30 * u;
  }
  const float taken = draw_value(canvas, item, row, selected, u) + 2 * kRowPadding * u;
  const Colour idle = item.selectable() || item.mark ? theme::kText : theme::kDim.faded(0.6F);
  canvas.text(at, item.label,
              {.size = 21 * u,
               .colour = selected ? theme::kOnAccent : idle,
               .bold = selected,
               .max_width = row.x + row.width - at.x - taken});
}

/// Returns where the rows may begin. The title has `title_width`, and the note all of `text`.
float draw_heading(Canvas& canvas, const Page& page, Rect text, float title_width, float u,
                   bool roomy) {
  const float x = text.x;
  const float width = text.width;
  float y = (page.logo ? 120 : 72) * u * (roomy ? 1 : 0.45F);
  canvas.text({x, y}, page.title,
              {.size = (page.logo               ? 56
                        : title_width < 400 * u ? 28
                                                : 36) *
                       u,
               .colour = theme::kText,
               .bold = true,
               .max_width = title_width});
  y += (page.logo ? 42 : 32) * u;
  canvas.rect({x, y, 72 * u, 4 * u}, theme::kAccent, 2 * u);
  y += 30 * u;
  if (page.note.empty()) return y - 6 * u;
  y += canvas.paragraph({x, y}, page.note,
                        {.size = 18 * u, .colour = theme::kDim, .max_width = width});
  return y + (page.logo ? 24 : 4) * u;
}

}  // namespace

void Menu::draw_rows(Canvas& canvas, Rect area, float u) {
  const std::size_t count = page_.items.size();
  const bool detailed =
      std::ranges::any_of(page_.items, [](const Item& item) { return !item.detail.empty(); });
  const float height = theme::target((kRowHeight + (detailed ? kDetailHeight : 0)) * u);
  const auto fitting = static_cast<std::size_t>(std::max(area.height / height, 1.0F));
  const std::size_t rows = std::min(count, fitting);
  if (rows == 0) return;
  std::size_t& first = stack_.back().first_shown;
  if (!stack_.back().scrolled)
    first = std::clamp(first, selected() + 1 - std::min(rows, selected() + 1), selected());
  first = std::min(first, count - rows);

  Rect row{area.x, area.y, area.width, height};
  places_.first_row = row;
  places_.rows = rows;
  places_.value_x = area.x + area.width - kRowPadding * u - value_width(row, u) / 2;
  for (std::size_t index = first; index < first + rows; ++index, row.y += row.height) {
    const Item& item = page_.items[index];
    draw_item(canvas, item, row, index == selected() && item.selectable() && !stack_.back().lost,
              u);
  }
  if (rows == count) return;
  const Rect track{area.x + area.width + 5 * u, area.y, 4 * u, row.y - area.y};
  canvas.rect(track, theme::kWell, 2 * u);
  canvas.rect(
      {track.x, track.y + track.height * first / count, track.width, track.height * rows / count},
      theme::kDim, 2 * u);
}

Rect Menu::panel(Rect window) const {
  const float height = theme::bottom_of(window);
  if (!is_upright(window))
    return {0, 0, (page_.logo ? kLogoPanelWidth : theme::kPanelWidth) * theme::unit(window),
            height};
  const bool shares =
      page_.level || page_.qr_code || page_.shows_room ||
      std::ranges::any_of(page_.items, [](const Item& item) { return item.level.has_value(); });
  return {0, 0, window.width, height - (shares ? kUprightAside * window.height : 0)};
}

Rect Menu::aside(Rect window) const {
  const Rect taken = panel(window);
  const float gap = 12 * theme::unit(window);
  const Point corner = (is_upright(window) ? Point(0, taken.height) : Point(taken.width, 0)) + gap;
  return {corner.x, corner.y, window.width - gap - corner.x,
          std::max(theme::bottom_of(window) - gap - corner.y, 0.0F)};
}

/// The keys to press and the way back, on a line whose middle is at `text.y`. Fingers need no keys,
/// and have their way back at the top.
void Menu::draw_foot(Canvas& canvas, Rect text, float u, DeviceKind device) {
  const bool pad = device == DeviceKind::Pad;
  const bool touch = device == DeviceKind::Touch;
  if (!touch && text.width > 360 * u) {
    canvas.text({text.x, text.y},
                pad ? "D-pad  move       A  choose" : "Arrows  move       Enter  choose",
                {15 * u, theme::kDim});
  }
  if (page_.logo) return;
  const Words label = Words() << (touch ? "‹ " : pad ? "B  " : "Esc  ") << page_.back_label;
  const TextStyle style{(touch ? 18 : 15) * u, theme::kText, Align::Centre};
  const float width = std::max(canvas.measure(label, style) + 32 * u, 116 * u);
  const float height = theme::target(32 * u);
  places_.back = {text.x + text.width + 16 * u - width, touch ? 6 * u : text.y - height / 2, width,
                  height};
  canvas.rect(places_.back, theme::kWell, 6 * u);
  canvas.text(middle_of(places_.back), label, style);
}

void Menu::draw(Canvas& canvas, Rect window, DeviceKind device) {
  if (page_.is_prompt) return;
  const float u = theme::unit(window);
  const bool touch = device == DeviceKind::Touch;
  const Rect area = panel(window);
  const float margin = (is_upright(window) ? kUprightMargin : kMargin) * u;
  const bool roomy = window.height >= kRoomyHeight * u && (page_.logo || !is_upright(window));
  const Rect text{margin, area.height - (roomy ? 32 : 20) * u, area.width - 2 * margin, 0};
  // A picture would be lost against the scene.
  canvas.rect(level_shown() ? window : area, theme::kPanel);
  canvas.rect({area.width, 0, 1, area.height}, theme::kWell);
  draw_foot(canvas, text, u, device);

  const float title_width = touch && !page_.logo ? places_.back.x - margin : text.width;
  const float top = draw_heading(canvas, page_, text, title_width, u, roomy);
  // There is room for the longest hint, so that the rows stay as the selection moves.
  const TextStyle hint{
      .size = 16 * u, .colour = theme::kText.faded(0.85F), .max_width = text.width};
  float hints = 0;
  for (const Item& item : page_.items)
    hints = std::max(hints, canvas.paragraph_height(item.hint, hint));
  const float foot = (touch ? area.height : text.y - 16 * u) - hints - 12 * u;
  draw_rows(canvas, {margin - kRowPadding * u, top, text.width + 2 * kRowPadding * u, foot - top},
            u);
  if (!page_.items.empty())
    canvas.paragraph({margin, foot + 16 * u}, page_.items[selected()].hint, hint);
  if (page_.qr_code) page_.qr_code->draw(canvas, aside(window));
}

void Menu::draw_entry(Canvas& canvas, Rect window, DeviceKind device) const {
  if (!entry_) return;
  if (page_.is_prompt && device == DeviceKind::Keyboard) return entry_->draw_line(canvas, window);
  entry_->draw(canvas, window, device);
}

}  // namespace kirkwood::client
