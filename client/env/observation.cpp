#include "client/env/observation.hpp"

#include "client/env/nearest.hpp"
#include "client/env/scenes.hpp"

namespace kirkwood::env {
namespace {

using sim::PoolId;
using sim::Vec3;

constexpr float kPerMetre = 0.01F;
constexpr float kPerItem = 0.1F;
constexpr float kPerTick = 0.01F * sim::kTickSeconds;
/// In a large world, the search for asteroids starts this near, and widens until it has enough.
constexpr float kFirstReachM = 24;
constexpr float kEverywhereM = 1e6F;

float flag(bool is_so) {
  return is_so ? 1 : 0;
}

void put(Vec3 vector, std::span<float, 3> out) {
  out[0] = vector.x;
  out[1] = vector.y;
  out[2] = vector.z;
}

template <class Entry>
KirkwoodBody& body_in(Entry& entry) {
  if constexpr (std::is_same_v<Entry, KirkwoodBody>) {
    return entry;
  } else {
    return entry.body;
  }
}

template <class Scene>
void describe_objective(const Scene& scene, sim::SeatId seat, KirkwoodObjective& out) {
  const protocol::MatchStatus& match = scene.match;
  out.playing = flag(match.guns_work_at(scene.tick));
  if (match.phase_ends > scene.tick && !shows_results(match.phase))
    out.time_left = static_cast<float>(match.phase_ends - scene.tick) * kPerTick;
  if (match.goal == 0) return;
  const auto share = [&](std::uint32_t done) {
    return std::min(static_cast<float>(done) / static_cast<float>(match.goal), 1.0F);
  };
  if (scene.mode.goal == sim::Goal::Objective) {
    const sim::Objective objective = scene.tuning.campaign_objective;
    out.progress = share(match.done);
    out.burst = flag(objective == sim::Objective::Burst);
    out.hunt = flag(objective == sim::Objective::Hunt);
    out.defend = flag(objective == sim::Objective::Defend);
    out.survive = flag(objective == sim::Objective::Survive);
    out.boss = flag(objective == sim::Objective::Boss);
    return;
  }
  out.versus = 1;
  if (const sim::Team team = scene.team_of(seat); team != sim::Team::None) {
    out.progress = share(team == sim::Team::Blue ? match.blue_score : match.orange_score);
    out.rival_progress = share(team == sim::Team::Blue ? match.orange_score : match.blue_score);
    return;
  }
  out.progress = share(scene.score_of(seat));
  for (sim::Count other = 0; other < scene.seats(); ++other) {
    if (other != seat)
      out.rival_progress = std::max(out.rival_progress, share(scene.score_of(other)));
  }
}

/// Describes a scene from one flying ship.
template <class Scene>
class Lookout {
 public:
  Lookout(const Scene& scene, const protocol::ShipView& self)
      : scene_(scene),
        tuning_(scene.tuning),
        self_(self),
        world_x_(sim::unrotate(self.flight.orientation, {1, 0, 0})),
        world_y_(sim::unrotate(self.flight.orientation, {0, 1, 0})),
        world_z_(sim::unrotate(self.flight.orientation, {0, 0, 1})) {}

  void describe(KirkwoodObservation& out) const {
    describe_self(out.ship);
    describe_asteroids(out);
    describe_ships(out);
    describe_actors(out);
    describe_pickups(out);
    describe_weapons(out);
  }

 private:
  static constexpr auto kAll = [](const auto& /*body*/) { return true; };

  Vec3 in_own_axes(Vec3 v) const { return world_x_ * v.x + world_y_ * v.y + world_z_ * v.z; }

  template <PoolId kId>
  Vec3 offset_to(std::uint32_t index) const {
    return scene_.space.offset(self_.flight.position, scene_.template position<kId>(index));
  }

