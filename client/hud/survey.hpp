#pragma once

// What around a ship deserves its pilot's notice. Nothing here draws or allocates.

#include <optional>

#include "protocol/autopilot/lead.hpp"
#include "protocol/autopilot/shortlist.hpp"

namespace kirkwood::client {

enum class ContactKind : std::uint8_t { Ice, Rock, Iron, Drone, Rival, Ally, Pickup };

constexpr bool is_asteroid(ContactKind kind) {
  return kind == ContactKind::Ice || kind == ContactKind::Rock || kind == ContactKind::Iron;
}

/// A body as seen from a ship at the view's tick, by the shortest way across the seams.
struct Contact {
  ContactKind kind = ContactKind::Rock;
  sim::Id id;  ///< A ship's slot is its seat.
  sim::Position position{};
  sim::Vec3 velocity{};
  sim::Vec3 offset_m{};  ///< In world axes.
  float radius_m = 0;
  float wear = 0;  ///< An asteroid's heat, or the part of a ship's shield that is gone.
  sim::PickupKind pickup = sim::PickupKind::Shield;
  float cost_s = 0;  ///< Its order in a list: until it strikes, or until a shot would get there.

  bool same_body(const Contact& other) const { return kind == other.kind && id == other.id; }
};

struct Target {
  Contact contact;
  autopilot::Lead lead;
  bool lined_up = false;  ///< A shot fired now would hit it.
};

struct Survey {
  /// What the pilot seems to aim at: within the gun's range, and near the line of fire once led.
  /// Iron counts only when it is in that line.
  std::optional<Target> target;
  /// Asteroids on a collision course, and drones nearby; the soonest first.
  autopilot::Shortlist<Contact, 4> threats;
  /// The nearest asteroids that can burst.
  autopilot::Shortlist<Contact, 3> quarry;
  /// Few of those are in view, or few are needed for the quota.
  bool last_targets = false;
  /// The nearest other ships, at any range.
  autopilot::Shortlist<Contact, 8> ships;
  autopilot::Shortlist<Contact, 4> pickups;
  /// For the radar: the nearest within its range.
  autopilot::Shortlist<Contact, 20> asteroids;
  autopilot::Shortlist<Contact, 12> drones;
};

float radar_range_m(const protocol::View& view);

/// `previous` is the last target, which is kept against a slightly better one.
Survey survey(const protocol::View& view, const protocol::ShipView& own,
              const std::optional<Target>& previous = {});

}  // namespace kirkwood::client
