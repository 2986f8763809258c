#pragma once

namespace kirkwood::client {

/// In pixels, from the window's top left.
struct Rect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;
};

}  // namespace kirkwood::client
