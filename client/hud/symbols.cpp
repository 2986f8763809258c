#include "client/hud/symbols.hpp"

#include <array>

#include "client/hud/painter.hpp"

namespace kirkwood::client::hud {
namespace {

constexpr float kInkWidth = 1.7F;
constexpr float kEdgeWidth = 4;

Colour edge_of(Colour colour) {
  return kPanel.faded(0.7F * colour.alpha);
}

}  // namespace

void Symbols::reticle(Point centre, Colour colour, float damage, float swell) const {
  const float radius = (kReticleRadius + 3 * swell) * unit;
  canvas.ring(centre, radius, (kEdgeWidth + swell) * unit, edge_of(colour));
  canvas.ring(centre, radius, (kInkWidth + swell) * unit, colour);
  if (damage > 0.02F) canvas.arc(centre, Point(radius), 0, damage, 4.2F * unit, colour);
  canvas.disc(centre, 2.4F * unit, edge_of(colour));
  canvas.disc(centre, 1.3F * unit, colour);
}

void Symbols::lead(Point centre) const {
  canvas.disc(centre, 4.4F * unit, edge_of(kAmber));
  canvas.disc(centre, 3 * unit, kAmber);
}

void Symbols::lock(Point centre, float radius) const {
  for (const float quarter : {0.25F, 0.75F}) {  // at the sides, clear of the labels
    canvas.arc(centre, Point(radius), quarter - 0.06F, quarter + 0.06F, 2 * unit,
               colour_of_pickup(sim::PickupKind::Missiles));
  }
}

void Symbols::diamond(Point centre, float radius, Colour colour) const {
  constexpr std::array<Point, 5> kCorners{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const auto pass = [&](float width, Colour ink) {
    for (std::size_t i = 1; i < kCorners.size(); ++i)
      canvas.line(centre + kCorners[i - 1] * radius, centre + kCorners[i] * radius, width * unit,
                  ink);
  };
  pass(kEdgeWidth, edge_of(colour));
  pass(kInkWidth, colour);
}

void Symbols::arrow(Point base, Point bearing, float size, Colour colour) const {
  const Point along = bearing * unit;
  const Point across{-along.y, along.x};
  const auto shape = [&](float grown, Colour fill) {
    const Point back = base - along * grown;
    const Point wing = across * (0.5F * size + 1.6F * grown);
    canvas.triangle(base + along * (size + 1.8F * grown), back + wing, back - wing, fill);
  };
  shape(1, edge_of(colour));
  shape(0, colour);
}

void Symbols::radar_dish(Point centre, float radius) const {
  const Point radii{radius, radius * kRadarTilt};
  canvas.ellipse(centre, radii, kPanel.faded(0.8F));
  canvas.arc(centre, radii, 0, 1, 1.2F * unit, kAccent.faded(0.6F));
  canvas.arc(centre, radii / 2.0F, 0, 1, unit, kAccent.faded(0.22F));
  for (const float side : {-1.0F, 1.0F})  // the wedge ahead
    canvas.line(centre, centre + radii * Point(0.707F * side, -0.707F), unit, kAccent.faded(0.3F));
}

}  // namespace kirkwood::client::hud
