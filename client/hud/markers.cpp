#include <glm/geometric.hpp>
#include <numbers>

#include "client/hud/painter.hpp"
#include "client/scene/camera_rig.hpp"

namespace kirkwood::client::hud {
namespace {

constexpr std::array<Point, 4> kDiagonals{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
constexpr std::array<Point, 4> kCompass{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
constexpr std::size_t kMaxNames = 10;

Projection seen_at(const Painter& painter, const Pane& pane, const Contact& contact) {
  const protocol::View& view = painter.frame.view;
  if (contact.kind == ContactKind::Rival || contact.kind == ContactKind::Ally) {
    if (const auto* ship = view.ship(contact.id.slot)) {
      const Pose pose = drawn_pose(view, *ship, painter.fraction);
      return project(pane, view.space.offset(pane.camera.position, pose.position));
    }
  }
  return project(
      pane, drawn_offset(view, pane.camera, contact.position, contact.velocity, painter.fraction));
}

/// Half the side of a frame around a body.
float reach_of(const Painter& painter, const Projection& seen, float radius_m) {
  return std::min(std::max(seen.pixels_per_metre * radius_m + 3 * painter.unit, 11 * painter.unit),
                  painter.area.height / 4);
}

/// Edged with dark, so that it shows over ice.
void stroke(const Painter& painter, Point from, Point to, Colour colour) {
  painter.canvas.line(from, to, 3.2F * painter.unit, kPanel.faded(0.4F * colour.alpha));
  painter.canvas.line(from, to, 1.5F * painter.unit, colour);
}

void diamond(const Painter& painter, Point centre, float radius, Colour colour) {
  for (std::size_t i = 0; i < kCompass.size(); ++i) {
    stroke(painter, centre + kCompass[i] * radius, centre + kCompass[(i + 1) % 4] * radius, colour);
  }
}

Words distance_of(const Contact& contact) {
  const float gap_m = std::max(sim::length(contact.offset_m) - contact.radius_m, 0.0F);
  return Words() << std::lround(gap_m) << " m";
}

void frame_target(const Painter& painter, const Contact& contact, const Projection& seen) {
  const float unit = painter.unit;
  const float reach = reach_of(painter, seen, contact.radius_m);
  const bool iron = contact.kind == ContactKind::Iron;
  const Colour colour = iron ? kDim : is_asteroid(contact.kind) ? kInk.faded(0.85F) : kDanger;
  for (const Point way : kDiagonals) {
    const Point corner = seen.pixel + way * reach;
    stroke(painter, corner, corner - Point(way.x * 6 * unit, 0), colour);
    stroke(painter, corner, corner - Point(0, way.y * 6 * unit), colour);
  }
  Point below = seen.pixel + Point(0, std::max(reach, 15 * unit) + 5 * unit);
  if (!iron && contact.kind != ContactKind::Drone) {
    const float heat = std::clamp(contact.wear, 0.0F, 1.0F);
    const bool rival = contact.kind == ContactKind::Rival;
    painter.bar(below - Point(17 * unit, 0), 34, 3.5F, rival ? 1 - heat : heat,
                rival ? kAccent : Colour{1, 0.8F - 0.5F * heat, 0.2F});
    below.y += 6 * unit;
  }
  painter.canvas.text(below + Point(0, 6 * unit), iron ? Words() << "Iron" : distance_of(contact),
                      painter.style(kSmall, kInk.faded(0.85F), Align::Centre));
}

void crosshair(const Painter& painter, Point centre, Colour colour, const SeatNews& news) {
  const float unit = painter.unit;
  for (const Point way : kCompass) {
    stroke(painter, centre + way * (5 * unit), centre + way * (10 * unit), colour);
  }
  painter.canvas.disc(centre, 1.2F * unit, colour);
  const float burst = painter.fading(news.destroyed, 0.4F);
  const float hit = std::max(painter.fading(news.hit, 0.2F), burst);
  if (hit == 0) return;
  const float start = burst > 0 ? 13 - 5 * burst : 6;
  for (const Point way : kDiagonals) {
    stroke(painter, centre + way * (start * unit), centre + way * ((start + 5) * unit),
           (burst > 0 ? kAmber : kInk).faded(hit));
  }
}

/// Returns where its label goes.
Point arrow(const Painter& painter, Point bearing, float size, Colour colour) {
  const Point base = arrow_place(painter.area, bearing);
  const Point along = bearing * painter.unit;
  const Point across{-along.y, along.x};
  const auto shape = [&](float grown, Colour fill) {
    const Point back = base - along * grown;
    const Point wing = across * (0.62F * size + 1.6F * grown);
    painter.canvas.triangle(base + along * (size + 1.8F * grown), back + wing, back - wing, fill);
  };
  shape(1, kPanel.faded(0.5F * colour.alpha));
  shape(0, colour);
  return base - along * Point(22, 10);
}

/// The labels drawn so far. One that would cover another is left out.
class Labels {
 public:
  void write(const Painter& painter, Point at, std::string_view text, Colour colour) {
    const TextStyle style = painter.style(kSmall, colour, Align::Centre, 100);
    const float width = painter.canvas.measure(text, style);
    const auto covers = [&](const Rect& other) {
      return std::abs(other.x - at.x) < (other.width + width) / 2 + style.size / 3 &&
             std::abs(other.y - at.y) < other.height;
    };
    if (count_ == taken_.size() || std::any_of(taken_.begin(), taken_.begin() + count_, covers))
      return;
    taken_[count_++] = {at.x, at.y, width, 1.1F * style.size};
    painter.canvas.text(at, text, style);
  }

 private:
  std::array<Rect, kMaxNames> taken_{};
  std::size_t count_ = 0;
};

}  // namespace

void draw_sights(const Painter& painter, const Pane& pane, const protocol::ShipView& own,
                 const Survey& found, float convergence_m) {
  const protocol::View& view = painter.frame.view;
  const Pose pose = drawn_pose(view, own, painter.fraction);
  // The camera is not at the gun. Drawing both marks at one distance from the gun makes them meet
  // exactly when the aim is true, whatever that distance is.
  const auto along = [&](sim::Vec3 aim) {
    return project(pane,
                   view.space.offset(pane.camera.position, pose.position) + aim * convergence_m);
  };
  Colour colour = kInk.faded(0.9F);
  if (found.target) {
    const Target& target = *found.target;
    const Projection body = seen_at(painter, pane, target.contact);
    const Projection lead = along(target.lead.aim);
    if (body.on_screen) frame_target(painter, target.contact, body);
    if (lead.on_screen && target.contact.kind != ContactKind::Iron) {
      if (target.lined_up) colour = kGood;
      const Point apart = body.pixel - lead.pixel;
      const float gap = glm::length(apart);
      if (body.on_screen && gap > 16 * painter.unit) {
        painter.canvas.line(lead.pixel + apart * (5 * painter.unit / gap), body.pixel, painter.unit,
                            kAmber.faded(0.45F));
      }
      painter.canvas.ring(lead.pixel, 4 * painter.unit, 3.2F * painter.unit, kPanel.faded(0.4F));
      painter.canvas.ring(lead.pixel, 4 * painter.unit, 1.5F * painter.unit,
                          target.lined_up ? kGood : kAmber);
    }
  }
  const Projection sight = along(sim::rotate(pose.orientation, sim::kForward));
  if (sight.on_screen) crosshair(painter, sight.pixel, colour, painter.recent.of(own.seat));
}

void draw_pointers(const Painter& painter, const Pane& pane, const Survey& found) {
  Labels labels;
  const auto point_out = [&](const Contact& contact, float size, Colour colour,
                             std::string_view label, bool marked_on_screen) {
    if (found.target && found.target->contact.same_body(contact)) return;
    const Projection seen = seen_at(painter, pane, contact);
    if (!seen.on_screen) {
      labels.write(painter, arrow(painter, seen.bearing, size, colour), label, colour);
    } else if (marked_on_screen) {
      const float reach = reach_of(painter, seen, contact.radius_m);
      diamond(painter, seen.pixel, std::min(reach, 16 * painter.unit), colour);
    }
  };
  for (const Contact& threat : found.threats) {
    const Colour colour = kDanger.faded(threat.cost_s < 1.5F ? painter.pulse() : 0.85F);
    point_out(threat, 14, colour, threat.kind == ContactKind::Drone ? "Drone" : "", true);
  }
  int ships = 0;
  for (const Contact& ship : found.ships) {
    if (++ships > 3) break;
    point_out(ship, 10, colour_of_contact(ship), painter.recent.name(ship.id.slot), false);
  }
  for (const Contact& rock : found.quarry) {
    if (found.target && !found.last_targets) break;
    point_out(rock, 9, kAmber.faded(0.9F), distance_of(rock), found.last_targets);
    if (!found.last_targets) break;  // with nothing in the sights, the nearest is hint enough
  }
  for (const Contact& pickup : found.pickups) {
    const Projection seen = seen_at(painter, pane, pickup);
    if (!seen.on_screen) continue;
    const float below = reach_of(painter, seen, pickup.radius_m) + 5 * painter.unit;
    labels.write(painter, seen.pixel + Point(0, below), name_of_pickup(pickup.pickup),
                 colour_of_pickup(pickup.pickup).faded(0.85F));
  }
}

void draw_names(const Painter& painter, const Pane& pane) {
  struct Tag {
    Point at{};
    sim::SeatId seat = sim::kNoSeat;
    float cost_s = 0;
  };
  const protocol::View& view = painter.frame.view;
  protocol::Shortlist<Tag, kMaxNames> tags;
  for (const protocol::ShipView& ship : view.ships) {
    if (ship.seat == pane.seat && pane.mode != CameraMode::Free) continue;
    const sim::Vec3 offset =
        view.space.offset(pane.camera.position, drawn_pose(view, ship, painter.fraction).position);
    const Projection seen = project(pane, offset);
    if (!seen.on_screen) continue;
    tags.offer({seen.pixel - Point(0, reach_of(painter, seen, view.tuning.ship_radius_m)),
                ship.seat, sim::length(offset) / view.tuning.gun_speed_mps});
  }
  Labels labels;
  const float unit = painter.unit;
  for (const Tag& tag : tags) {
    const Colour colour = colour_of_seat(tag.seat);
    painter.canvas.triangle(tag.at, tag.at + Point(-4, -5) * unit, tag.at + Point(4, -5) * unit,
                            colour);
    labels.write(painter, tag.at - Point(0, 13 * unit), painter.recent.name(tag.seat), colour);
  }
}

void draw_damage(const Painter& painter, const Pane& pane) {
  const protocol::View& view = painter.frame.view;
  const SeatNews& news = painter.recent.of(pane.seat);
  const float severity = std::min(0.3F + 1.2F * news.damage / view.tuning.ship_shield, 0.7F);
  const float flash = painter.fading(news.hurt, 0.6F) * severity;
  if (flash > 0) painter.canvas.vignette(pane.area, 0.2F * pane.area.height, kDanger.faded(flash));

  const protocol::ShipView* attacker = view.ship(news.attacker);
  const float strength = painter.fading(news.hurt, 1.5F);
  if (attacker == nullptr || strength == 0) return;
  const Point bearing =
      project(pane, view.space.offset(pane.camera.position, attacker->flight.position)).bearing;
  const float turns = std::atan2(bearing.x, -bearing.y) / (2 * std::numbers::pi_v<float>);
  painter.canvas.arc(middle_of(pane.area), Point(62 * painter.unit), turns - 0.06F, turns + 0.06F,
                     4 * painter.unit, kDanger.faded(strength));
}

}  // namespace kirkwood::client::hud
