#pragma once

// A world and a client's view, behind one face, for observation.cpp. Each has its bodies by pool
// and index, as the structs of protocol/view/view.hpp.

#include "protocol/view/bodies.hpp"
#include "protocol/view/observe.hpp"

namespace kirkwood::env {

/// The member of a world or a view that holds that pool.
template <sim::PoolId kId, class Holder>
const auto& pool_in(const Holder& holder) {
#define KIRKWOOD_IF_POOL(Type, name, ...) \
  if constexpr (kId == sim::PoolId::Type) return holder.name;
  KIRKWOOD_BODY_POOLS(KIRKWOOD_IF_POOL)
#undef KIRKWOOD_IF_POOL
}

template <class Body>
sim::Vec3 velocity_of(const Body& body) {
  if constexpr (std::is_same_v<Body, protocol::ShipView>) {
    return body.flight.velocity;
  } else {
    return body.velocity;
  }
}

class WorldScene {
 public:
  WorldScene(sim::Simulation& simulation, float sight_range_m)
      : tick(simulation.world().tick()),
        mode(simulation.world().mode()),
        tuning(simulation.world().tuning()),
        space(simulation.world().space()),
        match(protocol::match_status(simulation.world())),
        sight_m(sight_range_m),
        simulation_(simulation),
        world_(simulation.world()) {}

  /// Calls `visit` with each body's index.
  template <sim::PoolId kId>
  void for_each(auto visit) const {
    const auto& pool = pool_in<kId>(world_);
    for (const sim::Slot slot : pool.live()) {
      if (kId != sim::PoolId::Ships || world_.ships.is_flying(slot)) visit(slot);
    }
  }
  /// The same, but it may leave out those outside `area`.
  void for_each_asteroid_near(const sim::Sphere& area, auto visit) const {
    simulation_.refreshed_physics().for_each_near(world_, area, visit);
  }
  template <sim::PoolId kId>
  bool is_empty() const {
    return pool_in<kId>(world_).count() == 0;
  }
  template <sim::PoolId kId>
  auto body(std::uint32_t index) const {
    return protocol::view_of(world_, pool_in<kId>(world_), index);
  }

  template <sim::PoolId kId>
  sim::Position position(std::uint32_t index) const {
    return pool_in<kId>(world_).position[index];
  }

  /// Whether it pays to look for asteroids nearby first.
  bool is_large() const { return world_.asteroids.extent() > 48; }
  std::optional<protocol::ShipView> ship(sim::SeatId seat) const {
    if (!world_.ships.is_flying(seat)) return std::nullopt;
    return body<sim::PoolId::Ships>(seat);
  }
  bool are_rivals(sim::SeatId a, sim::SeatId b) const { return world_.are_rivals(a, b); }
  sim::Team team_of(sim::SeatId seat) const { return world_.ships.team[seat]; }
  sim::Count seats() const { return world_.ships.capacity(); }
  std::uint32_t score_of(sim::SeatId seat) const { return world_.ships.score[seat]; }
  std::uint8_t lives_of(sim::SeatId seat) const { return world_.ships.lives[seat]; }

  const sim::Tick tick;
  const sim::ModeRules& mode;
  const sim::Tuning& tuning;
  const sim::Space& space;
  const protocol::MatchStatus match;
  const float sight_m;

 private:
  sim::Simulation& simulation_;
  const sim::World& world_;
};

class ViewScene {
 public:
  ViewScene(const protocol::View& view, const protocol::Roster& roster)
      : tick(view.tick),
        mode(rules_of(view.mode)),
        tuning(view.tuning),
        space(view.space),
        match(view.match),
        sight_m(view.tuning.world_view_range_m),
        view_(view),
        roster_(roster) {}

  template <sim::PoolId kId>
  void for_each(auto visit) const {
    for (std::uint32_t index = 0; index < pool_in<kId>(view_).size(); ++index) {
      if constexpr (requires { body<kId>(index).expires; }) {
        if (body<kId>(index).expires <= tick) continue;
      }
      visit(index);
    }
  }
  template <sim::PoolId kId>
  bool is_empty() const {
    return pool_in<kId>(view_).empty();
  }
  template <sim::PoolId kId>
  const auto& body(std::uint32_t index) const {
    return pool_in<kId>(view_)[index];
  }
  template <sim::PoolId kId>
  sim::Position position(std::uint32_t index) const {
    if constexpr (kId == sim::PoolId::Ships) {
      return body<kId>(index).flight.position;
    } else if constexpr (requires { body<kId>(index).position_at(tick); }) {
      return body<kId>(index).position_at(tick);
    } else {
      return body<kId>(index).position;
    }
  }

  std::optional<protocol::ShipView> ship(sim::SeatId seat) const {
    const protocol::ShipView* found = view_.ship(seat);
    return found != nullptr ? std::optional(*found) : std::nullopt;
  }
  bool are_rivals(sim::SeatId a, sim::SeatId b) const { return view_.are_rivals(a, b); }
  sim::Team team_of(sim::SeatId seat) const { return view_.team_of(seat); }
  sim::Count seats() const { return roster_.size(); }
  std::uint32_t score_of(sim::SeatId seat) const {
    return roster_[seat].present ? roster_[seat].score.points : 0;
  }
  std::uint8_t lives_of(sim::SeatId seat) const { return roster_[seat].score.lives; }

  const sim::Tick tick;
  const sim::ModeRules& mode;
  const sim::Tuning& tuning;
  const sim::Space& space;
  const protocol::MatchStatus& match;
  const float sight_m;

 private:
  const protocol::View& view_;
  const protocol::Roster& roster_;
};

}  // namespace kirkwood::env
