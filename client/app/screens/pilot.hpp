#pragma once

#include "client/app/app.hpp"
#include "client/app/screens/aim_assist.hpp"
#include "client/app/screens/coach.hpp"

namespace kirkwood::client {

/// One player at this screen: their device's steering with any assist, and the controls and hints
/// that are drawn for them.
class Pilot {
 public:
  /// On every turn of the loop. `index` is among the seats at this screen.
  Steering take_steering(App& app, const Frame& frame, std::size_t index);
  /// Over the HUD, in the part of their pane that it uses.
  void draw(App& app, const Frame& frame, std::size_t index, Rect area) const;

 private:
  Words caption(App& app, const Frame& frame, std::size_t index) const;

  Coach coach_;
  AimAssist assist_;
  Clock::time_point touched_at_;
};

}  // namespace kirkwood::client
