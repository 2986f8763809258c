#include "client/hud/contacts.hpp"

#include <algorithm>

#include "sim/play/aiming.hpp"

namespace kirkwood::client {
namespace {

constexpr float kRadarRangeM = 100;
constexpr float kWarningS = 2.5F;
constexpr float kNearMissM = 1;
constexpr float kDroneWarningM = 120;
constexpr std::uint32_t kFewTargets = 5;
/// The furthest that a target's edge may be from the line of fire, as a sine.
constexpr float kWidestMiss = 0.25F;

class ContactFinder {
 public:
  ContactFinder(const protocol::View& view, const protocol::ShipView& own,
                const std::optional<Target>& previous, Contacts& found)
      : view_(view),
        tuning_(view.tuning),
        own_(own),
        previous_(previous),
        found_(found),
        forward_(sim::rotate(own.flight.orientation, sim::kForward)),
        radar_s_(radar_range_m(view) / tuning_.gun_speed_mps),
        station_(view.actor(sim::ActorKind::Station)),
        hull_(view.actor(sim::ActorKind::Boss)) {}

  void look_at(const protocol::AsteroidView& asteroid) {
    Contact seen = contact(static_cast<ContactKind>(asteroid.kind), asteroid.id,
                           asteroid.position_at(view_.tick), asteroid.velocity, asteroid.radius_m);
    if (seen.cost_s < radar_s_) found_.asteroids.offer(seen);
    if (seen.kind != ContactKind::Iron && bursts_count_) {
      ++burstable_count_;
      found_.burstable.offer(seen);
    }
    warn_of_collision(seen);
    if (const std::optional<float> impact_s = view_.seconds_to_impact(asteroid, station_)) {
      seen.falling = true;
      offer(found_.goals, seen, *impact_s / 10);
    }
    if (!roughly_ahead(seen)) return;
    seen.wear = asteroid.heat_at(view_.tick);
    aim_at(seen, autopilot::motion_of(view_, own_.flight, asteroid));
  }

  void look_at(const protocol::DroneView& drone) {
    Contact seen = contact(ContactKind::Drone, drone.id, drone.position, drone.velocity,
                           tuning_.drone_radius_m);
    if (seen.cost_s < radar_s_) found_.drones.offer(seen);
    if (roughly_ahead(seen)) aim_at(seen, autopilot::motion_of(view_, own_.flight, drone));
    const float distance_m = sim::length(seen.offset_m);
    seen.cost_s = distance_m / tuning_.drone_speed_mps;
    if (distance_m < kDroneWarningM) found_.threats.offer(seen);
  }

  void look_at(const protocol::ShipView& ship) {
    if (ship.seat == own_.seat) return;
    const bool rival = view_.are_rivals(own_.seat, ship.seat);
    Contact seen = contact(rival ? ContactKind::Rival : ContactKind::Ally, {ship.seat, 0},
                           ship.flight.position, ship.flight.velocity, tuning_.ship_radius_m);
    seen.wear = 1 - ship.shield / tuning_.ship_shield;
    found_.ships.offer(seen);
    if (rival && roughly_ahead(seen)) aim_at(seen, autopilot::motion_of(view_, own_.flight, ship));
  }

  void look_at(const protocol::ActorView& actor) {
    const auto kind = contact_kind_of(actor.kind);
    Contact seen =
        contact(kind, actor.id, actor.position_at(view_.tick), actor.velocity, actor.radius_m);
    seen.wear = 1 - actor.health;
    if (kind != ContactKind::WeakPoint) found_.drones.offer(seen);
    if (kind == ContactKind::Station) found_.station = seen;
    if (actor.charge > 0 && (actor.quarry == own_.seat || kind == ContactKind::Boss))
      offer(found_.threats, seen, 0);
    if (!is_enemy(actor.kind)) return;
    const bool hidden =
        kind == ContactKind::WeakPoint && hull_ != nullptr &&
        sim::dot(view_.space.offset(hull_->position, actor.position), seen.offset_m) > 0;
    seen.hidden = hidden;
    offer(found_.goals, seen, seen.cost_s + (hidden ? 10.0F : 0.0F));
    if (hidden) return consider_lock(seen);
    if (roughly_ahead(seen)) aim_at(seen, autopilot::motion_of(view_, own_.flight, actor));
  }

  void look_at(const protocol::MissileView& missile) {
    if (missile.quarry != own_.seat) return;
    const Contact seen = contact(ContactKind::Missile, missile.id, missile.position_at(view_.tick),
                                 missile.velocity, tuning_.missile_radius_m);
    offer(found_.threats, seen, sim::length(seen.offset_m) / tuning_.missile_speed_mps);
    if (roughly_ahead(seen)) aim_at(seen, autopilot::motion_of(view_, own_.flight, missile));
  }

  void look_at(const protocol::PickupView& pickup) {
    Contact seen = contact(ContactKind::Pickup, pickup.id, pickup.position_at(view_.tick),
                           pickup.velocity, tuning_.pickup_radius_m / 2);
    seen.pickup = pickup.kind;
    if (seen.cost_s < radar_s_) found_.pickups.offer(seen);
  }

  std::uint32_t burstable_count() const { return burstable_count_; }

