#include "client/draw/canvas.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>
#include <span>

#include "client/draw/canvas_state.hpp"
#include "sim/os/folders.hpp"

// Edges are smoothed by a fringe one pixel wide that fades to nothing.

namespace kirkwood::client {
namespace {

constexpr int kMaxSegments = 96;
constexpr float kTurn = 2 * std::numbers::pi_v<float>;

/// A point of an outline, and the step from it that moves the outline one pixel outwards.
struct Knot {
  Point at;
  Point outwards;
};

class Polyline {
 public:
  void add(Point at, Point outwards) { knots_[size_++] = {at, outwards}; }
  void close() { add(knots_[0].at, knots_[0].outwards); }
  std::span<const Knot> knots() const { return {knots_.data(), size_}; }

 private:
  std::array<Knot, kMaxSegments + 8> knots_;
  std::size_t size_ = 0;
};

Point unit(Point vector) {
  const float size = glm::length(vector);
  return size > 1e-6F ? vector / size : Point(1, 0);
}

Point normal_of(Point from, Point to) {
  return unit({to.y - from.y, from.x - to.x});
}

void add_arc(Polyline& path, Point centre, Point radii, float from_turns, float turns) {
  // Enough segments to stay within a fifth of a pixel of the curve.
  const float whole = std::clamp(5 * std::sqrt(std::max({radii.x, radii.y, 0.0F})), 8.0F,
                                 static_cast<float>(kMaxSegments));
  const int segments = std::max(1, static_cast<int>(std::ceil(whole * std::abs(turns))));
  for (int i = 0; i <= segments; ++i) {
    const float angle = kTurn * (from_turns + turns * i / segments);
    const Point along{std::sin(angle), -std::cos(angle)};
    path.add(centre + along * radii, unit(along * Point(radii.y, radii.x)));
  }
}

Polyline box_path(Rect area, float radius) {
  radius = std::min({radius, area.width / 2, area.height / 2});
  const std::array<Point, 4> corners{{{1, -1}, {1, 1}, {-1, 1}, {-1, -1}}};
  const Point half{area.width / 2, area.height / 2};
  const Point middle = Point(area.x, area.y) + half;
  Polyline path;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (radius < 1) {
      path.add(middle + corners[i] * half, corners[i]);
    } else {
      add_arc(path, middle + corners[i] * (half - radius), Point(radius), 0.25F * i, 0.25F);
    }
  }
  path.close();
  return path;
}

/// The strip between two distances outwards from the path.
void band(Batch& batch, const Polyline& path, float inner, Colour inside, float outer,
          Colour outside) {
  const auto knots = path.knots();
  for (std::size_t i = 1; i < knots.size(); ++i) {
    const Knot& a = knots[i - 1];
    const Knot& b = knots[i];
    batch.quad({a.at + a.outwards * inner, inside}, {b.at + b.outwards * inner, inside},
               {b.at + b.outwards * outer, outside}, {a.at + a.outwards * outer, outside});
  }
}

/// For a closed, convex path.
void fill(Batch& batch, const Polyline& path, Colour colour) {
  const auto knots = path.knots();
  const auto inside = [&](std::size_t i) {
    return Batch::Vertex{knots[i].at - knots[i].outwards * 0.5F, colour};
  };
  for (std::size_t i = 2; i + 1 < knots.size(); ++i)
    batch.triangle(inside(0), inside(i - 1), inside(i));
  band(batch, path, -0.5F, colour, 0.5F, colour.faded(0));
}

void stroke(Batch& batch, const Polyline& path, float thickness, Colour colour, float shift = 0) {
  const float core = std::max(thickness - 1, 0.0F) / 2;
  colour = colour.faded(std::min(thickness, 1.0F));
  band(batch, path, shift - core - 1, colour.faded(0), shift - core, colour);
  if (core > 0) band(batch, path, shift - core, colour, shift + core, colour);
  band(batch, path, shift + core, colour, shift + core + 1, colour.faded(0));
}

}  // namespace

