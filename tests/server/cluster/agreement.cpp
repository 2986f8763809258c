#include "tests/server/cluster/agreement.hpp"

#include <algorithm>

#include "protocol/view/observe.hpp"

namespace kirkwood::tests {

namespace {

/// Ships, drones, pickups and confirmed shots come and go as asteroids do.
bool has_ghost_craft(const protocol::View& view, const sim::World& world) {
  const auto ghost_among = [](const auto& list, const sim::Pool& pool) {
    return std::ranges::any_of(list, [&](const auto& body) {
      const sim::Slot slot = body.id.slot;
      return slot != sim::kNoSlot && (!pool.is_live(slot) || pool.id(slot) != body.id);
    });
  };
  return ghost_among(view.shots, world.shots) || ghost_among(view.drones, world.drones) ||
         ghost_among(view.pickups, world.pickups) ||
         std::ranges::any_of(view.ships, [&](const protocol::ShipView& ship) {
           return !world.ships.is_flying(ship.seat);
         });
}

}  // namespace

std::string disagreement(const Client& client, const sim::World& world) {
  if (!client.playing()) return "not playing: " + client.session->explanation();
  const protocol::View& view = client.view();
  const sim::Asteroids& asteroids = world.asteroids;
  const sim::Tick tick = protocol::widen(static_cast<std::uint32_t>(world.tick()), view.tick);
  std::vector<bool> seen(asteroids.capacity());
  for (const protocol::AsteroidView& asteroid : view.asteroids) {
    const sim::Slot slot = asteroid.id.slot;
    const auto fault = [&](const char* how) { return "asteroid " + std::to_string(slot) + how; };
    if (!asteroids.is_live(slot) || asteroids.id(slot) != asteroid.id) return fault(" is a ghost");
    if (asteroid.position_at(tick) != asteroids.position[slot]) return fault(" is out of place");
    if (asteroid.radius_m != asteroids.radius_m[slot]) return fault(" has the wrong size");
    if (std::abs(asteroid.heat_at(tick) - asteroids.heat[slot]) > 0.01F) {
      return fault(" has the wrong heat");
    }
    seen[slot] = true;
  }
  for (const sim::Slot slot : asteroids.live()) {
    const bool in_sight = std::ranges::any_of(client.replica().seats(), [&](sim::SeatId seat) {
      return world.space().within(world.ships.position[seat], asteroids.position[slot],
                                  view.tuning.world_view_range_m);
    });
    if (in_sight && !seen[slot]) return "asteroid " + std::to_string(slot) + " is missing";
  }
  if (has_ghost_craft(view, world)) return "a ship, shot, drone or pickup is a ghost";
  for (sim::Slot seat = 0; seat < sim::kMaxSeats; ++seat) {
    if (client.replica().roster()[seat] != protocol::player_at(world, seat)) {
      return "seat " + std::to_string(seat) + " of the roster is out of date";
    }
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

}  // namespace kirkwood::tests