 private:
  Contact contact(ContactKind kind, sim::Id id, sim::Position position, sim::Vec3 velocity,
                  float radius_m) const {
    const sim::Vec3 offset = view_.space.offset(own_.flight.position, position);
    return {.kind = kind,
            .id = id,
            .position = position,
            .velocity = velocity,
            .offset_m = offset,
            .radius_m = radius_m,
            .cost_s = sim::length(offset) / tuning_.gun_speed_mps};
  }

  template <class List>
  static void offer(List& list, Contact seen, float cost_s) {
    seen.cost_s = cost_s;
    list.offer(seen);
  }

  void consider_lock(const Contact& seen) {
    if (own_.missiles == 0 || seen.kind == ContactKind::Missile) return;
    const std::optional<float> cost =
        sim::lock_cost(tuning_, forward_, seen.offset_m, seen.radius_m, is_asteroid(seen.kind));
    if (!cost || *cost >= best_lock_cost_) return;
    best_lock_cost_ = *cost;
    found_.lock = seen;
  }

  /// Spares most of a large field the work of leading it.
  bool roughly_ahead(const Contact& seen) const {
    return sim::dot(seen.offset_m, forward_) + seen.radius_m >
           0.7F * seen.cost_s * tuning_.gun_speed_mps;
  }

  void warn_of_collision(const Contact& seen) {
    const sim::Vec3 velocity = seen.velocity - own_.flight.velocity;
    const float closing = -sim::dot(seen.offset_m, velocity);
    const float speed_squared = sim::length_squared(velocity);
    if (closing <= 0 || speed_squared < 1) return;
    const float reach_m = seen.radius_m + tuning_.ship_radius_m + kNearMissM;
    const float gap = sim::length_squared(seen.offset_m) - reach_m * reach_m;
    const float discriminant = closing * closing - speed_squared * gap;
    if (discriminant < 0) return;
    Contact threat = seen;
    threat.cost_s = std::max((closing - std::sqrt(discriminant)) / speed_squared, 0.0F);
    if (threat.cost_s < kWarningS) found_.threats.offer(threat);
  }

  void aim_at(const Contact& seen, const autopilot::Motion& motion) {
    consider_lock(seen);
    const auto lead = autopilot::lead(motion, tuning_.gun_speed_mps);
    if (!lead || sim::dot(lead->aim, forward_) <= 0) return;
    const float travel_m = lead->flight_s * tuning_.gun_speed_mps;
    if (travel_m - seen.radius_m > tuning_.gun_speed_mps * tuning_.gun_lifetime_s) return;
    const float miss = sim::length(sim::cross(lead->aim, forward_)) -
                       (seen.radius_m + tuning_.gun_radius_m) / travel_m;
    if (miss > (seen.kind == ContactKind::Iron && !seen.falling ? 0 : kWidestMiss)) return;

    // A pilot who follows something that dodges means that, not the rocks that pass behind it.
    const bool plain = is_asteroid(seen.kind) && !seen.falling;
    float cost = std::max(miss, 0.0F) * (plain ? 1 : 0.3F) + 0.08F * lead->flight_s;
    if (!plain) cost -= 0.04F;
    if (previous_ && previous_->contact.same_body(seen)) cost -= 0.015F;
    if (cost >= best_cost_) return;
    best_cost_ = cost;
    found_.target = Target{seen, *lead, miss <= 0};
  }

  const protocol::View& view_;
  const sim::Tuning& tuning_;
  const protocol::ShipView& own_;
  const std::optional<Target>& previous_;
  Contacts& found_;
  sim::Vec3 forward_;
  float radar_s_;
  bool bursts_count_ =
      rules_of(view_.mode).goal != sim::Goal::Objective || view_.plays(sim::Objective::Burst);
  const protocol::ActorView* station_;
  const protocol::ActorView* hull_;
  float best_cost_ = 1e9F;
  float best_lock_cost_ = 1e9F;
  std::uint32_t burstable_count_ = 0;
};

}  // namespace

float radar_range_m(const protocol::View& view) {
  // Beyond half a side, a body is nearer the other way round.
  const sim::Vec3 half = view.space.size_m / 2.0F;
  return std::min(
      {kRadarRangeM, view.tuning.world_view_range_m, std::max({half.x, half.y, half.z})});
}

Contacts find_contacts(const protocol::View& view, const protocol::ShipView& own,
                       const std::optional<Target>& previous) {
  Contacts found;
  ContactFinder finder(view, own, previous, found);
  for (const auto& asteroid : view.asteroids) finder.look_at(asteroid);
  for (const auto& drone : view.drones) finder.look_at(drone);
  for (const auto& ship : view.ships) finder.look_at(ship);
  for (const auto& actor : view.actors) finder.look_at(actor);
  for (const auto& missile : view.missiles) finder.look_at(missile);
  for (const auto& pickup : view.pickups) finder.look_at(pickup);
  const bool nearly_cleared =
      view.plays(sim::Objective::Burst) && view.match.done + kFewTargets >= view.match.goal;
  found.last_targets = nearly_cleared || finder.burstable_count() <= kFewTargets;
  return found;
}

}  // namespace kirkwood::client
