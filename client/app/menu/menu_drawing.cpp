#include "client/app/menu/menu.hpp"
#include "client/app/menu/theme.hpp"
#include "client/hud/words.hpp"

namespace kirkwood::client {
namespace {

// In units of layout.

constexpr float kLogoPanelWidth = 480;
constexpr float kMargin = 56;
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

/// Returns the width that it took.
float draw_value(Canvas& canvas, const Item& item, Rect row, bool selected, float u) {
  const Colour colour = selected ? theme::kOnAccent : theme::kDim;
  const float y = row.y + row.height / 2;
  const float right = row.x + row.width - kRowPadding * u;
  if (!item.adjust) {
    return canvas.text(
        {right, y}, item.value,
        {.size = 18 * u, .colour = colour, .align = Align::Right, .max_width = 300 * u});
  }
  const float left = right - kValueWidth * u;
  draw_arrow(canvas, {left + 6 * u, y}, {-6 * u, 0}, colour);
  draw_arrow(canvas, {right - 6 * u, y}, {6 * u, 0}, colour);
  if (item.gauge) {
    const Rect bar{left + 26 * u, y - 3 * u, 136 * u, 6 * u};
    canvas.rect(bar, colour.faded(0.3F), 3 * u);
    canvas.rect({bar.x, bar.y, bar.width * *item.gauge, bar.height},
                selected ? colour : theme::kAccent, 3 * u);
    canvas.text({right - 24 * u, y}, item.value, {18 * u, colour, Align::Right});
  } else {
    canvas.text({(left + right) / 2, y}, item.value,
                {.size = 18 * u,
                 .colour = selected ? colour : theme::kText,
                 .align = Align::Centre,
                 .max_width = (kValueWidth - 34) * u});
  }
  return kValueWidth * u;
}

void draw_item(Canvas& canvas, const Item& item, Rect row, bool selected, float u) {
  if (selected) {
    canvas.rect({row.x, row.y + 2 * u, row.width, row.height - 4 * u}, theme::kAccent, 6 * u);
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

/// Returns where the rows may begin.
float draw_heading(Canvas& canvas, const Page& page, float width, float u, bool roomy) {
  const float x = kMargin * u;
  float y = (page.logo ? 120 : 72) * u * (roomy ? 1 : 0.45F);
  canvas.text({x, y}, page.title,
              {.size = (page.logo ? 56 : 36) * u,
               .colour = theme::kText,
               .bold = true,
               .max_width = width});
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
  const float height = (kRowHeight + (detailed ? kDetailHeight : 0)) * u;
  const auto fitting = static_cast<std::size_t>(std::max(area.height / height, 1.0F));
  const std::size_t rows = std::min(count, fitting);
  if (rows == 0) return;
  std::size_t& first = stack_.back().first_shown;
  first = std::clamp(first, selected() + 1 - std::min(rows, selected() + 1), selected());
  first = std::min(first, count - rows);

  Rect row{area.x, area.y, area.width, height};
  places_.first_row = row;
  places_.rows = rows;
  places_.value_x = area.x + area.width - (kRowPadding + kValueWidth / 2) * u;
  for (std::size_t index = first; index < first + rows; ++index, row.y += row.height) {
    const Item& item = page_.items[index];
    draw_item(canvas, item, row, index == selected() && item.selectable(), u);
  }
  if (rows == count) return;
  const Rect track{area.x + area.width + 10 * u, area.y, 4 * u, row.y - area.y};
  canvas.rect(track, theme::kWell, 2 * u);
  canvas.rect(
      {track.x, track.y + track.height * first / count, track.width, track.height * rows / count},
      theme::kDim, 2 * u);
}

void Menu::draw(Canvas& canvas, Rect window, DeviceKind device) {
  if (page_.is_prompt && entry_) return entry_->draw_line(canvas, window);
  const float u = theme::unit(window);
  const float panel = (page_.logo ? kLogoPanelWidth : theme::kPanelWidth) * u;
  const float x = kMargin * u;
  const float width = panel - 2 * x;
  canvas.rect({0, 0, panel, window.height}, theme::kPanel);
  canvas.rect({panel, 0, 1, window.height}, theme::kWell);

  const bool roomy = window.height >= kRoomyHeight * u;
  const float top = draw_heading(canvas, page_, width, u, roomy);
  const float foot = window.height - (roomy ? 112 : 96) * u;
  draw_rows(canvas, {x - kRowPadding * u, top, width + 2 * kRowPadding * u, foot - top}, u);
  if (!page_.items.empty()) {
    canvas.paragraph({x, foot + 18 * u}, page_.items[selected()].hint,
                     {.size = 16 * u, .colour = theme::kText.faded(0.85F), .max_width = width});
  }

  const bool pad = device == DeviceKind::Pad;
  const float y = window.height - (roomy ? 32 : 20) * u;
  canvas.text({x, y}, pad ? "D-pad  move       A  choose" : "Arrows  move       Enter  choose",
              {15 * u, theme::kDim});
  if (!page_.logo) {
    const Words label = Words() << (pad ? "B  " : "Esc  ") << page_.back_label;
    const float button = std::max(canvas.measure(label, {15 * u}) + 32 * u, 116 * u);
    places_.back = {x + width + 16 * u - button, y - 16 * u, button, 32 * u};
    canvas.rect(places_.back, theme::kWell, 6 * u);
    canvas.text({places_.back.x + places_.back.width / 2, y}, label,
                {15 * u, theme::kText, Align::Centre});
  }
  if (entry_) entry_->draw(canvas, window, device);
}

}  // namespace kirkwood::client