  template <PoolId kId, std::size_t kMost>
  Nearest<kMost> find_nearest(float range_m, auto wanted) const {
    if constexpr (kId == PoolId::Asteroids && requires { scene_.is_large(); }) {
      if (scene_.is_large()) return find_among_many<kMost>(range_m);
    }
    Nearest<kMost> nearest(range_m);
    scene_.template for_each<kId>([&](std::uint32_t index) {
      if (wanted(scene_.template body<kId>(index)))
        nearest.offer(sim::length_squared(offset_to<kId>(index)), index);
    });
    return {nearest};  // A copy, so that the one above can stay in registers.
  }

  template <std::size_t kMost>
  Nearest<kMost> find_among_many(float range_m) const {
    const sim::Position eye = self_.flight.position;
    for (float reach_m = std::min(kFirstReachM, range_m);;
         reach_m = std::min(1.6F * reach_m, range_m)) {
      Nearest<kMost> nearest(reach_m);
      scene_.for_each_asteroid_near({eye, reach_m}, [&](sim::Slot slot) {
        nearest.offer(sim::length_squared(offset_to<PoolId::Asteroids>(slot)), slot);
      });
      if (nearest.has(kMost - 1) || reach_m == range_m) return nearest;
    }
  }

  /// Fills `entries` with the nearest bodies that are `wanted`. `finish` adds what is special to
  /// their kind, and returns their radius.
  template <PoolId kId, class Entries>
  void list(Entries& entries, float range_m, auto wanted, auto finish) const {
    if (scene_.template is_empty<kId>()) return;
    const auto nearest = find_nearest<kId, std::extent_v<Entries>>(range_m, wanted);
    for (std::size_t place = 0; nearest.has(place); ++place) {
      const auto& body = scene_.template body<kId>(nearest.index_at(place));
      const Vec3 offset_m = offset_to<kId>(nearest.index_at(place));
      const float distance_m = sim::length(offset_m);
      KirkwoodBody& out = body_in(entries[place]);
      out.present = 1;
      put(in_own_axes(offset_m) * (1 / (distance_m + 1e-9F)), out.direction);
      out.distance = distance_m * kPerMetre;
      put(in_own_axes(velocity_of(body) - self_.flight.velocity) * kPerMetre, out.velocity);
      out.radius = finish(body, entries[place]) * kPerMetre;
    }
  }

  void describe_self(KirkwoodShip& out) const {
    out.flying = 1;
    put(in_own_axes(self_.flight.velocity) * kPerMetre, out.velocity);
    put(self_.flight.spin * (1 / tuning_.ship_turn_radps), out.spin);
    out.shield = self_.shield / tuning_.ship_shield;
    out.boost = self_.flight.boost;
    out.invulnerable = flag(self_.invulnerable);
    out.gun_ready = flag(self_.gun.reload_ticks <= 1);
    out.rapid_fire = flag(self_.gun.rapid_ticks > 0);
    out.spread_shot = flag(self_.gun.spread_ticks > 0);
    out.missiles = static_cast<float>(self_.missiles) * kPerItem;
  }

  void describe_asteroids(KirkwoodObservation& out) const {
    list<PoolId::Asteroids>(
        out.asteroids, scene_.sight_m, kAll,
        [&](const protocol::AsteroidView& asteroid, KirkwoodAsteroid& entry) {
          entry.heat = asteroid.tick == scene_.tick ? asteroid.heat : asteroid.heat_at(scene_.tick);
          entry.ice = flag(asteroid.kind == sim::AsteroidKind::Ice);
          entry.iron = flag(asteroid.kind == sim::AsteroidKind::Iron);
          return asteroid.radius_m;
        });
  }

  void describe_ships(KirkwoodObservation& out) const {
    if (scene_.seats() == 1) return;
    list<PoolId::Ships>(
        out.ships, scene_.sight_m,
        [&](const protocol::ShipView& ship) { return ship.seat != self_.seat; },
        [&](const protocol::ShipView& ship, KirkwoodOtherShip& entry) {
          put(in_own_axes(sim::rotate(ship.flight.orientation, sim::kForward)), entry.nose);
          entry.rival = flag(scene_.are_rivals(self_.seat, ship.seat));
          entry.shield = ship.shield / tuning_.ship_shield;
          entry.invulnerable = flag(ship.invulnerable);
          return tuning_.ship_radius_m;
        });
  }

