#pragma once

// How the touch controls look, and where they go. Nothing here allocates.

#include "client/draw/canvas.hpp"
#include "client/input/touch_controls.hpp"

namespace kirkwood::client {

/// The buttons go above the radar of a pane that shows `area`.
TouchControls::Places touch_places(Rect area, bool boost, bool missile);

/// With a word on the stick and on aiming, if those are among the `hints`.
void draw_touch_controls(Canvas& canvas, const TouchControls& controls, Lessons hints = {});

}  // namespace kirkwood::client
