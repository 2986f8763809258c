#pragma once

// The stages of a step are free functions, and each takes a `Context` or just the world. What one
// stage leaves for a later one, such as hits and who dealt them, goes in the `StepBuffers`.

#include <algorithm>
#include <bitset>
#include <utility>
#include <vector>

#include "sim/events.hpp"
#include "sim/physics/physics.hpp"

namespace kirkwood::sim {

/// A shot, a bolt or a missile that reaches a target in this tick.
struct Hit {
  TargetKind kind = TargetKind::Asteroid;
  Slot target = kNoSlot;
  SeatId shooter = kNoSeat;
  Slot shot = kNoSlot;
  Position position{};
};

/// Who has hurt one ship or actor in this tick, and with what last. If the tick destroys it, each
/// of them gets the credit.
struct Blame {
  std::bitset<kMaxSeats> seats;
  Cause cause = Cause::Other;

  /// `seat` may be none.
  void add(SeatId seat, Cause with) {
    if (seat < kMaxSeats) seats.set(seat);
    cause = with;
  }
};

/// A step's output and working space, sized once for a world. It carries nothing between steps.
struct StepBuffers {
  explicit StepBuffers(const World& world)
      : events(3 * world.shots.capacity() + 16 * world.ships.capacity() + 1024),
        hits(world.shots.capacity()),
        ship_blame(world.ships.capacity()),
        actor_blame(world.actors.capacity()),
        overheated(world.missiles.capacity() > 0 ? world.asteroids.capacity() : 0) {}

  void clear() {
    events.clear();
    std::fill(ship_blame.begin(), ship_blame.end(), Blame{});
    std::fill(actor_blame.begin(), actor_blame.end(), Blame{});
    overheated.clear();
  }

  Events events;  ///< Of the last step. Any beyond its capacity are not reported.
  BoundedList<Hit> hits;
  std::vector<Blame> ship_blame;
  std::vector<Blame> actor_blame;
  /// Asteroids that a missile's blast has brought to full heat, and whose missile that was.
  BoundedList<std::pair<Slot, SeatId>> overheated;
};

/// What each part of a step works on.
struct Context {
  World& world;
  Physics& physics;
  StepBuffers& buffers;

  void report(const Event& event) const { buffers.events.push(event); }
};

}  // namespace kirkwood::sim
