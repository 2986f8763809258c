#include <algorithm>
#include <array>
#include <cmath>

#include "client/draw/canvas_state.hpp"

namespace kirkwood::client {
namespace {

constexpr char32_t kEllipsis = 0x2026;
constexpr float kCapitalHeight = 0.73F;

/// Measures and draws in one style.
class Pen {
 public:
  Pen(Batch& batch, Atlas& atlas, Shaper& shaper, const TextStyle& style)
      : batch_(batch),
        atlas_(atlas),
        shaper_(shaper),
        size_(static_cast<int>(std::lround(std::clamp(style.size, 4.0F, 400.0F)))),
        bold_(style.bold) {}

  float size() const { return static_cast<float>(size_); }
  Glyph glyph(char32_t character) {
    return atlas_.glyph(batch_, atlas_.fonts().glyph_for(character, bold_), size_);
  }

  struct Run {
    std::string_view text;
    float width = 0;
    bool ellipsis = false;
  };

  /// The longest start of `text` that is no wider than `limit`.
  Run start_within(std::string_view text, float limit) {
    if (needs_shaping(text)) return shaped_start_within(text, limit);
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
    if (needs_shaping(run.text)) {
      for (const ShapedGlyph& each : shaper_.shape(run.text, bold_)) {
        const Point at{std::round(pen.x + each.right * size()),
                       std::round(pen.y - each.up * size())};
        stamp(at, atlas_.glyph(batch_, each.glyph, size_), colour);
        pen.x += each.advance * size();
      }
    } else {
      while (!run.text.empty()) pen.x += stamp(pen, glyph(take_character(run.text)), colour);
    }
    if (run.ellipsis) stamp({std::round(pen.x), pen.y}, glyph(kEllipsis), colour);
  }

 private:
  /// It cuts between glyphs, so never between a letter and its marks.
  Run shaped_start_within(std::string_view text, float limit) {
    const std::span<const ShapedGlyph> glyphs = shaper_.shape(text, bold_);
    for (std::size_t end = text.size();;) {
      float width = 0;
      std::size_t last = 0;
      for (const ShapedGlyph& each : glyphs) {
        if (each.byte >= end) continue;
        width += each.advance * size();
        last = std::max(last, each.byte);
      }
      if (width <= limit || end == 0) return {text.substr(0, end), width};
      end = last;
    }
  }

  float stamp(Point pen, const Glyph& shape, Colour colour) {
    const auto corner = [&](float x, float y) {
      const Point within = shape.size * Point(x, y);
      return Batch::Vertex{pen + shape.offset + within, colour, shape.texel + within};
    };
    if (shape.size.x > 0) batch_.quad(corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1));
    return shape.advance;
  }

  Batch& batch_;
  Atlas& atlas_;
  Shaper& shaper_;
  int size_;
  bool bold_;
};

}  // namespace

float Canvas::text(Point at, std::string_view utf8, const TextStyle& style) {
  Pen pen(state_->batch, state_->atlas, state_->shaper, style);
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
  return Pen(state_->batch, state_->atlas, state_->shaper, style)
      .shortened(utf8, style.max_width)
      .width;
}

float Canvas::paragraph(Point at, std::string_view utf8, const TextStyle& style) {
  Pen pen(state_->batch, state_->atlas, state_->shaper, style);
  float height = 0;
  while (!utf8.empty()) {
    text({at.x, at.y + height}, pen.take_line(utf8, style.max_width), style);
    height += kLineSpacing * style.size;
  }
  return height;
}

float Canvas::paragraph_height(std::string_view utf8, const TextStyle& style) {
  Pen pen(state_->batch, state_->atlas, state_->shaper, style);
  float height = 0;
  while (!utf8.empty()) {
    pen.take_line(utf8, style.max_width);
    height += kLineSpacing * style.size;
  }
  return height;
}

}  // namespace kirkwood::client
