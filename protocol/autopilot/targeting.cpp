#include "protocol/autopilot/targeting.hpp"

#include "protocol/autopilot/shortlist.hpp"
#include "sim/physics/sweep.hpp"

namespace kirkwood::autopilot {
namespace {

using Kind = Target::Kind;

// A target costs about the seconds that it takes to destroy, less these.
constexpr float kLoyaltyS = 0.4F;
constexpr float kRivalBonusS = 3;
constexpr float kDroneBonusS = 8;
/// A drone that could arrive within this time comes before all else.
constexpr float kDroneAlarmS = 3.5F;
constexpr float kSecondsPerMetre = 0.015F;
constexpr float kHopelessHits = 200;

struct Candidate {
  float cost_s = 0;
  Choice choice;
};

float shot_interval_s(const sim::Tuning& tuning, const sim::Gun& gun) {
  return gun.rapid_ticks > 0 ? tuning.gun_rapid_interval_s : tuning.gun_interval_s;
}

std::optional<int> whole_hits(float hits) {
  if (!(hits < kHopelessHits)) return std::nullopt;
  return std::max(1, static_cast<int>(std::ceil(hits)));
}

/// None for iron, and for an asteroid that cools as fast as one gun heats it.
std::optional<int> hits_to_burst(const protocol::View& view, const protocol::ShipView& self,
                                 const protocol::AsteroidView& asteroid) {
  const sim::Tuning& tuning = view.tuning;
  if (asteroid.kind == sim::AsteroidKind::Iron) return std::nullopt;
  float heat =
      asteroid.kind == sim::AsteroidKind::Ice ? tuning.ice_heat_per_hit : tuning.rock_heat_per_hit;
  for (int rank = 0; rank < asteroid.rank; ++rank) heat *= tuning.asteroid_heat_per_rank;
  const float left_after_one = 1 - asteroid.heat_at(view.tick) - heat;
  if (left_after_one <= 0) return 1;
  const float gain = heat - asteroid.heat_rate * shot_interval_s(tuning, self.gun);
  return gain > 0 ? whole_hits(1 + left_after_one / gain) : std::nullopt;
}

std::optional<Sighting> sighting_of(const protocol::View& view, const protocol::ShipView& self,
                                    const protocol::AsteroidView& asteroid) {
  const std::optional<int> hits = hits_to_burst(view, self, asteroid);
  if (!hits) return std::nullopt;
  return Sighting{motion_of(view, self.flight, asteroid), asteroid.velocity, asteroid.radius_m,
                  *hits};
}

std::optional<Sighting> sighting_of(const protocol::View& view, const protocol::ShipView& self,
                                    const protocol::DroneView& drone) {
  return Sighting{motion_of(view, self.flight, drone), drone.velocity, view.tuning.drone_radius_m,
                  1};
}

std::optional<Sighting> sighting_of(const protocol::View& view, const protocol::ShipView& self,
                                    const protocol::ShipView& ship) {
  if (!rules_of(view.mode).rivals || ship.seat == self.seat || ship.invulnerable ||
      view.tuning.gun_damage <= 0) {
    return std::nullopt;
  }
  const std::optional<int> hits = whole_hits(ship.shield / view.tuning.gun_damage);
  if (!hits) return std::nullopt;
  return Sighting{motion_of(view, self.flight, ship), ship.flight.velocity,
                  view.tuning.ship_radius_m, *hits};
}

Target target_of(const protocol::AsteroidView& asteroid) {
  return {Kind::Asteroid, asteroid.id};
}

Target target_of(const protocol::DroneView& drone) {
  return {Kind::Drone, drone.id};
}

Target target_of(const protocol::ShipView& ship) {
  return {Kind::Rival, {ship.seat}};
}

float cost_s(const protocol::View& view, const protocol::ShipView& self, Kind kind,
             const Sighting& seen) {
  const sim::Tuning& tuning = view.tuning;
  const float distance_m = sim::length(seen.motion.offset_m);
  const sim::Vec3 nose = sim::rotate(self.flight.orientation, sim::kForward);
  // The chord between two directions is within a fifth of the angle, once scaled.
  const float turn_rad = 1.3F * sim::length(sim::direction(seen.motion.offset_m) - nose);
  const float cost = distance_m * kSecondsPerMetre + turn_rad / tuning.ship_turn_radps +
                     static_cast<float>(seen.hits_needed) * shot_interval_s(tuning, self.gun);
  if (kind == Kind::Rival) return cost - kRivalBonusS;
  const bool alarming = kind == Kind::Drone && distance_m < tuning.drone_speed_mps * kDroneAlarmS;
  return alarming ? cost - kDroneBonusS : cost;
}

bool is_blocked(const protocol::View& view, const protocol::ShipView& self,
                const Surroundings& around, Target target, const Sighting& seen) {
  const std::optional<Lead> shot = lead(seen.motion, view.tuning.gun_speed_mps);
  if (!shot) return false;
  const sim::Vec3 velocity = shot->aim * view.tuning.gun_speed_mps;
  const float flight_s = std::max(0.0F, shot->flight_s - seen.radius_m / view.tuning.gun_speed_mps);
  const auto blocks = [&](const protocol::AsteroidView& other) {
    const sim::Vec3 offset = view.space.offset(self.flight.position, other.position_at(view.tick));
    const sim::Vec3 travel = (velocity + self.flight.velocity - other.velocity) * flight_s;
    // Twice the shot's radius, since the line moves before it is checked again.
    return sim::sweep(offset, travel, other.radius_m + 2 * view.tuning.gun_radius_m) &&
           target_of(other) != target;
  };
  if (sim::length(seen.motion.offset_m) > around.reach_m()) {
    return std::any_of(view.asteroids.begin(), view.asteroids.end(), blocks);
  }
  return std::any_of(around.indices().begin(), around.indices().end(),
                     [&](std::uint32_t i) { return blocks(view.asteroids[i]); });
}

}  // namespace

int TargetNotes::count(Target target, sim::Tick now) const {
  return static_cast<int>(std::count_if(notes_.begin(), notes_.end(), [&](const Note& note) {
    return note.until > now && note.target == target;
  }));
}

Choice choose_target(const protocol::View& view, const protocol::ShipView& self,
                     const Surroundings& around, Target current, const TargetNotes& shunned) {
  Shortlist<Candidate, 4> candidates;
  const auto consider = [&](const auto& list, std::size_t index) {
    const Target target = target_of(list[index]);
    const std::optional<Sighting> seen = sighting_of(view, self, list[index]);
    if (!seen) return;
    const float cost = cost_s(view, self, target.kind, *seen) - (target == current ? kLoyaltyS : 0);
    if (cost < candidates.bar_s() && shunned.count(target, view.tick) == 0) {
      candidates.offer({cost, {target, index}});
    }
  };
  for (std::size_t i = 0; i < view.drones.size(); ++i) consider(view.drones, i);
  for (std::size_t i = 0; i < view.ships.size(); ++i) consider(view.ships, i);
  const auto consider_asteroid = [&](std::size_t i) {
    // Distance alone rules out nearly all of them.
    const float reach_m = (candidates.bar_s() + kLoyaltyS) / kSecondsPerMetre;
    if (view.space.within(self.flight.position, view.asteroids[i].position_at(view.tick),
                          std::max(reach_m, 0.0F))) {
      consider(view.asteroids, i);
    }
  };
  for (const std::uint32_t i : around.indices()) consider_asteroid(i);
  if (candidates.empty()) {
    for (std::size_t i = 0; i < view.asteroids.size(); ++i) consider_asteroid(i);
  }
  if (candidates.empty()) return {};

  for (Candidate candidate : candidates) {
    const std::optional<Sighting> seen = sight(view, self, candidate.choice);
    if (seen && !is_blocked(view, self, around, candidate.choice.target, *seen))
      return candidate.choice;
  }
  Choice hidden = candidates.begin()->choice;
  hidden.blocked = true;
  return hidden;
}

std::optional<Sighting> sight(const protocol::View& view, const protocol::ShipView& self,
                              Choice& choice) {
  const auto find_in = [&](const auto& list) -> std::optional<Sighting> {
    const auto matches = [&](const auto& body) { return target_of(body) == choice.target; };
    if (choice.index >= list.size() || !matches(list[choice.index])) {
      choice.index = std::find_if(list.begin(), list.end(), matches) - list.begin();
      if (choice.index == list.size()) return std::nullopt;
    }
    return sighting_of(view, self, list[choice.index]);
  };
  if (choice.target.kind == Kind::Asteroid) return find_in(view.asteroids);
  if (choice.target.kind == Kind::Drone) return find_in(view.drones);
  if (choice.target.kind == Kind::Rival) return find_in(view.ships);
  return std::nullopt;
}

}  // namespace kirkwood::autopilot
