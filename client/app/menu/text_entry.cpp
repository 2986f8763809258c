#include "client/app/menu/text_entry.hpp"

#include "client/app/menu/theme.hpp"
#include "sim/base/text.hpp"
#include "sim/base/utf8.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::client {
namespace {

constexpr int kColumns = 12;
constexpr int kLetterRows = 4;
constexpr int kRows = kLetterRows + 1;
constexpr std::string_view kPlainKeys =
    "1234567890.:abcdefghijklmnopqrstuvwx"
    "yz-_[]/@,;'=";
constexpr std::string_view kShiftedKeys =
    "!\"#$%^&*()<>ABCDEFGHIJKLMNOPQRSTUVWX"
    "YZ+~{}\\|?`'=";
static_assert(kPlainKeys.size() == std::size_t{kColumns} * kLetterRows &&
              kShiftedKeys.size() == kPlainKeys.size());

/// The last row's keys are each this many columns wide.
constexpr int kWideKey = 3;
enum WideKey : std::uint8_t { kShift, kSpace, kDelete, kDone };
constexpr std::array<std::string_view, 4> kWideKeys = {"Shift", "Space", "Delete", "Done"};
constexpr std::string_view kStars = "****************************************";

/// The grid has to fit an upright window too.
float grid_unit(Rect window) {
  return std::min(theme::unit(window), window.width / 730);
}

Rect box_in(Rect window) {
  const float u = grid_unit(window);
  return {window.width / 2 - 360 * u, window.height / 2 - 235 * u, 720 * u, 470 * u};
}

Rect key_area(Rect window, int row, int column) {
  const float u = grid_unit(window);
  const Rect box = box_in(window);
  const int span = row == kLetterRows ? kWideKey : 1;
  return {box.x + (26 + 56.0F * (column - column % span)) * u, box.y + (146 + 54.0F * row) * u,
          (56.0F * span - 4) * u, 50 * u};
}

}  // namespace

TextEntry::TextEntry(std::string label, TextField field)
    : label_(std::move(label)), field_(std::move(field)) {}

void TextEntry::type(std::string_view utf8) {
  std::string text = field_.text;
  while (!utf8.empty()) {
    const std::size_t size = sim::first_code_point(utf8).value_or(sim::CodePoint{.bytes = 1}).bytes;
    if (sim::is_plain_text(utf8.substr(0, size))) text += utf8.substr(0, size);
    utf8.remove_prefix(size);
  }
  field_.text = sim::cut_to_fit(text, field_.max_bytes);
}

void TextEntry::paste(std::string_view utf8) {
  type(field_.secret ? std::string(sim::without_line_ending(utf8)) : sim::on_one_line(utf8));
}

void TextEntry::replace(std::string_view utf8) {
  field_.text.clear();
  paste(utf8);
}

void TextEntry::erase() {
  std::string& text = field_.text;
  if (!text.empty()) text.resize(sim::last_character_at(text));
}

std::string TextEntry::result() const {
  return field_.secret ? field_.text : std::string(sim::trimmed(field_.text));
}

std::string_view TextEntry::key_label(int row, int column) const {
  if (row == kLetterRows) return kWideKeys[column / kWideKey];
  return (shifted_ ? kShiftedKeys : kPlainKeys).substr(row * kColumns + column, 1);
}

TextEntry::Outcome TextEntry::press() {
  if (row_ < kLetterRows) {
    type(key_label(row_, column_));
    return Outcome::Editing;
  }
  const int key = column_ / kWideKey;
  if (key == kShift) shifted_ = !shifted_;
  if (key == kSpace) type(" ");
  if (key == kDelete) erase();
  return key == kDone ? Outcome::Accepted : Outcome::Editing;
}

