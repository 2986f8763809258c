#pragma once

#include <atomic>
#include <mutex>

#include "client/game/controls.hpp"
#include "client/game/game.hpp"
#include "client/updates/notices.hpp"

namespace kirkwood::client {

/// All that the main thread shares with the play that its driver polls.
struct SharedState {
  // From the main thread, which wakes the driver for a pause.
  std::array<SeatControls, protocol::kMaxSeatsPerClient> controls;
  std::atomic<bool> paused = false;
  std::mutex wishes_mutex;  ///< For the rest of this group.
  sim::SeatId watched = sim::kNoSeat;
  std::optional<sim::Position> eye;
  protocol::Choices choices;
  std::uint32_t choices_remakes = 0;
  sim::BoundedList<protocol::Request> requests{8};
  std::array<std::string, protocol::kMaxSeatsPerClient> new_names;  ///< Empty for no change.

  // From the updating thread.
  Feed feed;
  Notices notices;
  std::atomic<GameState> state = GameState::Connecting;
  protocol::Ending ending;  ///< Written once, before the state becomes Ended.
  std::mutex wait_reason_mutex;
  std::string wait_reason;  ///< See `Game::wait_reason`.
  std::atomic<bool> stopped = false;
  std::atomic<std::size_t> guests = 0;
  std::function<void()> on_change;

  template <class T>
  void announce(std::atomic<T>& status, T value) {
    if (status.exchange(value) != value && on_change) on_change();
  }
  void notify(std::string text) {
    if (notices.add(std::move(text)) && on_change) on_change();
  }
  void end(protocol::Ending why) {
    ending = std::move(why);
    announce(state, GameState::Ended);
  }
};

}  // namespace kirkwood::client
