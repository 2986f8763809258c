#include "client/draw/atlas.hpp"

namespace kirkwood::client {

Atlas::Shelf* Atlas::shelf_for(int width, int height) {
  if (width > Batch::kTextureSide) return nullptr;
  const int rounded = (height + 7) / 8 * 8;
  for (Shelf& shelf : shelves_) {
    if (shelf.height == rounded && shelf.used + width <= Batch::kTextureSide) return &shelf;
  }
  // The first row holds the solid texel.
  const int top = shelves_.empty() ? 1 : shelves_.back().top + shelves_.back().height;
  if (top + rounded > Batch::kTextureSide) return nullptr;
  return &shelves_.emplace_back(Shelf{top, rounded, 0});
}

Glyph Atlas::glyph(Batch& batch, FontGlyph shape, int size) {
  const std::uint64_t key =
      static_cast<std::uint64_t>(size) << 32U | std::uint64_t{shape.face} << 16U | shape.index;
  if (const auto known = glyphs_.find(key); known != glyphs_.end()) return known->second;

  const GlyphImage image = fonts_->rasterise(shape, size);
  Shelf* shelf = shelf_for(image.width, image.height);
  if (shelf == nullptr || glyphs_.size() == kMaxGlyphs) {
    batch.flush();
    glyphs_.clear();
    shelves_.clear();
    shelf = shelf_for(image.width, image.height);
  }
  Glyph placed{.advance = static_cast<float>(image.advance)};
  if (shelf != nullptr && image.width > 0) {
    batch.upload(shelf->used, shelf->top, image.width, image.height, image.coverage.data());
    placed.texel = Point(shelf->used, shelf->top);
    placed.offset = Point(image.left, image.top);
    placed.size = Point(image.width, image.height);
    shelf->used += image.width;
  }
  return glyphs_[key] = placed;
}

}  // namespace kirkwood::client
