#pragma once

#include <future>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "server/host/address_limits.hpp"
#include "server/host/settings.hpp"
#include "server/room/archive.hpp"
#include "server/room/room.hpp"
#include "server/room/worker.hpp"

namespace kirkwood::server {

/// What a host works with. All of it must outlive the host.
struct Facilities {
  protocol::Transport& transport;
  std::vector<Worker*> workers;
  Archive& archive;
  Counters& counters;
  /// `async` makes each room on a thread of its own; `deferred` makes it within the join.
  std::launch room_making = std::launch::async;
};

struct Rejection {
  protocol::Reason reason = protocol::Reason::Other;
  std::string detail;
};

/// The rooms by name: makes one at its first join, gives it to the least busy worker, and closes
/// it once it is empty. It belongs to the host's thread.
class Lobby {
 public:
  Lobby(const HostSettings& settings, const Facilities& facilities, AddressLimits& limits);

  /// Starts making the room if there is none, and keeps it open until the matching `leave`.
  std::optional<Rejection> enter(const protocol::JoinRequest& join, AddressLimits::Usage& from,
                                 protocol::Time now);
  void leave(const std::string& name);

  /// Null if there is no such room, or it is still being made.
  Room* find(const std::string& name);

  /// Closes the rooms that are empty, or all of them, and frees those that have finished.
  void tidy(bool close_all, protocol::Time now);
  /// What clients are told at a shutdown.
  protocol::Reason shutdown_reason() const {
    return settings_.restarts ? protocol::Reason::Restarting : protocol::Reason::ShuttingDown;
  }
  std::vector<RoomStatus> statuses() const;
  /// Those being made or closed included.
  std::size_t size() const { return rooms_.size() + closing_.size(); }

 private:
  struct Entry {
    std::future<std::shared_ptr<Room>> making;
    std::shared_ptr<Room> room;
    std::size_t worker = 0;
    std::size_t visitors = 0;
    AddressLimits::Usage* maker = nullptr;  ///< Null for a resumed match.
    std::optional<protocol::Time> running_since;
  };

  sim::Result<RoomPlan> plan_for(const protocol::JoinRequest& join) const;
  replays::RecordingOptions recording_for(const std::string& name,
                                          const std::filesystem::path& folder) const;
  std::size_t least_busy_worker() const;
  void open(RoomPlan plan, AddressLimits::Usage* maker);

  const HostSettings& settings_;
  const Facilities& facilities_;
  AddressLimits& limits_;
  std::map<std::string, Entry> rooms_;
  std::vector<std::shared_ptr<Room>> closing_;
};

}  // namespace kirkwood::server
