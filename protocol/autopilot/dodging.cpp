#include "protocol/autopilot/dodging.hpp"

#include "protocol/autopilot/shortlist.hpp"

namespace kirkwood::autopilot {
namespace {

using sim::Vec3;

constexpr float kHorizonS = 2;
constexpr float kMarginM = 2.5F;
/// How far from the wanted velocity a pilot goes to be rid of one unit of risk.
constexpr float kMpsPerRisk = 40;
constexpr float kUrgentRisk = 1.5F;

struct Hazard {
  float cost_s = 0;  ///< Roughly how soon the ship could touch it.
  Vec3 offset{};
  Vec3 velocity{};
  float contact_m = 0;  ///< Between centres.
};
using Hazards = Shortlist<Hazard, 16>;

[[gnu::flatten]] Hazards find_hazards(const protocol::View& view, const protocol::ShipView& self,
                                      const Surroundings& around) {
  const sim::Tuning& tuning = view.tuning;
  Hazards hazards;
  const auto consider = [&](sim::Position position, Vec3 velocity, float contact_m) {
    const Vec3 offset = view.space.offset(self.flight.position, position);
    const float distance_m = sim::length(offset) + 1e-3F;
    const float closing_mps = sim::dot(offset, self.flight.velocity - velocity) / distance_m;
    // The sum keeps only a positive speed, without a branch that could not be predicted.
    const float could_close_mps =
        (closing_mps + std::abs(closing_mps)) / 2 + tuning.ship_speed_mps / 2;
    const float gap_m = distance_m - contact_m - kMarginM;
    if (gap_m < could_close_mps * std::min(kHorizonS, hazards.cutoff_s() + 1e-3F)) {
      hazards.offer({gap_m / could_close_mps, offset, velocity, contact_m});
    }
  };
  for (const std::uint32_t index : around.indices()) {
    const protocol::AsteroidView& asteroid = view.asteroids[index];
    consider(asteroid.position_at(view.tick), asteroid.velocity,
             asteroid.radius_m + tuning.ship_radius_m);
  }
  for (const protocol::DroneView& drone : view.drones) {
    consider(drone.position, drone.velocity, tuning.drone_trigger_m + kMarginM);
  }
  for (const protocol::ShipView& ship : view.ships) {
    if (ship.seat == self.seat) continue;
    consider(ship.flight.position, ship.flight.velocity, 2 * tuning.ship_radius_m);
  }
  for (const protocol::ActorView& actor : view.actors) {
    consider(actor.position_at(view.tick), actor.velocity, actor.radius_m + tuning.ship_radius_m);
  }
  const auto consider_shot = [&](const protocol::Track& shot, float radius_m) {
    const sim::Position position = shot.position_at(view.tick);
    const bool coming =
        sim::dot(view.space.offset(position, self.flight.position), shot.velocity) > 0;
    if (coming) consider(position, shot.velocity, radius_m + tuning.ship_radius_m);
  };
  for (const protocol::BoltView& bolt : view.bolts) consider_shot(bolt, tuning.bolt_radius_m);
  for (const protocol::MissileView& missile : view.missiles) {
    if (missile.quarry == self.seat) consider_shot(missile, tuning.missile_radius_m + kMarginM);
  }
  return hazards;
}

/// The risk of one straight leg that starts in `start_s`: worse the nearer, faster and sooner.
inline float leg_risk(Vec3 offset, Vec3 velocity, float contact_m, float start_s, float length_s) {
  const float speed_squared = sim::length_squared(velocity) + 1e-6F;
  const float nearest_s = std::min(-sim::dot(offset, velocity) / speed_squared, length_s);
  if (nearest_s <= 0) return 0;
  const float miss_squared = sim::length_squared(offset + velocity * nearest_s);
  const float clear_m = contact_m + kMarginM;
  if (miss_squared >= clear_m * clear_m) return 0;
  const float intrusion = (clear_m - std::sqrt(miss_squared)) / kMarginM;
  const float severity = intrusion < 1 ? intrusion * intrusion : 1 + std::sqrt(intrusion);
  return severity * (0.5F + std::sqrt(speed_squared) / 20) / (start_s + nearest_s + 0.3F);
}

/// The path is three straight legs: two while the ship accelerates, then one at `goal`. It stops
/// adding up above `enough`.
float risk(const Hazards& hazards, Vec3 velocity, Vec3 goal, float thrust_mps2, float enough) {
  const float burn_s = std::min(sim::length(goal - velocity) / thrust_mps2, kHorizonS);
  const Vec3 mean = sim::approach(velocity, goal, thrust_mps2 * burn_s / 2);
  const Vec3 early = sim::approach(velocity, goal, thrust_mps2 * burn_s / 4);
  const Vec3 late = mean * 2.0F - early;
  const float half_s = burn_s / 2;
  float total = 0;
  for (const Hazard& hazard : hazards) {
    const Vec3 halfway = hazard.offset + (hazard.velocity - early) * half_s;
    const Vec3 settled = hazard.offset + (hazard.velocity - mean) * burn_s;
    total += std::max(
        {leg_risk(hazard.offset, hazard.velocity - early, hazard.contact_m, 0, half_s),
         leg_risk(halfway, hazard.velocity - late, hazard.contact_m, half_s, half_s),
         leg_risk(settled, hazard.velocity - goal, hazard.contact_m, burn_s, kHorizonS - burn_s)});
    if (total > enough) break;
  }
  return total;
}

}  // namespace

SafeVelocity safe_velocity(const protocol::View& view, const protocol::ShipView& self,
                           const Surroundings& around, Vec3 wanted) {
  const Hazards hazards = find_hazards(view, self, around);
  const Vec3 velocity = self.flight.velocity;
  const float top_mps = view.tuning.ship_speed_mps;
  Vec3 best{};
  float best_risk = 0;
  float least = 1e30F;
  const auto consider = [&](Vec3 goal) {
    goal = sim::limit_length(goal, top_mps);
    const float detour_mps = sim::length(goal - wanted);
    if (detour_mps >= least) return;
    const float danger = risk(hazards, velocity, goal, view.tuning.ship_thrust_mps2,
                              (least - detour_mps) / kMpsPerRisk + 1e-3F);
    if (detour_mps + kMpsPerRisk * danger >= least) return;
    least = detour_mps + kMpsPerRisk * danger;
    best = goal;
    best_risk = danger;
  };
  consider(wanted);
  if (best_risk == 0) return {best};

  consider(velocity);
  consider(Vec3(0));
  for (int corner = 0; corner < 27; ++corner) {
    const Vec3 way(glm::ivec3(corner % 3, corner / 3 % 3, corner / 9) - 1);
    if (way == Vec3(0)) continue;
    consider(wanted + sim::direction(way) * (top_mps / 5));
    consider(velocity + sim::direction(way) * (top_mps * 0.6F));
  }
  return {best, best_risk > kUrgentRisk};
}

}  // namespace kirkwood::autopilot
