#include <glm/geometric.hpp>

#include "client/hud/painter.hpp"

namespace kirkwood::client::hud {
namespace {

constexpr float kRadarRadius = 66;
constexpr std::size_t kMaxMappedAsteroids = 500;

Colour colour_of_kind(ContactKind kind) {
  switch (kind) {
    case ContactKind::Ice:
      return {0.68F, 0.88F, 1};
    case ContactKind::Rock:
      return {0.82F, 0.7F, 0.55F};
    case ContactKind::Iron:
      return {0.5F, 0.53F, 0.6F};
    case ContactKind::Station:
      return good();
    case ContactKind::Target:
    case ContactKind::WeakPoint:
      return kAmber;
    case ContactKind::Raider:
    case ContactKind::Boss:
    case ContactKind::Missile:
    case ContactKind::Drone:
    case ContactKind::Rival:
    case ContactKind::Ally:
    case ContactKind::Pickup:
      break;
  }
  return danger();
}

void diamond(Canvas& canvas, Point centre, float radius, Colour colour) {
  const float half = radius * 0.7F;
  canvas.line(centre - half / 1.4F, centre + half / 1.4F, 2 * half, colour);
}

void dart(Canvas& canvas, Point centre, Point ahead, Colour colour) {
  const Point wing = Point(-ahead.y, ahead.x) * 0.55F;
  canvas.triangle(centre + ahead, centre - ahead * 0.7F + wing, centre - ahead * 0.7F - wing,
                  colour);
}

/// The lowest rank that a crowded map has room for.
int lowest_mapped_rank(const protocol::View& view) {
  std::array<std::size_t, sim::kMaxRank + 1> counts{};
  for (const auto& asteroid : view.asteroids) ++counts[std::min<int>(asteroid.rank, sim::kMaxRank)];
  int rank = sim::kMaxRank;
  for (std::size_t total = counts[rank]; rank > 0; --rank) {
    total += counts[rank - 1];
    if (total > kMaxMappedAsteroids) break;
  }
  return rank;
}

}  // namespace

Colour colour_of_contact(const Painter& painter, const Contact& contact) {
  if (contact.kind == ContactKind::Pickup) return colour_of_pickup(contact.pickup);
  const bool ship = contact.kind == ContactKind::Rival || contact.kind == ContactKind::Ally;
  return ship ? painter.colour_of_seat(contact.id.slot) : colour_of_kind(contact.kind);
}

void draw_radar(const Painter& painter, const protocol::ShipView& own, const Contacts& found) {
  Canvas& canvas = painter.canvas;
  const float unit = painter.unit;
  const float radius = kRadarRadius * unit;
  const Point centre = painter.at(kBottomRight, -kMargin - kRadarRadius, -60);
  painter.symbols().radar_dish(centre, radius);

  const float range_m = radar_range_m(painter.frame.view);
  const auto stalk = [&](const Contact& contact, Colour colour) {
    const RadarPlot plot = radar_plot(own.flight.orientation, contact.offset_m, range_m);
    const Point foot = centre + plot.foot * radius;
    const Point head = centre + plot.head * radius;
    canvas.line(foot, head, unit, colour.faded(head.y < foot.y ? 0.7F : 0.4F));
    canvas.line(foot - Point(1.5F * unit, 0), foot + Point(1.5F * unit, 0), unit,
                colour.faded(0.6F));
    return head;
  };
  const auto rock = [&](const Contact& contact, Colour colour) {
    const float size = std::min(0.9F + 0.5F * std::sqrt(contact.radius_m), 3.0F);
    canvas.disc(stalk(contact, colour), size * unit, colour);
  };
  for (const Contact& each : found.asteroids) {
    rock(each,
         colour_of_contact(painter, each).faded(1 - 0.6F * sim::length(each.offset_m) / range_m));
  }
  for (const Contact& each : found.threats) {
    if (is_asteroid(each.kind)) rock(each, danger());
  }
  for (const Contact& each : found.pickups) {
    const Colour colour = colour_of_contact(painter, each);
    canvas.ring(stalk(each, colour), 2.4F * unit, 1.3F * unit, colour);
  }
  for (const Contact& each : found.drones) {
    const Colour colour = colour_of_kind(each.kind);
    diamond(canvas, stalk(each, colour), (each.radius_m > 8 ? 6 : 3.6F) * unit, colour);
  }
  for (const Contact& each : found.ships) {
    painter.badge(stalk(each, colour_of_contact(painter, each)), 2.6F, each.id.slot);
  }
  if (found.target) canvas.ring(stalk(found.target->contact, kInk), 5 * unit, unit, kInk);
  dart(canvas, centre, {0, -4 * unit}, painter.colour_of_seat(own.seat));
}

void draw_map(const Painter& painter, Rect square, sim::Position eye) {
  Canvas& canvas = painter.canvas;
  const protocol::View& view = painter.frame.view;
  const float unit = painter.unit;
  const float side_m = std::max(view.space.size_m.x, view.space.size_m.z);
  const float span_m = std::min(side_m, 3 * view.tuning.world_view_range_m);
  const sim::Position centre = span_m < side_m ? eye : sim::Position(0x8000'0000U);
  const float scale = square.width / span_m;
  const auto place = [&](sim::Position position) {
    const sim::Vec3 offset = view.space.offset(centre, position);
    return middle_of(square) + Point(offset.x, offset.z) * scale;
  };

  canvas.rect(square, kAccent.faded(0.05F));
  canvas.clip(square);
  for (int i = 1; i < 4; ++i) {
    const float step = std::round(square.width * i / 4);
    canvas.rect({square.x + step, square.y, unit, square.height}, kAccent.faded(0.1F));
    canvas.rect({square.x, square.y + step, square.width, unit}, kAccent.faded(0.1F));
  }
  const int lowest_rank = lowest_mapped_rank(view);
  std::size_t mapped = 0;
  for (const auto& asteroid : view.asteroids) {
    if (asteroid.rank < lowest_rank) continue;
    if (++mapped > kMaxMappedAsteroids) break;
    canvas.disc(place(asteroid.position_at(view.tick)), std::max(asteroid.radius_m * scale, unit),
                colour_of_kind(static_cast<ContactKind>(asteroid.kind)).faded(0.25F));
  }
  for (const auto& pickup : view.pickups) {
    canvas.ring(place(pickup.position_at(view.tick)), 3 * unit, 1.3F * unit,
                colour_of_pickup(pickup.kind));
  }
  for (const auto& drone : view.drones) diamond(canvas, place(drone.position), 4 * unit, danger());
  for (const auto& actor : view.actors) {
    diamond(canvas, place(actor.position), std::max(actor.radius_m * scale, 4 * unit),
            colour_of_kind(contact_kind_of(actor.kind)));
  }
  for (const auto& ship : view.ships) {
    const sim::Vec3 ahead = sim::rotate(ship.flight.orientation, sim::kForward);
    const sim::Vec3 flat = sim::direction({ahead.x, 0, ahead.z});
    const Point at = place(ship.flight.position);
    dart(canvas, at, Point(flat.x, flat.z) * (11 * unit), kPanel);
    dart(canvas, at, Point(flat.x, flat.z) * (8 * unit), painter.colour_of_seat(ship.seat));
  }
  for (const sim::SeatId seat : painter.watched) {
    if (const auto* ship = view.ship(seat))
      canvas.ring(place(ship->flight.position), 11 * unit, 1.3F * unit, kInk);
  }
  canvas.clip(painter.area);
  canvas.outline(square, unit, kAccent.faded(0.4F));
}

}  // namespace kirkwood::client::hud
