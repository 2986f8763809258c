#pragma once

// The computer's player, used for the server's bots, the load-test bots and the title screen. It
// sees the same view as a person and returns the same kind of input, so it cannot cheat.

#include "protocol/autopilot/dodging.hpp"
#include "protocol/autopilot/skill.hpp"
#include "protocol/autopilot/targeting.hpp"
#include "protocol/view/view.hpp"

namespace kirkwood::autopilot {

/// Flies one ship from what a player sees: picks targets, leads its shots and dodges.
/// Deterministic for a given seed and series of views, and never allocates.
///
/// It plans a few times a second, which reads the whole view. Between plans it reads only its own
/// ship and its target.
class Autopilot {
 public:
  /// Pilots with different seeds have different habits.
  explicit Autopilot(std::uint64_t seed = 0, const Skill& skill = kAceSkill);

  /// The input for the tick after the view's. Hands off while the seat's ship is not flying.
  sim::Input fly(const protocol::View& view, sim::SeatId seat);

  /// All that it reads between plans: the craft within that range, and one asteroid or none.
  struct Focus {
    float range_m;
    sim::Slot asteroid;
  };
  /// None if it needs the whole view of `tick`. Whoever makes views on demand can omit the rest.
  std::optional<Focus> focus_at(sim::Tick tick) const;

  /// Calls `visit` with all that it has drawn or remembers, a few fields at a time, for saving and
  /// loading. Saved states depend on their order.
  void for_each_field(auto& visit) {
    Memory& m = memory_;
    visit(random_, range_share_, m.last_tick, m.plan_due, m.reach_m, m.safe.velocity, m.safe.urgent,
          m.choice.blocked, m.chosen_at, m.target_distance_m, m.rival_velocity,
          m.rival_acceleration, m.noticed_velocity, m.aim_error, m.next_aim_error,
          m.wander_direction, m.wander_due, m.missile_due);
    m.choice.target.for_each_field(visit);
    m.shots_under_way.for_each_field(visit);
    m.ignored.for_each_field(visit);
  }

 private:
  /// What is forgotten with each ship.
  struct Memory {
    sim::Tick last_tick = 0;
    sim::Tick plan_due = 0;
    float reach_m = 100;  ///< Of its `Surroundings`.
    SafeVelocity safe;
    Choice choice;
    sim::Tick chosen_at = 0;
    float target_distance_m = 0;
    std::optional<sim::Vec3> rival_velocity;  ///< At `last_tick`.
    sim::Vec3 rival_acceleration{};
    sim::Vec3 noticed_velocity{};  ///< The rival's, as far as a slow pilot has caught up.
    sim::Vec3 aim_error{};         ///< Added to its aim; it drifts towards `next_aim_error`.
    sim::Vec3 next_aim_error{};
    TargetNotes shots_under_way;
    TargetNotes ignored;
    sim::Vec3 wander_direction{};  ///< Where it roams, and the axis that it circles targets on.
    sim::Tick wander_due = 0;
    sim::Tick missile_due = 0;
  };

  void plan(const protocol::View& view, const protocol::ShipView& self);
  sim::Vec3 wanted_velocity(const protocol::View& view, const protocol::ShipView& self);
  void estimate_rival_motion(const protocol::View& view, Sighting& seen);
  void attack(const protocol::View& view, const protocol::ShipView& self, Sighting seen,
              sim::Input& input);

  Skill skill_;
  std::uint64_t random_;
  float range_share_;  ///< Its favourite range, as a share of a shot's reach.
  Memory memory_;
};

}  // namespace kirkwood::autopilot
