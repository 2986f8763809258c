#pragma once

// Which rooms exist. A room is made when someone first asks for its name, if the server has the
// time and memory for it, and is closed some time after the last player has gone.

#include <memory>
#include <string>
#include <vector>

#include "protocol/wire/report.hpp"
#include "server/host/admission.hpp"

namespace kirkwood::server {

/// The detail of a refusal during a drain.
constexpr const char* kDraining = "it takes nobody new while its last rounds end";

/// The rooms by name. It orders a room at its first join, hands it to the scheduler once another
/// thread has made it, closes it once it is empty, and has it destroyed on another thread again.
/// It belongs to the host's thread. If memory runs out in a call, nothing has changed.
class RoomManager {
 public:
  RoomManager(const ServerSettings& settings, const Facilities& facilities, AddressLimits& limits);

  /// Until `resume`, no room is opened: its name may be that of a match that is yet to be found.
  void await_saved_matches() { awaits_matches_ = true; }
  /// Opens their rooms. Any that cannot be opened is told so.
  /// With `renews`, those that the settings have outdated are set up anew at their next break.
  void resume(std::vector<std::shared_ptr<SavedMatch>> matches, bool renews) noexcept;

  /// Null if there is no such room, or it has closed.
  std::shared_ptr<RoomEntry> entry_named(const std::string& name) const;
  /// What a new client must leave free.
  std::uint64_t memory_left_by_client() const;
  /// Starts the room if it has been made by now.
  void follow(RoomEntry& entry, protocol::Time now) noexcept;

  /// Orders the rooms whose turn has come, closes those that are empty or all of them, and frees
  /// those that have stopped.
  void tidy(bool close_all, protocol::Time now) noexcept;

  // entering.cpp

  /// The room, ordered if there is none, and kept open until the matching `leave`. Null means
  /// "ask again later".
  sim::Result<std::shared_ptr<RoomEntry>, Rejection> enter(const protocol::JoinRequest& join,
                                                           AddressLimits::Usage& from,
                                                           protocol::Time now);
  /// `may_return` if the visitor's seats are held.
  static void leave(RoomEntry& entry, const AddressLimits::Usage& from, bool may_return,
                    protocol::Time now);

  // room_listing.cpp

  Status status() const;

  // renewal.cpp

  /// After the settings have changed. Returns the rooms that wait for a break to follow them.
  std::vector<std::string> follow_settings();
  /// From now on it opens no room, and closes each at its next break.
  void drain() { draining_ = true; }
  bool draining() const { return draining_; }
  /// That of the room, whether it is running, standing or `main`. None if there is no such room.
  std::optional<sim::Mode> mode_of(const std::string& name) const;
  /// Sets the room up anew. It keeps the levels until it has emptied, or the settings change.
  std::optional<sim::Error> change_levels(const std::string& name, std::vector<sim::Level> levels,
                                          protocol::Time now);
  /// False if it is not open.
  bool close_room(const std::string& name);

  const RoomTable& entries() const { return rooms_; }
  /// By its exact name. Null if there is no such room, or it is not running.
  Match* find(const std::string& name) const;
  /// What clients are told at a shutdown.
  protocol::Reason shutdown_reason() const {
    if (settings_.hosted_by_player) return protocol::Reason::HostLeft;
    return settings_.restarts ? protocol::Reason::Restarting : protocol::Reason::ShuttingDown;
  }
  /// Those being made or closed included, and one for a search for saved matches.
  std::size_t size() const { return rooms_.size() + closing_.size() + (awaits_matches_ ? 1 : 0); }

 private:
  RoomTable::iterator add(MatchPlan plan, std::shared_ptr<SavedMatch> match);
  bool keeps_place_for_main() const { return settings_.room_limit() > settings_.max_rooms; }
  std::uint64_t memory_kept_for_main() const;
  std::uint64_t memory_left_by_room(bool is_main) const;
  bool has_time_for(const Placement& placement, bool is_main) const;
  Rejection too_busy() const;
  bool is_turn_of(const RoomEntry& entry) const;
  void order(RoomEntry& entry) noexcept;
  void watch(RoomEntry& entry, protocol::Time now);
  void announce_replay(RoomEntry& entry) const noexcept;

  bool is_wanted(const RoomEntry& entry, protocol::Time now) const;
  void close(RoomTable::iterator place, protocol::Reason reason, const char* detail = "",
             std::optional<Cause> cause = {}) noexcept;
  bool destroy(RoomEntry& entry) const noexcept;

  std::size_t rooms_apart_from_standing() const;

  // entering.cpp
  sim::Result<std::shared_ptr<RoomEntry>, Rejection> open(const protocol::JoinRequest& join,
                                                          AddressLimits::Usage& from,
                                                          protocol::Time now);
  std::vector<RoomTable::iterator> rooms_for(const Shortage& shortage,
                                             const AddressLimits::Usage& from, protocol::Time now);
  void evict(RoomTable::iterator place) noexcept;
  void relieve(RoomEntry& entry, const AddressLimits::Usage& from, protocol::Time now);

  // renewal.cpp
  sim::Result<MatchPlan> plan_for(const std::string& name, const sim::MatchSpec& spec,
                                  replays::Privacy privacy,
                                  const std::optional<sim::TokenHash>& owner) const;
  sim::Result<MatchPlan> plan_again(const RoomEntry& entry) const;
  bool is_outdated(const RoomEntry& entry) const;
  void review(RoomEntry& entry) const;
  void review_resumed(RoomEntry& entry) const;
  RoomTable::iterator place_of(const RoomEntry& entry);
  /// Asked before a room is replaced, or it might be closed for one that cannot be made.
  bool has_memory_for(const MatchPlan& plan, const RoomEntry* replaced) const;
  RoomEntry& replace(RoomTable::iterator place, MatchPlan plan, protocol::Time now);
  // These say whether the room has left its place.
  bool remake_if_asked(RoomTable::iterator place, protocol::Time now) noexcept;
  bool use_break(RoomTable::iterator place, protocol::Time now) noexcept;

  struct ChosenLevels {
    sim::Mode mode;
    std::vector<sim::Level> levels;
  };

  const ServerSettings& settings_;
  const Facilities& facilities_;
  AddressLimits& limits_;
  RoomTable rooms_;
  RoomTable closing_;  ///< Of the same type, so that moving a room here allocates nothing.
  bool awaits_matches_ = false;
  bool draining_ = false;
  std::map<std::u32string, ChosenLevels> chosen_levels_;  ///< By the operator, by `name_key`.
  protocol::Builder builder_{1024};
};

}  // namespace kirkwood::server
