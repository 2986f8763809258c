#include "protocol/autopilot/targeting.hpp"

#include "protocol/autopilot/shortlist.hpp"
#include "sim/physics/sweep.hpp"
#include "sim/play/aiming.hpp"

namespace kirkwood::autopilot {
namespace {

using Kind = Target::Kind;

// A target costs about the seconds that it takes to destroy, less these.
constexpr float kCurrentTargetBonusS = 0.4F;
constexpr float kRivalBonusS = 2;
/// In an arena whose asteroids cannot win a round by themselves.
constexpr float kNeededRivalBonusS = 3;
constexpr float kObjectiveBonusS = 10;
/// A raider comes before the objective once it is this near, and before asteroids in any case.
constexpr float kRaiderAlarmM = 110;
constexpr float kRaiderBonusS = 12;
/// An asteroid that is about to strike the station gains this, and half as much when it is far.
constexpr float kFallingBonusS = 20;
constexpr float kDroneBonusS = 14;
/// A drone that could arrive within this time comes before all else.
constexpr float kDroneAlarmS = 3.5F;
constexpr float kDetourS = 4;
constexpr float kSecondsPerMetre = 0.015F;
/// The chord between two directions is within a fifth of the angle, once scaled by this.
constexpr float kRadPerChord = 1.3F;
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
  const float heat = tuning.heat_per_hit(asteroid.kind, asteroid.rank);
  const float left_after_one = 1 - asteroid.heat_at(view.tick) - heat;
  if (left_after_one <= 0) return 1;
  const float gain = heat - asteroid.heat_rate * shot_interval_s(tuning, self.gun);
  return gain > 0 ? whole_hits(1 + left_after_one / gain) : std::nullopt;
}

/// How long asteroids must be fired at. It is the same for all cold ones of a kind and a rank.
class FiringTimes {
 public:
  FiringTimes(const protocol::View& view, const protocol::ShipView& self)
      : view_(view), self_(self) {}

  float least_s(const protocol::AsteroidView& asteroid) {
    const std::size_t place = std::size_t{asteroid.rank} * 3 + static_cast<int>(asteroid.kind);
    if (asteroid.heat != 0 || place >= cold_s_.size()) return 0;
    if (cold_s_[place] == 0) {
      const std::optional<int> hits = hits_to_burst(view_, self_, asteroid);
      cold_s_[place] =
          hits ? static_cast<float>(*hits) * shot_interval_s(view_.tuning, self_.gun) : 1e10F;
    }
    return cold_s_[place];
  }

