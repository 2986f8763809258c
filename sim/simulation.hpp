#pragma once

// The way in to sim/ for most callers: make a `Simulation` from rules, start it, then step it once
// per tick and read its world and events.

#include <utility>

#include "sim/physics/options.hpp"
#include "sim/step.hpp"

namespace kirkwood::sim {

/// A world with all that it takes to step it. Only making it allocates.
/// Call `start`, or `load_state` on its world, before the first step.
class Simulation {
 public:
  /// `rules` must have passed `validate`.
  explicit Simulation(Rules rules, const PhysicsOptions& options = {})
      : world_(std::move(rules)), physics_(make_fast_physics(world_, options)), buffers_(world_) {}

  void start() { start_match({world_, *physics_, buffers_}); }
  void step(const TickInput& input = {}) { sim::step({world_, *physics_, buffers_}, input); }

  World& world() { return world_; }
  const World& world() const { return world_; }
  std::span<const Event> events() const { return buffers_.events.span(); }

  /// For `for_each_near` between steps; valid until the world changes. It does work that the next
  /// step would, so it costs nothing extra.
  const Physics& refreshed_physics() {
    physics_->refresh(world_);
    return *physics_;
  }

 private:
  World world_;
  std::unique_ptr<Physics> physics_;
  StepBuffers buffers_;
};

}  // namespace kirkwood::sim
