#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "client/draw/batch.hpp"
#include "client/draw/fonts.hpp"

namespace kirkwood::client {

/// A GlyphImage whose coverage is in the batch's texture.
struct Glyph {
  Point texel{};
  Point offset{};
  Point size{};
  float advance = 0;
};

/// The glyphs drawn lately, packed on shelves in a batch's texture. When that is full, or there are
/// `kMaxGlyphs`, it draws what is waiting and starts afresh.
class Atlas {
 public:
  static constexpr std::size_t kMaxGlyphs = 16384;

  explicit Atlas(std::unique_ptr<Fonts> fonts) : fonts_(std::move(fonts)) {}

  /// Allocates only if it has to rasterise it.
  Glyph glyph(Batch& batch, FontGlyph shape, int size);
  Fonts& fonts() { return *fonts_; }

 private:
  struct Shelf {
    int top = 0;
    int height = 0;
    int used = 0;
  };
  /// Null if there is no room.
  Shelf* shelf_for(int width, int height);

  std::unique_ptr<Fonts> fonts_;
  std::unordered_map<std::uint64_t, Glyph> glyphs_;
  std::vector<Shelf> shelves_;
};

}  // namespace kirkwood::client
