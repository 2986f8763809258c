#pragma once

// Choosing what to shoot. Nothing here allocates.

#include <array>
#include <optional>

#include "protocol/autopilot/lead.hpp"
#include "protocol/autopilot/surroundings.hpp"

namespace kirkwood::autopilot {

/// Names a body across views. A rival's slot is its seat.
struct Target {
  enum class Kind : std::uint8_t { None, Asteroid, Drone, Rival, Actor };
  Kind kind = Kind::None;
  sim::Id id;
  bool operator==(const Target&) const = default;

  /// As `Autopilot::for_each_field`.
  void for_each_field(auto& visit) { visit(kind, id.slot, id.generation); }
};

/// The last few targets that were noted, each until some tick.
class TargetNotes {
 public:
  void add(Target target, sim::Tick until) { notes_[next_++ % notes_.size()] = {target, until}; }
  /// How many notes on `target` still hold.
  int count(Target target, sim::Tick now) const;

  void for_each_field(auto& visit) {
    for (Note& note : notes_) {
      note.target.for_each_field(visit);
      visit(note.until);
    }
    visit(next_);
  }

 private:
  struct Note {
    Target target;
    sim::Tick until = 0;
  };
  std::array<Note, 16> notes_{};
  std::uint32_t next_ = 0;
};

/// A target as one view shows it.
struct Sighting {
  Motion motion;
  sim::Vec3 velocity{};  ///< Its own, not relative.
  float radius_m = 0;
  int hits_needed = 0;  ///< Of sustained fire.
  bool steers = false;  ///< So a long shot at it is wasted.
  /// How many seconds sooner it should be dealt with than a plain asteroid would.
  float urgency_s = 0;
  /// The side to attack it from, if that matters: a unit vector, or zero.
  sim::Vec3 flank{};
};

struct Choice {
  Target target;
  std::size_t index = 0;  ///< In the view's list, which the next view may order differently.
  bool blocked = false;   ///< An asteroid or a hull is in the line of fire.
};

/// The target that is quickest to destroy, favouring threats, the objective and the `current` one.
/// Its kind is None if the view holds nothing that this ship can destroy. Rivals count only
/// for a pilot that `fights`.
Choice choose_target(const protocol::View& view, const protocol::ShipView& self,
                     const Surroundings& around, Target current, const TargetNotes& ignored,
                     bool fights);

/// Whether a missile that is launched now would lock on the target and be well spent.
bool deserves_missile(const protocol::View& view, const protocol::ShipView& self, Target target,
                      const Sighting& seen);

/// Finds the chosen target again and updates its index; none if it is gone or can't be hurt.
std::optional<Sighting> sight(const protocol::View& view, const protocol::ShipView& self,
                              Choice& choice);

}  // namespace kirkwood::autopilot
