#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/draw/rect.hpp"
#include "sim/base/result.hpp"
#include "sim/math/vector.hpp"

struct SDL_Window;

namespace kirkwood::client {

struct WindowOptions {
  std::string title = "Kirkwood";
  int width = 1280;
  int height = 720;
  bool vsync = true;
  bool hidden = false;
  /// Only its context is wanted, for drawing elsewhere. On Linux, that needs no display.
  bool offscreen = false;
};

/// Red, green and blue bytes, in rows from the top.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgb;
};

// These two allocate, and are for the desktop only.

/// From the lower left of wherever drawing now goes.
Image capture_pixels(int width, int height);
[[nodiscard]] std::optional<sim::Error> write_png(const Image& image,
                                                  const std::filesystem::path& path);

/// A resizable window with a depth buffer and a current OpenGL 3.3 core context. It starts SDL's
/// video and events. Main thread only; it must outlive everything that holds OpenGL objects.
class Window {
 public:
  /// The error says in plain words that there is no display or no OpenGL 3.3.
  static sim::Result<std::unique_ptr<Window>> open(const WindowOptions& options);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  SDL_Window* handle() const { return window_; }
  /// All of it, in pixels. A dense display has more of those than SDL's mouse coordinates.
  Rect area() const;
  /// Multiplies SDL's mouse coordinates into pixels.
  float pixels_per_point() const;
  /// In a browser: whether its tab is hidden.
  bool minimised() const;
  /// Whether `swap` was promised to wait for the display. If not, the caller paces the frames.
  bool vsync() const { return vsync_; }
  /// A browser always waits for the display.
  void set_vsync(bool wanted);
  bool fullscreen() const;
  void set_fullscreen(bool fullscreen);

  /// Clears colour and depth, and sets the viewport to the whole window.
  void clear(sim::Vec3 colour = {});
  void swap();

  /// What has been drawn since the last `swap`. Both allocate, and are for the desktop only.
  Image capture() const;
  [[nodiscard]] std::optional<sim::Error> save_png(const std::filesystem::path& path) const;

 private:
  Window() = default;
  bool create(const WindowOptions& options);

  SDL_Window* window_ = nullptr;
  void* context_ = nullptr;
  bool vsync_ = false;
};

}  // namespace kirkwood::client
