#include "client/draw/shaper.hpp"

#include <fribidi.h>
#include <hb.h>

#include <algorithm>
#include <numeric>

#include "sim/base/utf8.hpp"

namespace kirkwood::client {
namespace {

/// A line as characters, each list by their logical order.
struct Letters {
  std::vector<FriBidiChar> codes;
  std::vector<std::size_t> bytes;
  std::vector<FriBidiLevel> levels;
  std::vector<FriBidiStrIndex> from_left;  ///< Their indices in the order in which they are seen.
};

/// Characters that one call shapes: of one direction, script and font.
struct Run {
  int start = 0;
  int size = 0;
  std::uint16_t face = 0;
  hb_script_t script = HB_SCRIPT_COMMON;
};

Letters put_in_order(std::string_view line) {
  Letters letters;
  for (std::string_view rest = line; !rest.empty();) {
    letters.bytes.push_back(line.size() - rest.size());
    letters.codes.push_back(take_character(rest));
  }
  const auto size = static_cast<FriBidiStrIndex>(letters.codes.size());
  std::vector<FriBidiCharType> types(size);
  std::vector<FriBidiBracketType> brackets(size);
  fribidi_get_bidi_types(letters.codes.data(), size, types.data());
  fribidi_get_bracket_types(letters.codes.data(), size, types.data(), brackets.data());
  // The game's own sentences are English, even where they begin with an Arabic name.
  const bool from_right =
      size > 0 && FRIBIDI_IS_RTL(types[0]) && std::ranges::count(types, FRIBIDI_TYPE_LTR) == 0;
  FriBidiParType direction = from_right ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
  letters.levels.resize(size);
  letters.from_left.resize(size);
  std::iota(letters.from_left.begin(), letters.from_left.end(), 0);
  if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), size, &direction,
                                          letters.levels.data()) == 0 ||
      fribidi_reorder_line(0, types.data(), size, 0, direction, letters.levels.data(), nullptr,
                           letters.from_left.data()) == 0) {
    throw std::bad_alloc();
  }
  return letters;
}

/// Also says which run each character is in.
std::vector<Run> split_into_runs(Letters& letters, Fonts& fonts, bool bold,
                                 std::vector<std::size_t>& run_of) {
  std::vector<Run> runs;
  for (std::size_t i = 0; i < letters.codes.size(); ++i) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), letters.codes[i]);
    const bool attaches = script == HB_SCRIPT_INHERITED && !runs.empty();
    const FontGlyph glyph = fonts.glyph_for(letters.codes[i], bold);
    const FontGlyph missing = fonts.glyph_for(kReplacementCharacter, bold);
    if (!attaches && glyph.face == missing.face && glyph.index == missing.index)
      letters.codes[i] = kReplacementCharacter;
    const bool continues =
        !runs.empty() && letters.levels[i] == letters.levels[i - 1] &&
        (attaches || (glyph.face == runs.back().face &&
                      (script == HB_SCRIPT_COMMON || script == runs.back().script)));
    if (!continues) runs.push_back({static_cast<int>(i), 0, glyph.face, script});
    ++runs.back().size;
    run_of.push_back(runs.size() - 1);
  }
  return runs;
}

/// Each is one glyph, which has to fit the atlas.
void paint_run(const Letters& letters, const Run& run, Fonts& fonts,
               std::vector<ShapedGlyph>& glyphs) {
  constexpr int kMostCharacters = 16;
  constexpr int kMeasuredSize = 32;
  const std::size_t first = glyphs.size();
  for (int start = run.start; start < run.start + run.size; start += kMostCharacters) {
    std::string text;
    for (int i = start; i < std::min(start + kMostCharacters, run.start + run.size); ++i)
      text += sim::utf8_of(letters.codes[i]);
    const FontGlyph glyph = fonts.painted(text);
    glyphs.push_back(
        {glyph, letters.bytes[start],
         static_cast<float>(fonts.rasterise(glyph, kMeasuredSize).advance) / kMeasuredSize});
  }
  if (letters.levels[run.start] % 2 != 0) std::ranges::reverse(std::span(glyphs).subspan(first));
}

void shape_run(const Letters& letters, const Run& run, Fonts& fonts,
               std::vector<ShapedGlyph>& glyphs) {
  const std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)> owner(hb_buffer_create(),
                                                                         hb_buffer_destroy);
  hb_buffer_t* buffer = owner.get();
  hb_buffer_add_codepoints(buffer, letters.codes.data(), static_cast<int>(letters.codes.size()),
                           run.start, run.size);
  hb_buffer_set_direction(buffer,
                          letters.levels[run.start] % 2 != 0 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, run.script);
  hb_shape(fonts.for_shaping(run.face), buffer, nullptr, 0);
  unsigned count = 0;
  const hb_glyph_info_t* shapes = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, nullptr);
  constexpr float kUnit = 1.0F / Fonts::kShapingScale;
  for (unsigned i = 0; i < count; ++i) {
    glyphs.push_back({{run.face, static_cast<std::uint16_t>(shapes[i].codepoint)},
                      letters.bytes[shapes[i].cluster],
                      places[i].x_advance * kUnit,
                      places[i].x_offset * kUnit,
                      places[i].y_offset * kUnit});
  }
}

}  // namespace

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

bool needs_shaping(std::string_view text) {
  constexpr std::array<std::pair<char32_t, char32_t>, 8> kPlain{{{0, 0x2FF},
                                                                 {0x370, 0x482},
                                                                 {0x48A, 0x58F},
                                                                 {0x1E00, 0x200A},
                                                                 {0x2010, 0x20CF},
                                                                 {0x2100, 0xA4CF},
                                                                 {0xAC00, 0xD7A3},
                                                                 {0xFF00, 0xFFFF}}};
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return false;
  while (!text.empty()) {
    const char32_t code = take_character(text);
    const auto holds = [&](const auto& range) {
      return code >= range.first && code <= range.second;
    };
    if (std::ranges::none_of(kPlain, holds)) return true;
  }
  return false;
}

std::span<const ShapedGlyph> Shaper::shape(std::string_view line, bool bold) {
  auto& kept = lines_[bold ? 1 : 0];
  if (const auto known = kept.find(line); known != kept.end()) return known->second;
  if (kept.size() == kMaxLinesKept) kept.clear();
  Letters letters = put_in_order(line);
  std::vector<std::size_t> run_of;
  std::vector<Run> runs = split_into_runs(letters, fonts_, bold, run_of);
  std::vector<ShapedGlyph> glyphs;
  for (const FriBidiStrIndex index : letters.from_left) {
    Run& run = runs[run_of[index]];
    if (run.size > 0)
      (run.face == Fonts::kPaintedFace ? paint_run : shape_run)(letters, run, fonts_, glyphs);
    run.size = 0;  // done
  }
  return kept[std::string(line)] = std::move(glyphs);
}

}  // namespace kirkwood::client
