#pragma once

#include <span>

#include "client/frame.hpp"
#include "client/scene/draw_list.hpp"
#include "sim/events.hpp"

namespace kirkwood::client {

/// Explosions, sparks and flashes. Each is a function of its event and its age, so nothing is
/// stepped, and every pane and frame rate shows the same. Only making it allocates.
class Effects {
 public:
  /// Beyond this many at once, the oldest ends early.
  static constexpr std::size_t kMost = 256;

  /// Ends those that are over or of another epoch, and starts those of `events`.
  void update(const Frame& frame, std::span<const sim::Event> events = {});
  void list(const Sight& sight, DrawList& list) const;

 private:
  struct Started {
    sim::Event event;
    sim::Tick tick = 0;
  };
  sim::BoundedList<Started> started_{kMost};
  std::uint32_t epoch_ = 0;
};

}  // namespace kirkwood::client
