#include "client/draw/window.hpp"

#include <SDL.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "client/browser_build.hpp"
#include "client/draw/gl.hpp"

namespace kirkwood::client {
namespace {

[[maybe_unused]] constexpr int kSmallestWidth = 320;
[[maybe_unused]] constexpr int kSmallestHeight = 200;

/// Without a display SDL falls back on a driver that shows nothing, and the game would seem to
/// hang.
bool invisible_by_accident() {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  const char* chosen = SDL_GetHint(SDL_HINT_VIDEODRIVER);
  return (chosen == nullptr || *chosen == '\0') &&
         (driver == "offscreen" || driver == "dummy" || driver == "evdev");
}

sim::Error no_display(const std::string& cause) {
  return {"There is no display to open a window on (" + cause +
          "). Start the game from a desktop, or check DISPLAY or WAYLAND_DISPLAY."};
}

sim::Error no_opengl(const std::string& cause) {
  if (kBrowserBuild)
    return {"The game needs WebGL 2, which this browser does not offer (" + cause + ")."};
  return {"The game needs OpenGL 3.3, which this system does not offer (" + cause +
          "). Update the graphics driver; on Linux, Mesa's is in libgl1-mesa-dri and libegl1."};
}

}  // namespace

sim::Result<std::unique_ptr<Window>> Window::open(const WindowOptions& options) {
  SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");  // Or Windows would stretch a small picture.
#ifndef _WIN32
  if (options.offscreen)
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
#endif
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return no_display(SDL_GetError());
  std::unique_ptr<Window> window(new Window);
  if (invisible_by_accident()) return no_display("neither X11 nor Wayland answers");
  if (!window->create(options)) return no_opengl(SDL_GetError());
#ifndef __EMSCRIPTEN__  // A browser sizes the window and paces its frames.
  if (const char* missing = load_gl_functions())
    return no_opengl(std::string("it lacks ") + missing);
  const std::string version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
  if (version < "3.3") return no_opengl("it has " + version);
  SDL_SetWindowMinimumSize(window->window_, std::min(options.width, kSmallestWidth),
                           std::min(options.height, kSmallestHeight));
#endif
  window->set_vsync(options.vsync);
  return window;
}

bool Window::create(const WindowOptions& options) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, kBrowserBuild ? 0 : 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                      kBrowserBuild ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
    SDL_GL_SetAttribute(channel, 8);
  }
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
  const Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                       (options.hidden || options.offscreen ? SDL_WINDOW_HIDDEN : SDL_WINDOW_SHOWN);
  window_ = SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                             options.width, options.height, flags);
  if (window_ != nullptr) context_ = SDL_GL_CreateContext(window_);
  return context_ != nullptr;
}

Window::~Window() {
  if (context_ != nullptr) SDL_GL_DeleteContext(context_);
  if (window_ != nullptr) SDL_DestroyWindow(window_);
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

Rect Window::area() const {
  int width = 0;
  int height = 0;
  SDL_GL_GetDrawableSize(window_, &width, &height);
  return {0, 0, static_cast<float>(std::max(width, 1)), static_cast<float>(std::max(height, 1))};
}

float Window::pixels_per_point() const {
  int width = 0;
  SDL_GetWindowSize(window_, &width, nullptr);
  return area().width / static_cast<float>(std::max(width, 1));
}

bool Window::minimised() const {
  return (SDL_GetWindowFlags(window_) &
          (kBrowserBuild ? SDL_WINDOW_HIDDEN : SDL_WINDOW_MINIMIZED)) != 0;
}

void Window::set_vsync(bool wanted) {
  if (!kBrowserBuild) vsync_ = SDL_GL_SetSwapInterval(wanted ? 1 : 0) == 0 && wanted;
}

bool Window::fullscreen() const {
  return (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
}

void Window::set_fullscreen(bool fullscreen) {
  SDL_SetWindowFullscreen(window_, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void Window::clear(sim::Vec3 colour) {
  const Rect all = area();
  glViewport(0, 0, static_cast<GLsizei>(all.width), static_cast<GLsizei>(all.height));
  glDisable(GL_SCISSOR_TEST);
  glDepthMask(GL_TRUE);
  glClearColor(colour.x, colour.y, colour.z, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Window::swap() {
  SDL_GL_SwapWindow(window_);
}

}  // namespace kirkwood::client
