#include "client/draw/fonts.hpp"

#include <freetype/freetype.h>
#include <hb-ft.h>

#include <algorithm>
#include <array>
#include <map>
#include <string_view>

#include "sim/base/utf8.hpp"

namespace kirkwood::client {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxFilesSearched = 50'000;
constexpr std::size_t kMaxFallbacks = 256;
constexpr std::size_t kMaxChoicesKept = 4096;
constexpr std::size_t kMaxPainted = 16384;
constexpr std::uint16_t kBoldFace = 0;
constexpr std::uint16_t kRegularFace = 1;

#ifdef _WIN32
constexpr const char* kFontAdvice =
    "Unpack the whole zip: the folder `fonts` belongs beside the game.";
#else
constexpr const char* kFontAdvice =
    "Install DejaVu Sans: the package is fonts-dejavu-core on Debian and Ubuntu, dejavu-sans-fonts "
    "on Fedora, ttf-dejavu on Arch.";
#endif

struct Family {
  const char* regular;
  const char* bold;
};

constexpr std::array<Family, 5> kFamilies{{
    {"DejaVuSans.ttf", "DejaVuSans-Bold.ttf"},
    {"NotoSans-Regular.ttf", "NotoSans-Bold.ttf"},
    {"LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf"},
    {"FreeSans.ttf", "FreeSansBold.ttf"},
    {"Arial.ttf", "Arial Bold.ttf"},
}};

/// How the names of fonts with wide coverage begin, best first.
constexpr auto kFallbackNames = std::to_array<std::string_view>(
    {"NotoSansCJK", "DroidSansFallback", "wqy-", "NotoSans", "NotoEmoji", "Symbola", "DejaVuSans.",
     "FreeSans.", "FreeSerif.", "Arial Unicode", "unifont",
     // Those that come with Windows:
     "segoeui.", "msyh.", "YuGothR.", "malgun.", "Nirmala.", "LeelawUI.", "seguisym."});

/// By file name; the first folder that has one wins.
std::map<std::string, fs::path> font_files(std::span<const fs::path> folders) {
  std::map<std::string, fs::path> files;
  std::size_t seen = 0;
  for (const fs::path& folder : folders) {
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                           error);
    for (; !error && entry != fs::end(entry) && ++seen < kMaxFilesSearched;
         entry.increment(error)) {
      const fs::path& path = entry->path();
      if (path.extension() == ".ttf" || path.extension() == ".ttc" || path.extension() == ".otf") {
        files.emplace(path.filename().string(), path);
      }
    }
  }
  return files;
}

/// Noto comes in dozens of weights for each of many scripts.
bool is_plain_weight(std::string_view name) {
  return !name.starts_with("Noto") || name.find("-Regular.") != name.npos ||
         name.find("-VF.") != name.npos || name.find('-') == name.npos;
}

}  // namespace

/// A font file, which is open only once it has been of use.
class Fonts::Face {
 public:
  Face(FT_Library library, fs::path path) : library_(library), path_(std::move(path)) {}

  /// 0 if it lacks the character.
  std::uint16_t index_of(char32_t character) {
    if (face_) return FT_Get_Char_Index(face_.get(), character);
    FT_Face opened = nullptr;
    if (FT_New_Face(library_, path_.string().c_str(), 0, &opened) != 0) return 0;
    face_.reset(opened);
    const std::uint16_t index = FT_IS_SCALABLE(opened) ? FT_Get_Char_Index(opened, character) : 0;
    if (index == 0) face_.reset();
    return index;
  }

  // Only after `index_of` has found something.

