#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "client/draw/canvas.hpp"
#include "client/frame.hpp"
#include "client/scene/pane.hpp"

namespace kirkwood::client {

struct HudOptions {
  /// The pane that three players leave over. It gets a map, the standings and the kill feed.
  std::optional<Rect> spare;
  bool scoreboard = false;   ///< Someone holds the scoreboard button.
  std::string_view news;     ///< A sentence for the results, such as that a record was beaten.
  float bottom_inset = 0;    ///< Pixels kept free at the window's bottom, as for a timeline.
  float buttons_height = 0;  ///< And at its top right.
};

/// All that is drawn over the scene during a match. Its animations follow the frame's tick, so they
/// stop with a pause. Main thread only; allocates only when it is made.
class Hud {
 public:
  Hud();
  ~Hud();

  /// Takes the events that have come since the last call, for hit marks, damage and the kill feed.
  void take(const Frame& frame, std::span<const sim::Event> events);

  /// Draws up to four panes, and what they share, between the canvas's `begin` and `end`.
  void draw(Canvas& canvas, Rect window, const Frame& frame, float fraction,
            std::span<const Pane> panes, const HudOptions& options = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kirkwood::client
