#pragma once

#include <optional>
#include <string_view>

#include "client/draw/canvas.hpp"
#include "client/input/action.hpp"
#include "sim/base/bounded_list.hpp"

namespace kirkwood::client {

/// What can be pressed on a match or a replay. Each frame lists them anew as it draws them, so a
/// button works exactly while it is seen. It never allocates.
class ScreenButtons {
 public:
  struct Button {
    Rect area;
    Action action;
  };

  void clear() { buttons_.clear(); }
  /// For one that its caller draws.
  void add(Rect area, const Action& action) { buttons_.push({area, action}); }
  void draw(Canvas& canvas, Rect area, std::string_view label, const Action& action,
            bool lit = false);

  std::optional<Action> at(Point point) const;
  std::span<const Button> all() const { return buttons_.span(); }

 private:
  sim::BoundedList<Button> buttons_{32};
};

}  // namespace kirkwood::client
