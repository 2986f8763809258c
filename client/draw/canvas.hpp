#pragma once

#include <memory>
#include <string_view>

#include "client/draw/rect.hpp"
#include "sim/base/result.hpp"
#include "sim/math/vector.hpp"

namespace kirkwood::client {

/// Each from 0 to 1, as displayed; not premultiplied.
struct Colour {
  float red = 1;
  float green = 1;
  float blue = 1;
  float alpha = 1;

  constexpr Colour faded(float opacity) const { return {red, green, blue, alpha * opacity}; }
};

inline Colour colour_of(sim::Vec3 rgb, float alpha = 1) {
  return {rgb.x, rgb.y, rgb.z, alpha};
}

enum class Align : std::uint8_t { Left, Centre, Right };

struct TextStyle {
  float size = 16;  ///< Of the font, in pixels; rounded, and kept from 4 to 400.
  Colour colour;
  Align align = Align::Left;
  bool bold = false;
  bool shadow = false;  ///< A dark edge, which keeps it readable over anything.
  float max_width = 0;  ///< A longer line ends in an ellipsis. 0 for no limit.
};

/// Draws smooth-edged shapes and text over the window, in the order given, in few draw calls.
/// Main thread only. Allocates only for a glyph or size of text that is not in its atlas.
class Canvas {
 public:
  /// Needs an open Window. The error names the package to install if there is no font.
  static sim::Result<std::unique_ptr<Canvas>> create();
  ~Canvas();

  /// Draw between these two, with no other OpenGL drawing among the calls. They set all the state
  /// that they need, and leave blending, depth test, culling and scissor off.
  void begin(Rect window);
  void end();

  /// Nothing is drawn outside `area` until the next `clip`, `unclip` or `begin`.
  void clip(Rect area);
  void unclip();

  void rect(Rect area, Colour colour, float corner_radius = 0);
  /// The border of `rect`, inside `area`.
  void outline(Rect area, float thickness, Colour colour, float corner_radius = 0);
  void gradient(Rect area, Colour top, Colour bottom);
  /// `colour` at the edges of `area`, fading to nothing `depth` pixels in.
  void vignette(Rect area, float depth, Colour colour);
  void line(Point from, Point to, float thickness, Colour colour);
  void triangle(Point a, Point b, Point c, Colour colour);
  void disc(Point centre, float radius, Colour colour);
  void ellipse(Point centre, Point radii, Colour colour);
  void ring(Point centre, float radius, float thickness, Colour colour);
  /// Part of an ellipse's outline, in turns clockwise from the top.
  void arc(Point centre, Point radii, float from_turns, float to_turns, float thickness,
           Colour colour);

  /// One line of UTF-8, with the middle of its capitals at `at.y`. Returns its width. Malformed
  /// bytes and control characters show as U+FFFD.
  float text(Point at, std::string_view utf8, const TextStyle& style);
  float measure(std::string_view utf8, const TextStyle& style);
  /// Text broken into lines of `style.max_width`, at spaces where it can be and at each newline.
  /// `at` places the first line. Returns the height: `kLineSpacing * style.size` for each line.
  float paragraph(Point at, std::string_view utf8, const TextStyle& style);
  float paragraph_height(std::string_view utf8, const TextStyle& style);
  static constexpr float kLineSpacing = 1.35F;

  /// Since `begin`.
  int draw_calls() const;

 private:
  struct State;
  explicit Canvas(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace kirkwood::client
