#pragma once

// What around a ship deserves its pilot's notice. Nothing here draws or allocates.

#include <optional>

#include "protocol/autopilot/lead.hpp"
#include "protocol/autopilot/shortlist.hpp"

namespace kirkwood::client {

/// The first three are in the order of AsteroidKind, and those from Raider on in that of ActorKind.
enum class ContactKind : std::uint8_t {
  Ice,
  Rock,
  Iron,
  Drone,
  Rival,
  Ally,
  Pickup,
  Raider,
  Target,
  Station,
  Boss,
  WeakPoint,
  Missile
};

constexpr bool is_asteroid(ContactKind kind) {
  return kind == ContactKind::Ice || kind == ContactKind::Rock || kind == ContactKind::Iron;
}

constexpr ContactKind contact_kind_of(sim::ActorKind kind) {
  return static_cast<ContactKind>(static_cast<int>(ContactKind::Raider) + static_cast<int>(kind));
}

/// A body as seen from a ship at the view's tick, by the shortest way across the seams.
struct Contact {
  ContactKind kind = ContactKind::Rock;
  sim::Id id;  ///< A ship's slot is its seat.
  sim::Position position{};
  sim::Vec3 velocity{};
  sim::Vec3 offset_m{};  ///< In world axes.
  float radius_m = 0;
  float wear = 0;  ///< An asteroid's heat, or the part of a shield that is gone.
  sim::PickupKind pickup = sim::PickupKind::Shield;
  bool hidden = false;   ///< A weak point on the far side of the hull.
  bool falling = false;  ///< An asteroid that will strike the station.
  float cost_s = 0;  ///< Its order in a list: until it strikes, or until a shot would get there.

  bool same_body(const Contact& other) const { return kind == other.kind && id == other.id; }
};

struct Target {
  Contact contact;
  autopilot::Lead lead;
  bool lined_up = false;  ///< A shot fired now would hit it.
};

struct Contacts {
  /// What the pilot seems to aim at: within the gun's range, and near the line of fire once led.
  /// Iron counts only when it is in that line, or falling on the station.
  std::optional<Target> target;
  /// What a missile would lock on, while the ship has one.
  std::optional<Contact> lock;
  /// Asteroids on a collision course, drones nearby, missiles that home on the ship and enemies
  /// that are about to fire at it; the soonest first.
  autopilot::Shortlist<Contact, 4> threats;
  /// Where the objective is: targets, weak points, raiders, and asteroids that fall on the station.
  /// The most pressing come first.
  autopilot::Shortlist<Contact, 6> goals;
  std::optional<Contact> station;
  /// The nearest asteroids that can burst.
  autopilot::Shortlist<Contact, 3> burstable;
  /// Few of those are in view, or few are needed for the quota.
  bool last_targets = false;
  /// The nearest other ships, at any range.
  autopilot::Shortlist<Contact, 8> ships;
  autopilot::Shortlist<Contact, 4> pickups;
  /// For the radar: the nearest within its range.
  autopilot::Shortlist<Contact, 20> asteroids;
  autopilot::Shortlist<Contact, 12> drones;  ///< And actors.
};

float radar_range_m(const protocol::View& view);

/// `previous` is the last target, which is kept against a slightly better one.
Contacts find_contacts(const protocol::View& view, const protocol::ShipView& own,
                       const std::optional<Target>& previous = {});

}  // namespace kirkwood::client