TextEntry::Outcome TextEntry::act(const Action& action) {
  if (action.device == DeviceKind::Keyboard) {
    if (action.kind == ActionKind::Confirm) return Outcome::Accepted;
    return action.kind == ActionKind::Back ? Outcome::Cancelled : Outcome::Editing;
  }
  const int stride = row_ == kLetterRows ? kWideKey : 1;
  switch (action.kind) {
    case ActionKind::Up:
      row_ = (row_ + kRows - 1) % kRows;
      break;
    case ActionKind::Down:
      row_ = (row_ + 1) % kRows;
      break;
    case ActionKind::Left:
      column_ = (column_ + kColumns - stride) % kColumns;
      break;
    case ActionKind::Right:
      column_ = (column_ + stride) % kColumns;
      break;
    case ActionKind::Confirm:
      return press();
    case ActionKind::Start:
      return Outcome::Accepted;
    case ActionKind::Back:
      if (field_.text.empty()) return Outcome::Cancelled;
      erase();
      break;
    default:
      break;
  }
  return Outcome::Editing;
}

TextEntry::Outcome TextEntry::point(Point at, bool click, Rect window) {
  for (int key = 0; key < kRows * kColumns; ++key) {
    if (!contains(key_area(window, key / kColumns, key % kColumns), at)) continue;
    row_ = key / kColumns;
    column_ = key % kColumns;
    return click ? press() : Outcome::Editing;
  }
  return click && !contains(box_in(window), at) ? Outcome::Accepted : Outcome::Editing;
}

void TextEntry::draw_text(Canvas& canvas, Rect line, float size) const {
  const float u = size / 24;
  canvas.outline(line, 2 * u, theme::kAccent, 6 * u);
  const std::string_view shown = field_.secret ? kStars.substr(0, field_.text.size()) : field_.text;
  const TextStyle typed{size, theme::kText};
  const float width = canvas.measure(shown, typed);
  const float end = line.x + std::min(14 * u + width, line.width - 18 * u);
  const float middle = line.y + line.height / 2;
  canvas.clip({line.x + 8 * u, line.y, line.width - 16 * u, line.height});
  canvas.text({end - width, middle}, shown, typed);
  canvas.rect({end + 2 * u, middle - 14 * u, 2 * u, 28 * u}, theme::kAccent);
  canvas.unclip();
}

void TextEntry::draw_line(Canvas& canvas, Rect window) const {
  const float u = theme::unit(window);
  const Rect bar{0, theme::bottom_of(window) - 52 * u, window.width, 52 * u};
  canvas.rect(bar, theme::kPanel);
  const float left =
      32 * u + canvas.text({16 * u, bar.y + 26 * u}, label_, {18 * u, theme::kAccent});
  draw_text(canvas, {left, bar.y + 8 * u, bar.width - left - 16 * u, 36 * u}, 18 * u);
}

void TextEntry::draw(Canvas& canvas, Rect window, DeviceKind device) const {
  const float u = grid_unit(window);
  const Rect box = box_in(window);
  canvas.rect(window, {0, 0, 0, 0.6F});
  canvas.rect(box, {0.05F, 0.07F, 0.11F}, 12 * u);
  canvas.text({box.x + 28 * u, box.y + 40 * u}, label_, {24 * u, theme::kText, Align::Left, true});

  draw_text(canvas, {box.x + 26 * u, box.y + 72 * u, box.width - 52 * u, 54 * u}, 24 * u);

  for (int row = 0; row < kRows; ++row) {
    const int span = row == kLetterRows ? kWideKey : 1;
    for (int column = 0; column < kColumns; column += span) {
      const Rect key = key_area(window, row, column);
      const bool selected =
          device == DeviceKind::Pad && row == row_ && column / span == column_ / span;
      canvas.rect(key, selected ? theme::kAccent : theme::kWell, 6 * u);
      canvas.text({key.x + key.width / 2, key.y + key.height / 2}, key_label(row, column),
                  {20 * u, selected ? theme::kOnAccent : theme::kText, Align::Centre});
    }
  }
  canvas.text({box.x + box.width / 2, box.y + box.height - 30 * u},
              device == DeviceKind::Pad ? "A  type       B  delete       Start  done"
                                        : "Enter  done       Ctrl+V  paste       Esc  cancel",
              {16 * u, theme::kDim, Align::Centre});
}

}  // namespace kirkwood::client