sim::Result<std::unique_ptr<Canvas>> Canvas::create() {
  auto fonts = Fonts::find(os::font_folders());
  if (!fonts) return fonts.error();
  auto batch = Batch::create();
  if (!batch) return batch.error();
  auto state = std::make_unique<State>(State{std::move(*batch), Atlas(std::move(*fonts))});
  return std::unique_ptr<Canvas>(new Canvas(std::move(state)));
}

Canvas::Canvas(std::unique_ptr<State> state) : state_(std::move(state)) {}

Canvas::~Canvas() = default;

void Canvas::begin(Rect window) {
  state_->batch.begin(window);
}

void Canvas::end() {
  state_->batch.end();
}

void Canvas::clip(Rect area) {
  state_->batch.clip(area);
}

void Canvas::unclip() {
  clip(state_->batch.window());
}

int Canvas::draw_calls() const {
  return state_->batch.draw_calls();
}

void Canvas::rect(Rect area, Colour colour, float corner_radius) {
  if (area.width <= 0 || area.height <= 0) return;
  if (corner_radius < 1 || std::min(area.width, area.height) < 2)
    return gradient(area, colour, colour);
  fill(state_->batch, box_path(area, corner_radius), colour);
}

void Canvas::outline(Rect area, float thickness, Colour colour, float corner_radius) {
  stroke(state_->batch, box_path(area, corner_radius), thickness, colour, -thickness / 2);
}

void Canvas::gradient(Rect area, Colour top, Colour bottom) {
  const Point far{area.x + area.width, area.y + area.height};
  state_->batch.quad({{area.x, area.y}, top}, {{far.x, area.y}, top}, {far, bottom},
                     {{area.x, far.y}, bottom});
}

void Canvas::vignette(Rect area, float depth, Colour colour) {
  depth = std::min({depth, area.width / 2, area.height / 2});
  const Polyline edge = box_path(area, 0);
  // Two slopes pass for a curve.
  band(state_->batch, edge, -depth, colour.faded(0), -0.4F * depth, colour.faded(0.3F));
  band(state_->batch, edge, -0.4F * depth, colour.faded(0.3F), 0, colour);
}

void Canvas::line(Point from, Point to, float thickness, Colour colour) {
  Polyline path;
  path.add(from, normal_of(from, to));
  path.add(to, normal_of(from, to));
  stroke(state_->batch, path, thickness, colour);
}

void Canvas::triangle(Point a, Point b, Point c, Colour colour) {
  if ((b.x - a.x) * (c.y - a.y) < (b.y - a.y) * (c.x - a.x)) std::swap(b, c);
  Polyline path;
  const auto corner = [&](Point before, Point at, Point after) {
    const Point in = normal_of(before, at);
    const Point out = normal_of(at, after);
    path.add(at, (in + out) / std::max(1 + glm::dot(in, out), 0.25F));
  };
  corner(c, a, b);
  corner(a, b, c);
  corner(b, c, a);
  path.close();
  fill(state_->batch, path, colour);
}

void Canvas::disc(Point centre, float radius, Colour colour) {
  ellipse(centre, Point(radius), colour);
}

void Canvas::ellipse(Point centre, Point radii, Colour colour) {
  Polyline path;
  add_arc(path, centre, radii, 0, 1);
  fill(state_->batch, path, colour);
}

void Canvas::ring(Point centre, float radius, float thickness, Colour colour) {
  arc(centre, Point(radius), 0, 1, thickness, colour);
}

void Canvas::arc(Point centre, Point radii, float from_turns, float to_turns, float thickness,
                 Colour colour) {
  Polyline path;
  add_arc(path, centre, radii, from_turns, std::clamp(to_turns - from_turns, -1.0F, 1.0F));
  stroke(state_->batch, path, thickness, colour);
}

}  // namespace kirkwood::client
