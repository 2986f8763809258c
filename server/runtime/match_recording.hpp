#pragma once

// Where a match records, and what the main thread hears back. The recording thread reports each
// file that it starts, finishes or fails to write; that is logged, and the newest file's name is
// kept for the link that the room's clients are sent.

#include <memory>
#include <mutex>
#include <utility>

#include "server/match/saved_match.hpp"
#include "server/room/settings.hpp"
#include "server/runtime/facilities.hpp"

namespace kirkwood::server {

/// Passes the name of a room's replay file from the recording thread to the main one.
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

/// None if the server records nothing. `match` is null for a new match.
std::optional<replays::RecordingOptions> recording_for(const ServerSettings& settings,
                                                       const MatchPlan& plan,
                                                       const std::shared_ptr<SavedMatch>& match,
                                                       const std::shared_ptr<NewestReplay>& newest,
                                                       const Facilities& facilities);

}  // namespace kirkwood::server