  void describe_actors(KirkwoodObservation& out) const {
    using protocol::ActorView;
    const auto finish = [](const ActorView& actor, auto& entry) {
      entry.health = actor.health;
      entry.charge = actor.charge;
      return actor.radius_m;
    };
    list<PoolId::Actors>(
        out.raiders, scene_.sight_m,
        [](const ActorView& actor) { return !is_landmark(actor.kind); }, finish);
    list<PoolId::Actors>(
        out.landmarks, kEverywhereM, [](const ActorView& actor) { return is_landmark(actor.kind); },
        [&](const ActorView& actor, KirkwoodLandmark& entry) {
          entry.target = flag(actor.kind == sim::ActorKind::Target);
          entry.station = flag(actor.kind == sim::ActorKind::Station);
          entry.hull = flag(actor.kind == sim::ActorKind::Boss);
          entry.weak_point = flag(actor.kind == sim::ActorKind::WeakPoint);
          return finish(actor, entry);
        });
  }

  void describe_pickups(KirkwoodObservation& out) const {
    list<PoolId::Pickups>(out.pickups, scene_.sight_m, kAll,
                          [&](const protocol::PickupView& pickup, KirkwoodPickup& entry) {
                            entry.shield = flag(pickup.kind == sim::PickupKind::Shield);
                            entry.rapid_fire = flag(pickup.kind == sim::PickupKind::RapidFire);
                            entry.spread_shot = flag(pickup.kind == sim::PickupKind::SpreadShot);
                            entry.missiles = flag(pickup.kind == sim::PickupKind::Missiles);
                            return tuning_.pickup_radius_m;
                          });
  }

  void describe_weapons(KirkwoodObservation& out) const {
    const auto of_radius = [](const float& radius_m) {
      return [&radius_m](const auto& /*body*/, KirkwoodBody& /*entry*/) { return radius_m; };
    };
    list<PoolId::Drones>(out.drones, scene_.sight_m, kAll, of_radius(tuning_.drone_radius_m));
    list<PoolId::Bolts>(out.bolts, scene_.sight_m, kAll, of_radius(tuning_.bolt_radius_m));
    if (!scene_.mode.rivals) return;
    const auto is_rivals = [&](const auto& body) {
      return scene_.are_rivals(self_.seat, body.owner);
    };
    list<PoolId::Shots>(out.shots, scene_.sight_m, is_rivals, of_radius(tuning_.gun_radius_m));
    list<PoolId::Missiles>(out.missiles, scene_.sight_m, is_rivals,
                           of_radius(tuning_.missile_radius_m));
  }

  const Scene& scene_;
  const sim::Tuning& tuning_;
  const protocol::ShipView& self_;
  // The world's axes, in the ship's.
  const Vec3 world_x_;
  const Vec3 world_y_;
  const Vec3 world_z_;
};

template <class Scene>
void describe(const Scene& scene, sim::SeatId seat, KirkwoodObservation& out) {
  out = {};
  describe_objective(scene, seat, out.objective);
  if (scene.mode.limited_lives)
    out.ship.lives = static_cast<float>(scene.lives_of(seat)) * kPerItem;
  if (const std::optional<protocol::ShipView> self = scene.ship(seat))
    Lookout<Scene>(scene, *self).describe(out);
}

}  // namespace

[[gnu::flatten]] void observe(sim::Simulation& simulation, float sight_m, sim::SeatId seat,
                              KirkwoodObservation& out) {
  describe(WorldScene(simulation, sight_m), seat, out);
}

void observe(const protocol::View& view, const protocol::Roster& roster, sim::SeatId seat,
             KirkwoodObservation& out) {
  describe(ViewScene(view, roster), seat, out);
}

}  // namespace kirkwood::env
