#include "protocol/view/view.hpp"

#include <cmath>

#include "sim/play/aiming.hpp"

namespace kirkwood::protocol {
namespace {

double ticks_between(sim::Tick from, sim::Tick to) {
  return static_cast<double>(static_cast<std::int64_t>(to - from));
}

sim::Quat spun(sim::Quat orientation, sim::Vec3 spin, double ticks) {
  // The normalised step q += ½·dt·ω·q turns by exactly 2·atan(½·dt·|ω|).
  const double half_angle = std::atan(0.5 * sim::kTickSeconds * sim::length(spin)) * ticks;
  const sim::Vec3 axis = sim::direction(spin) * static_cast<float>(std::sin(half_angle));
  return sim::Quat(static_cast<float>(std::cos(half_angle)), axis.x, axis.y, axis.z) * orientation;
}

}  // namespace

float AsteroidView::heat_at(sim::Tick when) const {
  const auto cooled = static_cast<float>(heat_rate * sim::kTickSeconds * ticks_between(tick, when));
  return std::clamp(heat - cooled, 0.0F, 1.0F);
}

sim::Quat AsteroidView::orientation_at(sim::Tick when) const {
  return spun(orientation, spin, ticks_between(orientation_tick, when));
}

sim::Quat ActorView::orientation_at(sim::Tick when) const {
  return spun(orientation, spin, ticks_between(tick, when));
}

View::View(const sim::Capacities& most) {
  const auto make = []<class List>(sim::PoolId, List& list, sim::Count slots) {
    list = List(slots);
  };
  sim::for_each_pool(make, *this, most);
}

void View::copy_from(const View& other) {
  tick = other.tick;
  mode = other.mode;
  tuning = other.tuning;
  space = other.space;
  match = other.match;
  setup = other.setup;
  teams = other.teams;
  const auto copy = []<class List>(sim::PoolId, List& to, const List& from) {
    if (to.capacity() < from.capacity()) to = List(from.capacity());
    to.clear();
    for (const auto& item : from) to.push(item);
  };
  sim::for_each_pool(copy, *this, other);
}

const ShipView* View::ship(sim::SeatId seat) const {
  for (const ShipView& each : ships) {
    if (each.seat == seat) return &each;
  }
  return nullptr;
}

const ActorView* View::actor(sim::ActorKind kind) const {
  for (const ActorView& each : actors) {
    if (each.kind == kind) return &each;
  }
  return nullptr;
}

std::optional<float> View::seconds_to_impact(const AsteroidView& asteroid,
                                             const ActorView* station) const {
  if (station == nullptr) return std::nullopt;
  return sim::seconds_to_impact(space.offset(asteroid.position_at(tick), station->position),
                                asteroid.velocity, station->radius_m + asteroid.radius_m);
}

}  // namespace kirkwood::protocol
