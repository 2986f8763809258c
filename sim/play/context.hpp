#pragma once

#include "sim/events.hpp"
#include "sim/physics/physics.hpp"

namespace kirkwood::sim {

enum class TargetKind : std::uint8_t { Asteroid, Ship, Drone };

/// A shot that reaches a target in this tick.
struct Hit {
  TargetKind kind = TargetKind::Asteroid;
  Slot target = kNoSlot;
  SeatId shooter = kNoSeat;
  Slot shot = kNoSlot;
  Position position{};
};

/// A step's output and working space, sized once for a world. It carries nothing between steps.
struct StepBuffers {
  explicit StepBuffers(const World& world)
      : events(3 * world.shots.capacity() + 16 * kMaxSeats + 1024), hits(world.shots.capacity()) {}

  Events events;  ///< Of the last step. Any beyond its capacity are not reported.
  BoundedList<Hit> hits;
};

/// What each part of a step works on.
struct Context {
  World& world;
  Physics& physics;
  StepBuffers& buffers;

  void report(const Event& event) const { buffers.events.push(event); }
};

}  // namespace kirkwood::sim