 private:
  const protocol::View& view_;
  const protocol::ShipView& self_;
  std::array<float, 24> cold_s_{};
};

std::optional<Sighting> sighting_of(const protocol::View& view, const protocol::ShipView& self,
                                    const protocol::AsteroidView& asteroid) {
  const std::optional<int> hits = hits_to_burst(view, self, asteroid);
  const protocol::ActorView* station =
      view.plays(sim::Objective::Defend) ? view.actor(sim::ActorKind::Station) : nullptr;
  const std::optional<float> impact_s = view.seconds_to_impact(asteroid, station);
  // Near a station the others are best left alone, lest they be pushed onto it.
  if (station != nullptr ? !impact_s : !hits) return std::nullopt;
  constexpr int kHitsToPushAside = 12;
  Sighting seen{motion_of(view, self.flight, asteroid), asteroid.velocity, asteroid.radius_m,
                hits.value_or(kHitsToPushAside)};
  if (impact_s) seen.urgency_s = kFallingBonusS * (1 - *impact_s / 60);
  if (impact_s && !hits) {
    const sim::Vec3 course = sim::direction(asteroid.velocity);
    seen.flank =
        sim::direction(course * sim::dot(seen.motion.offset_m, course) - seen.motion.offset_m);
  }
  return seen;
}

std::optional<Sighting> sighting_of(const protocol::View& view, const protocol::ShipView& self,
                                    const protocol::DroneView& drone) {
  const Motion motion = motion_of(view, self.flight, drone);
  const bool alarming = sim::length(motion.offset_m) < view.tuning.drone_speed_mps * kDroneAlarmS;
  return Sighting{motion, drone.velocity, view.tuning.drone_radius_m,
                  1,      true,           alarming ? kDroneBonusS : 0};
}

std::optional<Sighting> sighting_of(const protocol::View& view, const protocol::ShipView& self,
                                    const protocol::ActorView& actor) {
  if (!is_enemy(actor.kind) || view.tuning.gun_damage <= 0) return std::nullopt;
  Sighting seen{motion_of(view, self.flight, actor), actor.velocity, actor.radius_m};
  // Only a raider's shield is known, and anything else takes long enough to keep the trigger down.
  constexpr float kManyHits = 10;
  seen.steers = actor.kind == sim::ActorKind::Raider;
  const float hits =
      actor.health * (seen.steers ? view.tuning.raider_shield / view.tuning.gun_damage : kManyHits);
  seen.hits_needed = whole_hits(hits).value_or(static_cast<int>(kHopelessHits));
  const bool alarming = seen.steers && sim::length(seen.motion.offset_m) < kRaiderAlarmM;
  seen.urgency_s = alarming ? kRaiderBonusS : seen.steers ? kObjectiveBonusS / 2 : kObjectiveBonusS;
  const protocol::ActorView* hull =
      actor.kind == sim::ActorKind::WeakPoint ? view.actor(sim::ActorKind::Boss) : nullptr;
  if (hull != nullptr)
    seen.flank = sim::direction(
        view.space.offset(hull->position_at(view.tick), actor.position_at(view.tick)));
  return seen;
}

std::optional<Sighting> sighting_of(const protocol::View& view, const protocol::ShipView& self,
                                    const protocol::ShipView& ship) {
  if (!view.are_rivals(self.seat, ship.seat) || ship.invulnerable || view.tuning.gun_damage <= 0) {
    return std::nullopt;
  }
  const std::optional<int> hits = whole_hits(ship.shield / view.tuning.gun_damage);
  if (!hits) return std::nullopt;
  return Sighting{motion_of(view, self.flight, ship),
                  ship.flight.velocity,
                  view.tuning.ship_radius_m,
                  *hits,
                  true,
                  view.tuning.versus_asteroid_share < 1 ? kNeededRivalBonusS : kRivalBonusS};
}

Target target_of(const protocol::AsteroidView& asteroid) {
  return {Kind::Asteroid, asteroid.id};
}

Target target_of(const protocol::DroneView& drone) {
  return {Kind::Drone, drone.id};
}

Target target_of(const protocol::ActorView& actor) {
  return {Kind::Actor, actor.id};
}

Target target_of(const protocol::ShipView& ship) {
  return {Kind::Rival, {ship.seat}};
}

float cost_s(const protocol::View& view, const protocol::ShipView& self, const Sighting& seen) {
  const sim::Tuning& tuning = view.tuning;
  const float distance_m = sim::length(seen.motion.offset_m);
  const sim::Vec3 nose = sim::rotate(self.flight.orientation, sim::kForward);
  const float turn_rad = kRadPerChord * sim::length(sim::direction(seen.motion.offset_m) - nose);
  return distance_m * kSecondsPerMetre + turn_rad / tuning.ship_turn_radps +
         static_cast<float>(seen.hits_needed) * shot_interval_s(tuning, self.gun) - seen.urgency_s;
}

[[gnu::flatten]] bool is_blocked(const protocol::View& view, const protocol::ShipView& self,
                                 const Surroundings& around, Target target, const Sighting& seen) {
  const std::optional<Lead> shot = lead(seen.motion, view.tuning.gun_speed_mps);
  if (!shot) return false;
  const sim::Vec3 velocity = shot->aim * view.tuning.gun_speed_mps;
  const float flight_s = std::max(0.0F, shot->flight_s - seen.radius_m / view.tuning.gun_speed_mps);
  const auto blocks = [&](const auto& other) {
    const sim::Vec3 offset = view.space.offset(self.flight.position, other.position_at(view.tick));
    const sim::Vec3 travel = (velocity + self.flight.velocity - other.velocity) * flight_s;
    // Twice the shot's radius, since the line moves before it is checked again.
    return sim::sweep(offset, travel, other.radius_m + 2 * view.tuning.gun_radius_m) &&
           target_of(other) != target;
  };
  const auto hull_blocks = [&](const protocol::ActorView& actor) {
    return !is_enemy(actor.kind) && blocks(actor);
  };
  if (std::any_of(view.actors.begin(), view.actors.end(), hull_blocks)) return true;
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
                     const Surroundings& around, Target current, const TargetNotes& ignored,
                     bool fights) {
  Shortlist<Candidate, 4> candidates;
  const auto consider = [&](const auto& list, std::size_t index) {
    const Target target = target_of(list[index]);
    const std::optional<Sighting> seen = sighting_of(view, self, list[index]);
    if (!seen) return;
    const float cost = cost_s(view, self, *seen) - (target == current ? kCurrentTargetBonusS : 0);
    if (cost < candidates.cutoff_s() && ignored.count(target, view.tick) == 0) {
      candidates.offer({cost, {target, index}});
    }
  };
  for (std::size_t i = 0; i < view.drones.size(); ++i) consider(view.drones, i);
  for (std::size_t i = 0; fights && i < view.ships.size(); ++i) consider(view.ships, i);
  for (std::size_t i = 0; i < view.actors.size(); ++i) consider(view.actors, i);
  const sim::Vec3 nose = sim::rotate(self.flight.orientation, sim::kForward);
  const float chord_per_s = view.tuning.ship_turn_radps / kRadPerChord;
  FiringTimes firing(view, self);
  const auto consider_asteroid = [&](std::size_t i) {
    // The least that it could cost rules out nearly all of them.
    const protocol::AsteroidView& asteroid = view.asteroids[i];
    const sim::Vec3 offset_m =
        view.space.offset(self.flight.position, asteroid.position_at(view.tick));
    const float distance_m = sim::length(offset_m);
    const float bonus_s = asteroid.id == current.id ? kCurrentTargetBonusS + 1e-3F : 1e-3F;
    const float turn_s =
        candidates.cutoff_s() + bonus_s - firing.least_s(asteroid) - distance_m * kSecondsPerMetre;
    const float chord = turn_s * chord_per_s;
    // The square of the chord to the nose is 2 - 2 cos.
    if (2 * (distance_m - sim::dot(offset_m, nose)) <= chord * std::abs(chord) * distance_m)
      consider(view.asteroids, i);
  };
  if (view.plays(sim::Objective::Defend)) {
    for (std::size_t i = 0; i < view.asteroids.size(); ++i) consider(view.asteroids, i);
  } else {
    for (const std::uint32_t i : around.indices()) consider_asteroid(i);
  }
  if (candidates.empty()) {
    for (std::size_t i = 0; i < view.asteroids.size(); ++i) consider_asteroid(i);
  }
  if (candidates.empty()) return {};

  for (Candidate candidate : candidates) {
    // What is hidden is still worth flying round to, if the others matter much less.
    if (candidate.cost_s > candidates.begin()->cost_s + kDetourS) break;
    const std::optional<Sighting> seen = sight(view, self, candidate.choice);
    if (seen && !is_blocked(view, self, around, candidate.choice.target, *seen))
      return candidate.choice;
  }
  Choice hidden = candidates.begin()->choice;
  hidden.blocked = true;
  return hidden;
}

bool deserves_missile(const protocol::View& view, const protocol::ShipView& self, Target target,
                      const Sighting& seen) {
  constexpr int kWorthwhileHits = 4;
  const float distance_m = sim::length(seen.motion.offset_m);
  // A plain asteroid is worth one only when it is a big job.
  const int least_hits = seen.urgency_s > 0 ? kWorthwhileHits : 4 * kWorthwhileHits;
  if (self.missiles == 0 || seen.hits_needed < least_hits ||
      distance_m > view.tuning.missile_lock_range_m / 2)
    return false;
  const sim::Vec3 nose = sim::rotate(self.flight.orientation, sim::kForward);
  const float widest =
      view.tuning.missile_lock_cone * (target.kind == Kind::Asteroid ? 0.1F : 0.5F);
  return sim::miss_of(nose, seen.motion.offset_m, seen.radius_m).value_or(1e9F) <= widest;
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
  if (choice.target.kind == Kind::Actor) return find_in(view.actors);
  return std::nullopt;
}

}  // namespace kirkwood::autopilot
