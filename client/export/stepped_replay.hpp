#pragma once

#include "client/viewer/replay_viewer.hpp"

namespace kirkwood::client {

/// The viewer without a clock: it shows a replay tick by tick, as fast as it is asked to.
class SteppedReplay {
 public:
  /// `follow` is a seat's number or a player's name. If it is empty, the file's own choice counts.
  /// While that seat is empty, another ship is followed.
  static sim::Result<std::unique_ptr<SteppedReplay>> open(const std::filesystem::path& path,
                                                          std::string follow);

  sim::Tick first_tick() const { return viewer_->first_tick(); }
  sim::Tick last_tick() const { return viewer_->last_tick(); }

  // Each fails at damage. All that is below them needs a `jump_to` first.
  [[nodiscard]] std::optional<sim::Error> jump_to(sim::Tick tick);
  [[nodiscard]] std::optional<sim::Error> step() { return go_to(tick() + 1); }

  const Frame& frame() const { return *viewer_->feed().frame(); }
  sim::Tick tick() const { return frame().view.tick; }
  /// Of the last `step`.
  std::span<const sim::Event> events() const { return viewer_->feed().events(); }
  /// None while there is no ship.
  sim::SeatId followed() const { return followed_; }
  /// Whether it follows the ship that was asked for, if any was.
  bool follows_as_asked() const { return asked_.empty() || followed_ == seat_asked_for(); }

 private:
  class CalledDriver;

  SteppedReplay() = default;
  std::optional<sim::Error> go_to(sim::Tick tick);
  std::optional<sim::SeatId> seat_asked_for() const;

  std::unique_ptr<ReplayViewer> viewer_;
  CalledDriver* driver_ = nullptr;  ///< The viewer owns it.
  std::string asked_;
  sim::SeatId followed_ = sim::kNoSeat;
};

}  // namespace kirkwood::client
