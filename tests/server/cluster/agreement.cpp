#include "tests/server/cluster/agreement.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "protocol/replication/snapshot_builder.hpp"
#include "protocol/view/observe.hpp"

namespace kirkwood::tests {

namespace {

/// Confirmed shots and all other bodies come and go as asteroids do.
bool has_ghost_craft(const protocol::View& view, const sim::World& world) {
  const auto ghost_among = [](const auto& list, const sim::Pool& pool) {
    return std::ranges::any_of(list, [&](const auto& body) {
      const sim::Slot slot = body.id.slot;
      return slot != sim::kNoSlot && (!pool.is_live(slot) || pool.id(slot) != body.id);
    });
  };
  return ghost_among(view.shots, world.shots) || ghost_among(view.drones, world.drones) ||
         ghost_among(view.pickups, world.pickups) || ghost_among(view.actors, world.actors) ||
         ghost_among(view.bolts, world.bolts) || ghost_among(view.missiles, world.missiles) ||
         std::ranges::any_of(view.ships, [&](const protocol::ShipView& ship) {
           return !world.ships.is_flying(ship.seat);
         });
}

/// The world's tick, as the view counts.
sim::Tick tick_in(const protocol::View& view, const sim::World& world) {
  return protocol::widen(static_cast<std::uint32_t>(world.tick()), view.tick);
}

/// All that is within a range of some seats' ships.
struct Surroundings {
  const sim::World& world;
  std::span<const sim::SeatId> seats;
  float range_m;

  bool contain(sim::Position position) const {
    return std::ranges::any_of(seats, [&](sim::SeatId seat) {
      return world.space().within(world.ships.position[seat], position, range_m);
    });
  }
};

struct Body {
  std::string_view kind;
  sim::Slot slot;
  std::uint16_t generation;
  auto operator<=>(const Body&) const = default;
};

std::vector<Body> missing_bodies(const protocol::View& view, const Surroundings& surroundings) {
  const sim::World& world = surroundings.world;
  std::vector<Body> missing;
  const auto search = [&](const char* kind, const auto& list, const sim::Bodies& pool,
                          auto is_due) {
    std::vector<bool> seen(pool.capacity());
    for (const auto& body : list) {
      const sim::Slot slot = body.id.slot;
      if (slot != sim::kNoSlot && pool.id(slot) == body.id) seen[slot] = true;
    }
    for (const sim::Slot slot : pool.live()) {
      if (seen[slot] || !is_due(slot) || !surroundings.contain(pool.position[slot])) continue;
      missing.push_back({kind, slot, pool.id(slot).generation});
    }
  };
  const auto always = [](sim::Slot /*slot*/) { return true; };
  search("asteroid", view.asteroids, world.asteroids, always);
  search("drone", view.drones, world.drones, always);
  search("pickup", view.pickups, world.pickups, always);
  search("actor", view.actors, world.actors, always);
  search("bolt", view.bolts, world.bolts, always);
  search("missile", view.missiles, world.missiles, always);
  // The view runs ahead of the world, and lists no shot that has expired by its own tick.
  search("shot", view.shots, world.shots, [&](sim::Slot slot) {
    return tick_in(view, world) + world.shots.life_ticks[slot] > view.tick;
  });
  for (const sim::Slot seat : world.ships.live()) {
    if (world.ships.is_flying(seat) && view.ship(seat) == nullptr &&
        surroundings.contain(world.ships.position[seat])) {
      missing.push_back({"ship", seat, 0});
    }
  }
  return missing;
}

/// The bytes per second that the server now allows the client, or 0 if it has no seat there.
double budget_of(const Client& client, const server::Match& match) {
  for (const server::ClientSlot* slot : match.clients().list()) {
    if (!slot->players.empty() && std::ranges::equal(slot->seats.span(), client.replica().seats()))
      return slot->replicator.bytes_per_s();
  }
  return 0;
}

/// The wait that docs/protocol.md promises to a client with a budget of `bytes_per_s`. A budget
/// stays short for a while after the link has recovered, since it grows slowly unless it is used.
double promised_wait_s(const Client& client, const Surroundings& near, double bytes_per_s) {
  const double usual_s = protocol::to_seconds(kNearStalenessBound);
  if (bytes_per_s == 0 || bytes_per_s >= client.whole_budget()) return usual_s;
  double body_bytes = 0;
  for (const sim::Slot slot : near.world.asteroids.live()) {
    if (near.contain(near.world.asteroids.position[slot])) body_bytes += sizeof(wire::Asteroid);
  }
  const auto room_bytes = static_cast<double>(
      protocol::kMaxPlainBytes - protocol::SnapshotBuilder::bare_bytes(near.seats.size()));
  const double datagram_bytes = body_bytes / room_bytes * protocol::kMaxDatagramBytes;
  return std::max(usual_s, 0.25 + datagram_bytes / (0.75 * bytes_per_s));
}

constexpr float kCraftToleranceM = 10;

/// Follows, from tick to tick, what one client has wrong near its ships.
class StalenessWatch {
 public:
  /// Raises `worst` to the time for which the stalest of it has been wrong without any news.
  void look(const Client& client, const server::Match& match, NearStaleness& worst) {
    const sim::World& world = match.world();
    const protocol::View& view = client.view();
    const Surroundings near{world, client.replica().seats(), protocol::kNearM};
    const sim::Tick tick = tick_in(view, world);
    std::map<Body, sim::Tick> wrong_since;
    sim::Tick longest = 0;
    const auto note = [&](const Body& body, sim::Tick last_news) {
      const auto before = wrong_since_.find(body);
      const sim::Tick since =
          before == wrong_since_.end() ? tick : std::max(before->second, last_news);
      wrong_since[body] = since;
      longest = std::max(longest, tick - since);
    };
    for (const Body& body : missing_bodies(view, near)) note(body, 0);
    for (const protocol::AsteroidView& asteroid : view.asteroids) {
      const auto [slot, generation] = asteroid.id;
      const bool gone = !world.asteroids.is_live(slot) || world.asteroids.id(slot) != asteroid.id;
      const sim::Position shown = asteroid.position_at(tick);
      const sim::Position actual = world.asteroids.position[slot];
      if (gone ? near.contain(shown) : shown != actual && near.contain(actual)) {
        note({"asteroid", slot, generation}, asteroid.tick);
      }
    }
    // Ships and drones steer, and the view runs ahead, so they are never quite in place.
    const auto check_craft = [&](const Body& body, const sim::Bodies& pool, bool live,
                                 sim::Position shown) {
      const sim::Position actual = pool.position[body.slot];
      if (live ? near.contain(actual) && !world.space().within(shown, actual, kCraftToleranceM)
               : near.contain(shown)) {
        note(body, 0);
      }
    };
    for (const protocol::ShipView& ship : view.ships) {
      check_craft({"ship", ship.seat, 0}, world.ships, world.ships.is_flying(ship.seat),
                  ship.flight.position);
    }
    for (const protocol::DroneView& drone : view.drones) {
      const auto [slot, generation] = drone.id;
      check_craft({"drone", slot, generation}, world.drones, world.drones.id(slot) == drone.id,
                  drone.position);
    }
    for (const protocol::PickupView& pickup : view.pickups) {
      const auto [slot, generation] = pickup.id;
      check_craft({"pickup", slot, generation}, world.pickups, world.pickups.id(slot) == pickup.id,
                  pickup.position_at(tick));
    }
    for (const protocol::ActorView& actor : view.actors) {
      const auto [slot, generation] = actor.id;
      check_craft({"actor", slot, generation}, world.actors, world.actors.id(slot) == actor.id,
                  actor.position_at(tick));
    }
    wrong_since_ = std::move(wrong_since);

    budgets_.push_back(budget_of(client, match));
    const protocol::Time waited = protocol::duration_of_ticks(longest);
    worst.longest = std::max(worst.longest, waited);
    if (waited > kNearStalenessBound &&
        protocol::to_seconds(waited) > promised_wait_s(client, near, mean_budget(longest))) {
      worst.overdue = std::max(worst.overdue, waited);
    }
  }

