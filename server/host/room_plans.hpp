#pragma once

// What a new or resumed room is to be, by the operator's settings and its maker's wishes.

#include <mutex>
#include <utility>

#include "protocol/wire/report.hpp"
#include "server/counters.hpp"
#include "server/host/saved_match.hpp"

namespace kirkwood::server {

/// Passes the name of a room's replay file from the recording thread to the host's.
class NewestReplay {
 public:
  void set(std::string name) {
    const std::lock_guard lock(mutex_);
    name_ = std::move(name);
  }
  /// Empty unless a file has been started since the last call.
  std::string take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(name_, {});
  }

 private:
  std::mutex mutex_;
  std::string name_;
};

/// An error if the wish cannot be granted. `owner` is the first token of whoever asks, if a player.
sim::Result<RoomPlan> plan_new_room(const HostSettings& settings, std::string_view name,
                                    const protocol::RoomWish& asked, replays::Privacy privacy,
                                    const std::optional<sim::TokenHash>& owner);

RoomPlan plan_standing_room(const HostSettings& settings, const StandingRoom& room);

/// Without the match's state and its link to the part before, which only loading it gives.
RoomPlan plan_resumed_room(const HostSettings& settings, const SavedMatch& match);

/// None if the server records nothing. `match` is null for a new room.
std::optional<replays::RecordingOptions> recording_for(const HostSettings& settings,
                                                       const RoomPlan& plan,
                                                       const std::shared_ptr<SavedMatch>& match,
                                                       const std::shared_ptr<NewestReplay>& newest,
                                                       Counters& counters);

}  // namespace kirkwood::server
