#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "sim/base/result.hpp"

namespace kirkwood::client {

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

/// One character at one size, cropped to its ink. All in pixels.
struct GlyphImage {
  int left = 0;  ///< From the pen.
  int top = 0;   ///< From the baseline, downwards.
  int width = 0;
  int height = 0;
  int advance = 0;
  std::vector<std::uint8_t> coverage;
};

/// The user's and the system's font folders.
std::vector<std::filesystem::path> usual_font_folders();

/// DejaVu Sans or the nearest thing to it, with other installed fonts for the characters it lacks.
class Fonts {
 public:
  /// Searches `folders` and all below them. The error names the package to install.
  static sim::Result<std::unique_ptr<Fonts>> find(std::span<const std::filesystem::path> folders);
  ~Fonts();
  Fonts(const Fonts&) = delete;
  Fonts& operator=(const Fonts&) = delete;

  /// A character that no font has comes out as U+FFFD. Allocates, and may open a font.
  GlyphImage rasterise(char32_t character, int size, bool bold);

 private:
  class Face;
  Fonts();
  Face* fallback_for(char32_t character);

  std::unique_ptr<Face> regular_;
  std::unique_ptr<Face> bold_;
  std::vector<Face> fallbacks_;
  std::unordered_map<char32_t, Face*> chosen_;
};

}  // namespace kirkwood::client
