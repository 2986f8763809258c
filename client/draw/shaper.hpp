#pragma once

// Text that cannot be drawn a character at a time, from left to right: letters that join or take
// marks, and scripts that run from the right. FriBidi orders it, and HarfBuzz chooses its glyphs.

#include <array>
#include <map>
#include <string>
#include <string_view>

#include "client/draw/fonts.hpp"

namespace kirkwood::client {

/// Takes one character off the front of `text`, which is not empty. A control character, or a run
/// of bytes that are not UTF-8, is shown as one replacement character.
char32_t take_character(std::string_view& text);

/// False for plain Latin, Greek, Cyrillic, Chinese, Japanese, Korean and symbols.
bool needs_shaping(std::string_view text);

/// Its lengths are in multiples of the text's size.
struct ShapedGlyph {
  FontGlyph glyph;
  std::size_t byte = 0;  ///< Where the characters that it stands for begin.
  float advance = 0;
  float right = 0;  ///< From the pen.
  float up = 0;
};

class Shaper {
 public:
  static constexpr std::size_t kMaxLinesKept = 512;

  explicit Shaper(Fonts& fonts) : fonts_(fonts) {}

  /// One line's glyphs from left to right, until the next call. A line runs from the right only if
  /// it starts with such a letter and has none of the other kind. Allocates unless it has shaped
  /// this line lately.
  std::span<const ShapedGlyph> shape(std::string_view line, bool bold);

 private:
  Fonts& fonts_;
  std::array<std::map<std::string, std::vector<ShapedGlyph>, std::less<>>, 2>
      lines_;  ///< By weight.
};

}  // namespace kirkwood::client
