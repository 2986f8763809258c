#pragma once

#include <vector>

#include "client/app/pacing.hpp"
#include "client/draw/canvas.hpp"
#include "client/frame.hpp"
#include "client/hud/wording.hpp"

namespace kirkwood::client {

/// The room's chat as this screen shows it: the newest lines, less those of whoever is muted.
class ChatView {
 public:
  /// Notes when each new line came. Returns whether one did that is to be shown.
  bool take(const Frame& frame, bool shows_players);

  /// What the server has said of one's rating or place, while that round's results are on show.
  std::string_view result() const { return result_; }

  /// An empty name stands for all spectators.
  bool is_muted(const sim::Name& name) const;
  void toggle_mute(const sim::Name& name);
  bool shows(const protocol::ChatLine& line) const;

  /// From the foot of `area` upwards. Lines fade after some seconds, unless they are to `stay`.
  /// Does not allocate.
  void draw(Canvas& canvas, Rect area, float size, const Frame& frame, bool stay) const;

 private:
  void follow_new_names(const protocol::Roster& roster);

  std::array<sim::Name, sim::kMaxSeats> names_{};  ///< By seat; empty for one that is free.
  std::vector<sim::Name> muted_;
  bool shows_players_ = true;
  std::array<Clock::time_point, protocol::ChatLog::kKept> came_at_{};
  Words result_;
  std::uint64_t seen_ = 0;
};

}  // namespace kirkwood::client