 private:
  double mean_budget(sim::Tick ticks) const {
    const auto last = std::span(budgets_).last(std::min<std::size_t>(ticks, budgets_.size()));
    return std::reduce(last.begin(), last.end()) / static_cast<double>(last.size());
  }

  std::map<Body, sim::Tick> wrong_since_;
  std::vector<double> budgets_;  ///< At each look.
};

}  // namespace

std::string disagreement(const protocol::View& view, std::span<const sim::SeatId> seats,
                         const sim::World& world) {
  const sim::Asteroids& asteroids = world.asteroids;
  const sim::Tick tick = tick_in(view, world);
  for (const protocol::AsteroidView& asteroid : view.asteroids) {
    const sim::Slot slot = asteroid.id.slot;
    const auto fault = [&](const char* how) { return "asteroid " + std::to_string(slot) + how; };
    if (!asteroids.is_live(slot) || asteroids.id(slot) != asteroid.id) return fault(" is a ghost");
    if (asteroid.position_at(tick) != asteroids.position[slot]) return fault(" is out of place");
    if (asteroid.radius_m != asteroids.radius_m[slot]) return fault(" has the wrong size");
    if (std::abs(asteroid.heat_at(tick) - asteroids.heat[slot]) > 0.01F) {
      return fault(" has the wrong heat");
    }
  }
  if (has_ghost_craft(view, world)) return "a body other than an asteroid is a ghost";
  const std::vector<Body> missing =
      missing_bodies(view, {world, seats, view.tuning.world_view_range_m});
  if (missing.empty()) return "";
  return std::string(missing[0].kind) + " " + std::to_string(missing[0].slot) + " is missing";
}

std::string disagreement(const Client& client, const sim::World& world) {
  if (!client.playing()) return "not playing: " + client.session->explanation();
  const protocol::View& view = client.view();
  if (std::string fault = disagreement(view, client.replica().seats(), world); !fault.empty()) {
    return fault;
  }
  for (sim::Slot seat = 0; seat < sim::kMaxSeats; ++seat) {
    if (client.replica().roster()[seat] != protocol::player_at(world, seat)) {
      return "seat " + std::to_string(seat) + " of the roster is out of date";
    }
  }
  const protocol::MatchStatus status = protocol::match_status(world);
  if (view.match.done != status.done || view.match.goal != status.goal ||
      view.match.results != status.results) {
    return "the objective is out of date";
  }
  return view.match.phase == world.match.phase() ? "" : "the phase is out of date";
}

std::string await_agreement(Cluster& cluster, std::span<const Client* const> clients,
                            protocol::Time limit) {
  std::string fault;
  const auto agree = [&] {
    return std::ranges::all_of(clients, [&](const Client* client) {
      fault = disagreement(*client, cluster.world());
      return fault.empty();
    });
  };
  return cluster.run_until(agree, limit) ? "" : fault;
}

NearStaleness watch_near_staleness(Cluster& cluster, std::span<const Client* const> clients,
                                   protocol::Time duration) {
  std::vector<StalenessWatch> watches(clients.size());
  NearStaleness worst;
  for (const protocol::Time end = cluster.now() + duration; cluster.now() < end;) {
    cluster.run_for(protocol::duration_of_ticks(1));
    for (std::size_t i = 0; i < clients.size(); ++i)
      watches[i].look(*clients[i], cluster.match(), worst);
  }
  return worst;
}

}  // namespace kirkwood::tests
