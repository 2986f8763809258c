#pragma once

#include "client/draw/atlas.hpp"

namespace kirkwood::client {

/// Shared by the canvas's shapes and its text.
struct Canvas::State {
  Batch batch;
  Atlas atlas;
};

}  // namespace kirkwood::client
