#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/base/result.hpp"

struct FT_LibraryRec_;
struct hb_font_t;

namespace kirkwood::client {

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

/// A shape in one of the fonts.
struct FontGlyph {
  std::uint16_t face = 0;
  std::uint16_t index = 0;
};

/// One glyph at one size, cropped to its ink. All in pixels.
struct GlyphImage {
  int left = 0;  ///< From the pen.
  int top = 0;   ///< From the baseline, downwards.
  int width = 0;
  int height = 0;
  int advance = 0;
  std::vector<std::uint8_t> coverage;
};

/// Draws text that none of our fonts has, with those of the browser that the game runs in.
using TextPainter = GlyphImage (*)(const std::string& utf8, int size);
/// Null on the desktop, where every installed font can be read.
TextPainter& text_painter();

/// DejaVu Sans or the nearest thing to it, with other installed fonts for the characters it lacks.
class Fonts {
 public:
  /// Searches `folders` and all below them. The error names the package to install.
  static sim::Result<std::unique_ptr<Fonts>> find(std::span<const std::filesystem::path> folders);
  ~Fonts();
  Fonts(const Fonts&) = delete;
  Fonts& operator=(const Fonts&) = delete;

  /// A character that no font has is left to the `text_painter`, or else comes out as U+FFFD. The
  /// first time, it allocates and may open a font.
  FontGlyph glyph_for(char32_t character, bool bold);
  /// One shape for a few characters, which the `text_painter` joins as their script needs.
  FontGlyph painted(std::string_view utf8);
  /// It allocates.
  GlyphImage rasterise(FontGlyph glyph, int size);
  /// The font of a glyph for HarfBuzz, in units of 1/`kShapingScale` of the text's size.
  hb_font_t* for_shaping(std::uint16_t face);
  static constexpr int kShapingScale = 2048;
  /// The face of what is `painted`. HarfBuzz cannot shape it.
  static constexpr std::uint16_t kPaintedFace = 0xFFFF;

 private:
  class Face;
  Fonts();
  FontGlyph search(char32_t character, bool bold);

  FT_LibraryRec_* library_ = nullptr;
  std::vector<Face> faces_;  ///< Bold, regular, and then the fallbacks.
  std::unordered_map<std::uint32_t, FontGlyph> chosen_;
  std::vector<std::string> painted_;  ///< By a glyph's index.
};

}  // namespace kirkwood::client
