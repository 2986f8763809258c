#pragma once

#include <optional>
#include <span>

#include "client/frame.hpp"
#include "client/sound/mixer.hpp"

namespace kirkwood::client {

/// Decides what a match sounds like from the listeners' ships. Does not allocate.
class MatchSounds {
 public:
  /// Nothing farther from every listener is heard.
  static constexpr float kRangeM = 220;
  static constexpr float kDroneWarningM = 60;

  /// As `Sound::hear`.
  void hear(const Frame& frame, std::span<const sim::Event> events,
            std::span<const sim::SeatId> listeners, Mixer& mixer);
  /// The next frame has nothing to do with the last.
  void reset() { *this = {}; }

 private:
  /// Where a listener's ship is, or last was: its own explosion is heard after it has gone.
  struct Ear {
    sim::SeatId seat = sim::kNoSeat;
    sim::Position position{};
    sim::Quat orientation = sim::kUnrotated;
  };

  void place_ears(const protocol::View& view, std::span<const sim::SeatId> listeners);
  void play_at(sim::Position position, Cue cue, const sim::Space& space, Mixer& mixer) const;
  void hear_events(const sim::Space& space, std::span<const sim::Event> events, Mixer& mixer) const;
  void hear_shots(const protocol::View& view, bool silently, Mixer& mixer);
  void warn_of_what_homes(const protocol::View& view, Mixer& mixer);
  void count_down(const protocol::View& view, Mixer& mixer);

  std::array<Ear, protocol::kMaxSeatsPerClient> ears_;
  std::optional<std::uint32_t> epoch_;
  sim::Tick next_warning_ = 0;
  sim::Tick seconds_left_ = 0;
  /// By seat: when the newest shot that was heard expires.
  std::array<sim::Tick, sim::kMaxSeats> newest_shot_{};
};

}  // namespace kirkwood::client
