// Reading back what has been drawn, for screenshots and exports.

#include <png.h>

#include <algorithm>

#include "client/draw/gl.hpp"
#include "client/draw/window.hpp"

namespace kirkwood::client {

Image capture_pixels(int width, int height) {
  Image image{width, height, {}};
  const std::ptrdiff_t row_bytes = std::ptrdiff_t{3} * image.width;
  image.rgb.resize(row_bytes * image.height);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, image.width, image.height, GL_RGB, GL_UNSIGNED_BYTE, image.rgb.data());
  for (int row = 0; row < image.height / 2; ++row) {  // OpenGL's rows run upwards
    const auto upper = image.rgb.begin() + row * row_bytes;
    std::swap_ranges(upper, upper + row_bytes, image.rgb.end() - (row + 1) * row_bytes);
  }
  return image;
}

std::optional<sim::Error> write_png(const Image& image, const std::filesystem::path& path) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = image.width;
  png.height = image.height;
  png.format = PNG_FORMAT_RGB;
  if (png_image_write_to_file(&png, path.string().c_str(), 0, image.rgb.data(), 0, nullptr) != 0)
    return {};
  return sim::Error{"Cannot write " + path.string() + ": " + png.message};
}

Image Window::capture() const {
  const Rect all = area();
  return capture_pixels(static_cast<int>(all.width), static_cast<int>(all.height));
}

std::optional<sim::Error> Window::save_png(const std::filesystem::path& path) const {
  return write_png(capture(), path);
}

}  // namespace kirkwood::client
