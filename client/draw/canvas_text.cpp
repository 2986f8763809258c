#include <algorithm>
#include <array>
#include <cmath>

#include "client/draw/canvas_state.hpp"
#include "sim/base/utf8.hpp"

namespace kirkwood::client {
namespace {

constexpr char32_t kEllipsis = 0x2026;
constexpr float kCapitalHeight = 0.73F;

/// Takes one character off the front of `text`, which is not empty. A control character, or a run
/// of bytes that are not UTF-8, is shown as one replacement character.
char32_t take_character(std::string_view& text) {
  const std::optional<sim::CodePoint> code = sim::first_code_point(text);
  if (!code) {
    while (!text.empty() && !sim::first_code_point(text)) text.remove_prefix(1);
    return kReplacementCharacter;
  }
  text.remove_prefix(code->bytes);
  const bool is_control = code->value < 0x20 || (code->value >= 0x7F && code->value < 0xA0);
  return is_control ? kReplacementCharacter : code->value;
}

/// Measures and draws in one style.
class Pen {
 public:
  Pen(Batch& batch, Atlas& atlas, const TextStyle& style)
      : batch_(batch),
        atlas_(atlas),
        size_(static_cast<int>(std::lround(std::clamp(style.size, 4.0F, 400.0F)))),
        bold_(style.bold) {}

  float size() const { return static_cast<float>(size_); }
  Glyph glyph(char32_t character) { return atlas_.glyph(batch_, character, size_, bold_); }

  struct Run {
    std::string_view text;
    float width = 0;
    bool ellipsis = false;
  };

  /// The longest start of `text` that is no wider than `limit`.
  Run start_within(std::string_view text, float limit) {
    Run run{text.substr(0, 0)};
    for (std::string_view rest = text; !rest.empty();) {
      const float advance = glyph(take_character(rest)).advance;
      if (run.width + advance > limit) break;
      run = {text.substr(0, text.size() - rest.size()), run.width + advance};
    }
    return run;
  }

  Run shortened(std::string_view text, float max_width) {
    const Run whole = start_within(text, max_width > 0 ? max_width : INFINITY);
    if (whole.text.size() == text.size()) return whole;
    const float dots = glyph(kEllipsis).advance;
    if (dots > max_width) return {};
    const Run start = start_within(text, max_width - dots);
    return {start.text, start.width + dots, true};
  }

  /// Takes one line of a paragraph off the front of `text`; at least a character, however narrow.
  std::string_view take_line(std::string_view& text, float max_width) {
    const std::string_view whole = text.substr(0, text.find('\n'));
    std::size_t end = start_within(whole, max_width > 0 ? max_width : INFINITY).text.size();
    if (end < whole.size()) {
      std::string_view rest = whole;
      take_character(rest);
      const std::size_t space = whole.rfind(' ', end);
      end = space != whole.npos ? space : std::max(end, whole.size() - rest.size());
    }
    text.remove_prefix(end);
    if (text.starts_with(' ') || text.starts_with('\n')) text.remove_prefix(1);
    return whole.substr(0, end);
  }

  void write(Point pen, Run run, Colour colour) {
    while (!run.text.empty()) pen.x += stamp(pen, take_character(run.text), colour);
    if (run.ellipsis) stamp(pen, kEllipsis, colour);
  }

 private:
  float stamp(Point pen, char32_t character, Colour colour) {
    const Glyph shape = glyph(character);
    const auto corner = [&](float x, float y) {
      const Point within = shape.size * Point(x, y);
      return Batch::Vertex{pen + shape.offset + within, colour, shape.texel + within};
    };
    if (shape.size.x > 0) batch_.quad(corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1));
    return shape.advance;
  }

  Batch& batch_;
  Atlas& atlas_;
  int size_;
  bool bold_;
};

}  // namespace

float Canvas::text(Point at, std::string_view utf8, const TextStyle& style) {
  Pen pen(state_->batch, state_->atlas, style);
  const Pen::Run run = pen.shortened(utf8, style.max_width);
  if (style.align == Align::Centre) at.x -= run.width / 2;
  if (style.align == Align::Right) at.x -= run.width;
  // On whole pixels, every texel lands on one.
  const Point start{std::round(at.x), std::round(at.y + pen.size() * kCapitalHeight / 2)};
  if (style.shadow) {
    const float reach = std::ceil(pen.size() / 28);
    for (const Point way : {Point(-1, 0), Point(0, -1), Point(1, 0), Point(0, 1), Point(1, 1)}) {
      pen.write(start + way * reach, run,
                {0, 0, 0, 0.6F * style.colour.alpha * style.colour.alpha});
    }
  }
  pen.write(start, run, style.colour);
  return run.width;
}

float Canvas::measure(std::string_view utf8, const TextStyle& style) {
  return Pen(state_->batch, state_->atlas, style).shortened(utf8, style.max_width).width;
}

float Canvas::paragraph(Point at, std::string_view utf8, const TextStyle& style) {
  Pen pen(state_->batch, state_->atlas, style);
  float height = 0;
  while (!utf8.empty()) {
    text({at.x, at.y + height}, pen.take_line(utf8, style.max_width), style);
    height += kLineSpacing * style.size;
  }
  return height;
}

float Canvas::paragraph_height(std::string_view utf8, const TextStyle& style) {
  Pen pen(state_->batch, state_->atlas, style);
  float height = 0;
  while (!utf8.empty()) {
    pen.take_line(utf8, style.max_width);
    height += kLineSpacing * style.size;
  }
  return height;
}

}  // namespace kirkwood::client