  GlyphImage rasterise(std::uint16_t index, int size) {
    FT_Set_Pixel_Sizes(face_.get(), 0, size);
    if (FT_Load_Glyph(face_.get(), index,
                      FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0)
      return {};
    const FT_GlyphSlotRec& slot = *face_->glyph;
    GlyphImage image{.left = slot.bitmap_left,
                     .top = -slot.bitmap_top,
                     .width = static_cast<int>(slot.bitmap.width),
                     .height = static_cast<int>(slot.bitmap.rows),
                     .advance = static_cast<int>(slot.advance.x / 64)};
    for (int y = 0; y < image.height; ++y) {
      const std::uint8_t* row = slot.bitmap.buffer + y * slot.bitmap.pitch;
      image.coverage.insert(image.coverage.end(), row, row + image.width);
    }
    return image;
  }

  hb_font_t* for_shaping() {
    if (shaping_) return shaping_.get();
    hb_face_t* tables = hb_ft_face_create_referenced(face_.get());
    shaping_.reset(hb_font_create(tables));
    hb_face_destroy(tables);
    hb_font_set_scale(shaping_.get(), kShapingScale, kShapingScale);
    return shaping_.get();
  }

 private:
  FT_Library library_;
  fs::path path_;
  std::unique_ptr<FT_FaceRec, decltype(&FT_Done_Face)> face_{nullptr, FT_Done_Face};
  std::unique_ptr<hb_font_t, decltype(&hb_font_destroy)> shaping_{nullptr, hb_font_destroy};
};

Fonts::Fonts() = default;

Fonts::~Fonts() {
  faces_.clear();
  FT_Done_FreeType(library_);
}

sim::Result<std::unique_ptr<Fonts>> Fonts::find(std::span<const fs::path> folders) {
  std::unique_ptr<Fonts> fonts(new Fonts);
  if (FT_Init_FreeType(&fonts->library_) != 0) return sim::Error{"Cannot start FreeType."};
  const auto files = font_files(folders);
  const auto face_named = [&](const char* name) {
    const auto file = files.find(name);
    return Face(fonts->library_, file == files.end() ? fs::path() : file->second);
  };
  for (const Family& family : kFamilies) {
    Face regular = face_named(family.regular);
    if (regular.index_of('?') == 0) continue;
    fonts->faces_.push_back(face_named(family.bold));
    fonts->faces_.push_back(std::move(regular));
    break;
  }
  if (fonts->faces_.empty()) {
    return sim::Error{std::string("The game found no font that it can use. ") + kFontAdvice};
  }
  for (const std::string_view start : kFallbackNames) {
    for (const auto& [name, path] : files) {
      if (name.starts_with(start) && is_plain_weight(name) &&
          fonts->faces_.size() < kMaxFallbacks) {
        fonts->faces_.emplace_back(fonts->library_, path);
      }
    }
  }
  return fonts;
}

TextPainter& text_painter() {
  static TextPainter painter = nullptr;
  return painter;
}

FontGlyph Fonts::painted(std::string_view utf8) {
  const std::size_t index = std::ranges::find(painted_, utf8) - painted_.begin();
  if (index == kMaxPainted) return search(kReplacementCharacter, false);
  if (index == painted_.size()) painted_.emplace_back(utf8);
  return {kPaintedFace, static_cast<std::uint16_t>(index)};
}

FontGlyph Fonts::search(char32_t character, bool bold) {
  for (std::size_t face = bold ? kBoldFace : kRegularFace; face < faces_.size(); ++face) {
    if (const std::uint16_t index = faces_[face].index_of(character); index != 0)
      return {static_cast<std::uint16_t>(face), index};
  }
  if (text_painter() != nullptr && character != kReplacementCharacter)
    return painted(sim::utf8_of(character));
  return search(character == kReplacementCharacter ? U'?' : kReplacementCharacter, bold);
}

FontGlyph Fonts::glyph_for(char32_t character, bool bold) {
  const std::uint32_t key = character << 1U | static_cast<std::uint32_t>(bold);
  if (const auto known = chosen_.find(key); known != chosen_.end()) return known->second;
  if (chosen_.size() == kMaxChoicesKept) chosen_.clear();
  return chosen_[key] = search(character, bold);
}

GlyphImage Fonts::rasterise(FontGlyph glyph, int size) {
  if (glyph.face == kPaintedFace) return text_painter()(painted_[glyph.index], size);
  return faces_[glyph.face].rasterise(glyph.index, size);
}

hb_font_t* Fonts::for_shaping(std::uint16_t face) {
  return faces_[face].for_shaping();
}

}  // namespace kirkwood::client
