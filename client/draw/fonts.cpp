#include "client/draw/fonts.hpp"

#include <SDL_ttf.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <string_view>

namespace kirkwood::client {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxFilesSearched = 50'000;
constexpr std::size_t kMaxFallbacks = 256;
constexpr std::size_t kMaxChoicesKept = 4096;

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
constexpr std::array<std::string_view, 11> kFallbackNames{
    "NotoSansCJK", "DroidSansFallback", "wqy-",       "NotoSans",      "NotoEmoji", "Symbola",
    "DejaVuSans.", "FreeSans.",         "FreeSerif.", "Arial Unicode", "unifont"};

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

void crop_into(GlyphImage& image, const SDL_Surface& surface) {
  const auto at = [&](int x, int y) {
    return static_cast<const std::uint8_t*>(surface.pixels)[y * surface.pitch + x];
  };
  int left = surface.w;
  int top = surface.h;
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < surface.h; ++y) {
    for (int x = 0; x < surface.w; ++x) {
      if (at(x, y) == 0) continue;
      left = std::min(left, x);
      top = std::min(top, y);
      right = std::max(right, x + 1);
      bottom = y + 1;
    }
  }
  if (right == 0) return;
  image.left += left;
  image.top += top;
  image.width = right - left;
  image.height = bottom - top;
  image.coverage.reserve(image.width * image.height);
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) image.coverage.push_back(at(x, y));
  }
}

}  // namespace

/// A font file, which is open only once it has been of use.
class Fonts::Face {
 public:
  explicit Face(fs::path path) : path_(std::move(path)) {}

  bool has(char32_t character) {
    if (font_) return TTF_GlyphIsProvided32(font_.get(), character) != 0;
    font_.reset(TTF_OpenFont(path_.c_str(), size_));
    if (font_ && TTF_GlyphIsProvided32(font_.get(), character) == 0) font_.reset();
    if (font_) TTF_SetFontHinting(font_.get(), TTF_HINTING_LIGHT);
    return font_ != nullptr;
  }

  /// Only after `has` has been true.
  GlyphImage rasterise(char32_t character, int size) {
    TTF_Font* font = font_.get();
    if (std::exchange(size_, size) != size) TTF_SetFontSize(font, size);
    GlyphImage image;
    int bearing = 0;
    int rise = 0;
    TTF_GlyphMetrics32(font, character, &bearing, nullptr, nullptr, &rise, &image.advance);
    // SDL_ttf draws a whole line's height, grown where the glyph sticks out to the left or above.
    image.left = std::min(bearing, 0);
    image.top = -std::max(TTF_FontAscent(font), rise);
    // A shaded surface's palette indices are the coverage.
    const std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> surface(
        TTF_RenderGlyph32_Shaded(font, character, {255, 255, 255, 255}, {0, 0, 0, 255}),
        SDL_FreeSurface);
    if (surface) crop_into(image, *surface);
    return image;
  }

 private:
  fs::path path_;
  std::unique_ptr<TTF_Font, decltype(&TTF_CloseFont)> font_{nullptr, TTF_CloseFont};
  int size_ = 16;
};

std::vector<fs::path> usual_font_folders() {
  std::vector<fs::path> folders{"/usr/share/fonts", "/usr/local/share/fonts", "/run/host/fonts",
                                "/Library/Fonts", "/System/Library/Fonts"};
  const auto add = [&](const char* variable, const char* below) {
    const char* value = std::getenv(variable);
    if (value != nullptr && *value != '\0') folders.push_back(fs::path(value) / below);
  };
  add("XDG_DATA_HOME", "fonts");
  add("HOME", ".local/share/fonts");
  add("HOME", ".fonts");
  add("CONDA_PREFIX", "fonts");
  return folders;
}

Fonts::Fonts() = default;

Fonts::~Fonts() {
  regular_.reset();
  bold_.reset();
  fallbacks_.clear();
  TTF_Quit();
}

sim::Result<std::unique_ptr<Fonts>> Fonts::find(std::span<const fs::path> folders) {
  if (TTF_Init() != 0) return sim::Error{std::string("Cannot start SDL_ttf: ") + TTF_GetError()};
  std::unique_ptr<Fonts> fonts(new Fonts);
  const auto files = font_files(folders);
  const auto open = [&](const char* name) -> std::unique_ptr<Face> {
    const auto file = files.find(name);
    if (file == files.end()) return nullptr;
    auto face = std::make_unique<Face>(file->second);
    return face->has('?') ? std::move(face) : nullptr;
  };
  for (const Family& family : kFamilies) {
    fonts->regular_ = open(family.regular);
    if (!fonts->regular_) continue;
    fonts->bold_ = open(family.bold);
    break;
  }
  if (!fonts->regular_) {
    return sim::Error{
        "The game found no font that it can use. Install DejaVu Sans: the package is "
        "fonts-dejavu-core on Debian and Ubuntu, dejavu-sans-fonts on Fedora, ttf-dejavu on Arch."};
  }
  for (const std::string_view start : kFallbackNames) {
    for (const auto& [name, path] : files) {
      if (name.starts_with(start) && is_plain_weight(name) &&
          fonts->fallbacks_.size() < kMaxFallbacks) {
        fonts->fallbacks_.emplace_back(path);
      }
    }
  }
  return fonts;
}

Fonts::Face* Fonts::fallback_for(char32_t character) {
  if (const auto known = chosen_.find(character); known != chosen_.end()) return known->second;
  if (chosen_.size() == kMaxChoicesKept) chosen_.clear();
  const auto face = std::find_if(fallbacks_.begin(), fallbacks_.end(),
                                 [&](Face& each) { return each.has(character); });
  return chosen_[character] = face == fallbacks_.end() ? nullptr : &*face;
}

GlyphImage Fonts::rasterise(char32_t character, int size, bool bold) {
  if (bold && bold_ && bold_->has(character)) return bold_->rasterise(character, size);
  if (regular_->has(character)) return regular_->rasterise(character, size);
  if (Face* face = fallback_for(character)) return face->rasterise(character, size);
  return rasterise(character == kReplacementCharacter ? U'?' : kReplacementCharacter, size, bold);
}

}  // namespace kirkwood::client
