#pragma once

#include "client/draw/atlas.hpp"
#include "client/draw/shaper.hpp"

namespace kirkwood::client {

/// Shared by the canvas's shapes and its text.
struct Canvas::State {
  Batch batch;
  Atlas atlas;
  Shaper shaper{atlas.fonts()};
};

}  // namespace kirkwood::client
