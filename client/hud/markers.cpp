// What is drawn over bodies in the scene, or points to them from the pane's edge: the reticle,
// marks, arrows and names.

#include <glm/geometric.hpp>
#include <numbers>

#include "client/hud/painter.hpp"
#include "client/scene/camera_rig.hpp"

namespace kirkwood::client::hud {
namespace {

constexpr std::size_t kMaxNames = 10;
constexpr float kLabelWidth = 100;
/// A pilot reads a ship's name by turning it to within this many units of the middle.
constexpr float kNamedWithin = 70;

/// Goes by way of the ship: from a camera behind it, another image of the body may be nearer.
Projection seen_at(const Painter& painter, const Pane& pane, const Contact& contact) {
  const protocol::View& view = painter.frame.view;
  const sim::Position ship = view.space.moved(contact.position, -contact.offset_m);
  sim::Vec3 offset =
      drawn_offset(view, pane.camera, ship, contact.velocity, painter.fraction) + contact.offset_m;
  if (contact.kind == ContactKind::Rival || contact.kind == ContactKind::Ally) {
    if (const auto* other = view.ship(contact.id.slot)) offset += other->smoothing_m;
  }
  return project(pane, offset);
}

/// Half the side of a frame around a body.
float reach_of(const Painter& painter, const Projection& seen, float radius_m) {
  return std::min(std::max(seen.pixels_per_metre * radius_m + 3 * painter.unit, 11 * painter.unit),
                  painter.area.height / 4);
}

Words distance_of(const Contact& contact) {
  const float gap_m = std::max(sim::length(contact.offset_m) - contact.radius_m, 0.0F);
  return Words() << std::lround(gap_m) << " m";
}

/// Returns where its label goes.
Point arrow(const Painter& painter, Point bearing, float size, Colour colour,
            std::string_view label) {
  const Point base = arrow_place(painter.area, bearing);
  painter.symbols().arrow(base, bearing, size, colour);
  const float width =
      painter.canvas.measure(label, painter.style(kSmall, colour, Align::Centre, kLabelWidth));
  // Just outside the label's box, whichever side the arrow is on.
  const Point half = Point(width / 2, 0) + Point(8, 11) * painter.unit;
  return base - bearing / std::max(std::abs(bearing.x) / half.x, std::abs(bearing.y) / half.y);
}

std::string_view warning_of(ContactKind kind) {
  if (is_asteroid(kind)) return "";
  return kind == ContactKind::Drone ? "Drone" : kind == ContactKind::Missile ? "Missile" : "Firing";
}

}  // namespace

Labels::Labels(const Pane& pane) {
  const float reticle = Symbols::kReticleRadius * hud_unit(pane.area);
  const Point corner = middle_of(pane.area) - reticle;
  taken_[count_++] = {corner.x, corner.y, 2 * reticle, 2 * reticle};
  if (pane.mode != CameraMode::Chase) return;
  const float height = pane.area.height;
  taken_[count_++] = {middle_of(pane.area).x - 0.22F * height, pane.area.y + 0.7F * height,
                      0.44F * height, 0.2F * height};
}

void Labels::write(const Painter& painter, Point at, std::string_view text, Colour colour) {
  const TextStyle style = painter.style(kSmall, colour, Align::Centre, kLabelWidth);
  const float width = painter.canvas.measure(text, style) + 0.6F * style.size;
  const Rect box{at.x - width / 2, at.y - 0.65F * style.size, width, 1.3F * style.size};
  const auto covers = [&](const Rect& other) {
    return box.x < other.x + other.width && other.x < box.x + box.width &&
           box.y < other.y + other.height && other.y < box.y + box.height;
  };
  if (text.empty() || count_ == taken_.size() ||
      std::any_of(taken_.begin(), taken_.begin() + count_, covers))
    return;
  taken_[count_++] = box;
  painter.plate(box);
  painter.canvas.text(at, text, style);
}

void draw_sights(const Painter& painter, const Pane& pane, const protocol::ShipView& own,
                 const Contacts& found, float convergence_m) {
  const protocol::View& view = painter.frame.view;
  const Pose pose = drawn_pose(view, own, painter.fraction);
  // The camera is not at the gun. Drawing both marks at one distance from the gun makes them meet
  // exactly when the aim is true, whatever that distance is.
  const auto along = [&](sim::Vec3 aim) {
    return project(pane,
                   view.space.offset(pane.camera.position, pose.position) + aim * convergence_m);
  };
  const Symbols symbols = painter.symbols();
  const Projection sight = along(sim::rotate(pose.orientation, sim::kForward));
  Colour colour = kInk;
  float damage = 0;
  if (found.target) {
    const auto& [contact, lead, lined_up] = *found.target;
    const bool plain = is_asteroid(contact.kind) && !contact.falling;
    if (contact.kind == ContactKind::Iron && lined_up && sight.on_screen) {
      painter.canvas.text(sight.pixel - Point(0, 26 * painter.unit),
                          plain ? "Iron" : "Iron: push it aside",
                          painter.style(kSmall, kInk, Align::Centre));
    }
    if (lined_up) {
      colour = contact.kind == ContactKind::Iron && plain ? kDim : good();
      damage = contact.kind == ContactKind::Iron ? 0 : std::clamp(contact.wear, 0.0F, 1.0F);
    } else if (const Projection aim = along(lead.aim); aim.on_screen) {
      // A slow rock is its own mark.
      const Projection body = seen_at(painter, pane, contact);
      if (!plain ||
          glm::distance(aim.pixel, body.pixel) > reach_of(painter, body, contact.radius_m))
        symbols.lead(aim.pixel);
    }
  }
  if (found.lock && !is_asteroid(found.lock->kind)) {
    if (const Projection locked = seen_at(painter, pane, *found.lock); locked.on_screen)
      symbols.lock(locked.pixel, std::max(1.25F * reach_of(painter, locked, found.lock->radius_m),
                                          20 * painter.unit));
  }
  const SeatNews& news = painter.recent.of(own.seat);
  if (sight.on_screen)
    symbols.reticle(
        sight.pixel, colour, damage,
        std::max(0.5F * painter.fading(news.hit, 0.15F), painter.fading(news.destroyed, 0.3F)));
}

void draw_pointers(const Painter& painter, const Pane& pane, const Contacts& found,
                   Labels& labels) {
  const auto point_out = [&](const Contact& contact, float size, Colour colour,
                             std::string_view label, bool marked_on_screen) {
    if (found.target && found.target->contact.same_body(contact)) return;
    const Projection seen = seen_at(painter, pane, contact);
    if (!seen.on_screen) {
      labels.write(painter, arrow(painter, seen.bearing, size, colour, label), label, colour);
    } else if (marked_on_screen) {
      const float reach = reach_of(painter, seen, contact.radius_m);
      painter.symbols().diamond(seen.pixel, std::min(reach, 16 * painter.unit), colour);
    }
  };
  for (const Contact& threat : found.threats) {
    const Colour colour = danger().faded(threat.cost_s < 1.5F ? painter.pulse() : 0.85F);
    point_out(threat, 17, colour, warning_of(threat.kind), true);
  }
  bool labelled = false;
  for (const Contact& goal : found.goals) {
    const Colour colour =
        goal.kind == ContactKind::Raider ? danger() : kAmber.faded(goal.hidden ? 0.35F : 1);
    const Projection seen = seen_at(painter, pane, goal);
    // One arrow is enough for all of a boss's weak points.
    if (goal.kind == ContactKind::WeakPoint && !seen.on_screen && labelled) continue;
    point_out(goal, 14, colour, distance_of(goal), true);
    if (seen.on_screen && !goal.hidden &&
        !(found.target && found.target->contact.same_body(goal)) &&
        !(goal.kind == ContactKind::WeakPoint && labelled)) {
      const Words label =
          goal.kind == ContactKind::WeakPoint ? Words() << "Weak point" : distance_of(goal);
      labels.write(painter, seen.pixel + Point(0, 24 * painter.unit), label, colour);
    }
    labelled = labelled || goal.kind == ContactKind::WeakPoint;
  }
  if (found.station) point_out(*found.station, 12, good(), "Station", false);
  int ships = 0;
  for (const Contact& ship : found.ships) {
    if (++ships > 3) break;
    point_out(ship, 12, colour_of_contact(painter, ship),
              sign_of(painter.frame.view.team_of(ship.id.slot)), false);
  }
  for (const Contact& rock : found.burstable) {
    if (found.target && !found.last_targets) break;
    // Beyond the gun's reach, it takes a mark to see where to fly.
    const sim::Tuning& tuning = painter.frame.view.tuning;
    point_out(rock, 11, kAmber.faded(0.9F), distance_of(rock),
              found.last_targets || rock.cost_s > tuning.gun_lifetime_s);
    if (!found.last_targets) break;  // with nothing in the sights, the nearest is hint enough
  }
  for (const Contact& pickup : found.pickups) {
    const Projection seen = seen_at(painter, pane, pickup);
    const bool in_sights = glm::length(seen.pixel - middle_of(pane.area)) < 0.2F * pane.area.height;
    if (!seen.on_screen || (in_sights && found.target)) continue;
    const float below = reach_of(painter, seen, pickup.radius_m) + 5 * painter.unit;
    labels.write(painter, seen.pixel + Point(0, below), name_of_pickup(pickup.pickup),
                 colour_of_pickup(pickup.pickup));
  }
}

void draw_names(const Painter& painter, const Pane& pane, Labels& labels) {
  struct Tag {
    Point at{};
    sim::SeatId seat = sim::kNoSeat;
    float cost_s = 0;
  };
  const protocol::View& view = painter.frame.view;
  autopilot::Shortlist<Tag, kMaxNames> tags;
  for (const protocol::ShipView& ship : view.ships) {
    if (ship.seat == pane.seat && pane.mode != CameraMode::Free) continue;
    const sim::Vec3 offset =
        view.space.offset(pane.camera.position, drawn_pose(view, ship, painter.fraction).position);
    const Projection seen = project(pane, offset);
    if (!seen.on_screen) continue;
    tags.offer({seen.pixel - Point(0, reach_of(painter, seen, view.tuning.ship_radius_m)),
                ship.seat, sim::length(offset) / view.tuning.gun_speed_mps});
  }
  const float unit = painter.unit;
  for (const Tag& tag : tags) {
    const Colour colour = painter.colour_of_seat(tag.seat);
    if (view.setup.teams) painter.badge(tag.at - Point(0, 3 * unit), 3, tag.seat);
    const bool is_rival = painter.frame.is_own(pane.seat) && view.are_rivals(pane.seat, tag.seat);
    if (is_rival && glm::distance(tag.at, middle_of(pane.area)) > kNamedWithin * unit) continue;
    labels.write(painter, tag.at - Point(0, 18 * unit), painter.recent.name(tag.seat), colour);
  }
}

void draw_damage(const Painter& painter, const Pane& pane) {
  const protocol::View& view = painter.frame.view;
  const SeatNews& news = painter.recent.of(pane.seat);
  const float severity = std::min(0.3F + 1.2F * news.damage / view.tuning.ship_shield, 0.7F);
  const float flash = painter.fading(news.hurt, 0.6F) * (appearance().calm ? 0.15F : severity);
  if (flash > 0) painter.canvas.vignette(pane.area, 0.2F * pane.area.height, danger().faded(flash));

  const protocol::ShipView* attacker = view.ship(news.attacker);
  const float strength = painter.fading(news.hurt, 1.5F);
  if (attacker == nullptr || strength == 0) return;
  const Projection seen =
      project(pane, view.space.offset(pane.camera.position, attacker->flight.position));
  if (seen.on_screen) return;
  const float turns = std::atan2(seen.bearing.x, -seen.bearing.y) / (2 * std::numbers::pi_v<float>);
  painter.canvas.arc(middle_of(pane.area), Point(62 * painter.unit), turns - 0.06F, turns + 0.06F,
                     4 * painter.unit, danger().faded(strength));
}

}  // namespace kirkwood::client::hud
