#pragma once

// Shows a newcomer the controls of the device in their hands, each until they have used it. Level 1
// teaches them one at a time, and every other match lists those that are left.

#include "client/frame.hpp"
#include "client/hud/words.hpp"
#include "client/input/steering.hpp"
#include "client/settings/settings.hpp"

namespace kirkwood::client {

/// For one seat. It draws nothing, and never allocates.
class Coach {
 public:
  static bool teaches_in_turn(const Frame& frame);

  /// Takes what the player does with their ship, and notes in `own` what they have now learned.
  /// `steering` is theirs alone, without any assist.
  void watch(const Frame& frame, const protocol::ShipView& ship, const Steering& steering,
             DeviceKind device, DeviceSettings& own);

  /// Those that are not learned, and would work for the ship just now.
  Lessons open() const { return open_; }
  /// Where they are taught in turn: the first of those, after a short pause for the one before.
  std::optional<Lesson> current() const;

 private:
  std::array<float, kLessonKeys.size()> progress_{};  ///< Each is learned at 1.
  Lessons open_;
  sim::Tick tick_ = 0;
  float pause_s_ = 0;
};

std::string_view name_of(Lesson lesson);
/// As they are bound: "W, S", "Left Stick" or "Mouse". Empty if they are not, and for fingers.
Words keys_for(Lesson lesson, DeviceKind device, const Bindings& bindings);
/// A sentence that asks for it.
Words instruction_for(Lesson lesson, DeviceKind device, const Bindings& bindings);

}  // namespace kirkwood::client
