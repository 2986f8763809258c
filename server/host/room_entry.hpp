#pragma once

// A row of the `RoomManager`'s table. It exists before its `Room` does: the entry is queued,
// another thread makes the room, and the entry then follows it through its gauges until it closes.
// A `Peer` keeps its entry alive after that, to learn why it closed.

#include <map>
#include <vector>

#include "server/gateway/address_limits.hpp"
#include "server/host/rejection.hpp"
#include "server/host/room_access.hpp"
#include "server/host/room_order.hpp"
#include "server/host/room_recording.hpp"

namespace kirkwood::server {

/// How often a client that must wait is told so.
constexpr protocol::Time kWaitNoticeInterval = std::chrono::milliseconds(250);

/// What a room was made with that the operator's settings have a say in.
struct RoomTerms {
  static RoomTerms of(const MatchPlan& plan) {
    return {plan.rules, plan.bots, plan.snapshot_rate_hz, plan.privacy};
  }
  bool operator==(const RoomTerms&) const = default;

  sim::Rules rules;
  sim::Count bots = 0;
  std::uint32_t snapshot_rate_hz = 0;
  replays::Privacy privacy;
};

/// What the host's thread knows of one room, from its first join until its last visitor has gone.
struct RoomEntry {
  enum class State : std::uint8_t {
    Queued,  ///< It waits for its turn to be made.
    Making,
    Running,
    Closed,  ///< Or it could not be made. `farewell` says which.
  };

  /// What becomes of it at its next break: its warm-up, or the moment between two rounds.
  enum class Fate : std::uint8_t { Stays, IsRenewed, Closes };

  /// Measured, or until then estimated.
  float load() const { return is_measured() ? room->gauges().load.load() : estimated_load; }
  bool is_measured() const { return state == State::Running && room->gauges().load > 0; }

  /// A large room's first ticks may take seconds, in which it could not answer a client.
  bool is_ready() const {
    return state == State::Running && (!is_large(capacities) || looks_with_ticks >= 3);
  }

  /// A recording becomes more private at once, and less so only with the next match.
  void record_privately(replays::Privacy privacy) {
    recorded_as = recorded_as.with(privacy);
    if (room != nullptr && room->recorder()) room->recorder()->set_privacy(recorded_as);
  }

  /// It was closed before its match ever ran here.
  bool failed_to_resume() const { return state == State::Closed && match && order; }

  std::string name;
  bool is_main = false;
  bool is_standing = false;
  RoomTerms terms;
  /// What its maker or owner asked for. None if it was resumed with settings of its own.
  std::optional<sim::MatchSpec> spec;
  std::optional<sim::TokenHash> maker;  ///< Its plan's owner, who also owns it once it is renewed.
  Fate fate = Fate::Stays;
  sim::Capacities capacities;
  State state = State::Queued;
  std::shared_ptr<RoomOrder> order;  ///< Until it runs.
  std::unique_ptr<Match> room;       ///< From then until it is handed over to be destroyed.
  std::shared_ptr<SavedMatch> match;
  Rejection farewell;
  RoomAccess access;
  replays::Privacy recorded_as;  ///< The most private that its match has been.
  std::shared_ptr<NewestReplay> newest_replay;
  protocol::TokenBucket remakes{5, 0.1};
  protocol::Time kept_until{};  ///< One that was set up anew waits until then for its visitors.
  /// Rooms that gave way to it. It is made once they are gone.
  std::vector<std::shared_ptr<const RoomEntry>> evicted;

  std::size_t home = 0;  ///< Its tick thread.
  float estimated_load = 0;
  /// Rooms have given way to its newcomers, so until then its thread only seems to be too busy.
  protocol::Time relieved_until{};

  std::size_t visitors = 0;  ///< Connections that are in it or waiting for it.
  /// The address that it counts against: its maker's, or in a resumed match its first visitor's.
  /// Null for `main` and standing rooms.
  AddressLimits::Usage* charged_to = nullptr;
  std::size_t guests = 0;                 ///< Visitors from other addresses than that.
  protocol::Time guest_expected_until{};  ///< One who left may have a seat on hold until then.

  protocol::Time running_since{};
  sim::Tick last_tick = 0;
  protocol::Time last_tick_seen{};
  std::uint64_t looks_with_ticks = 0;  ///< How often the host has found that it had ticked.
  /// It is laying out a level, and has not ticked since the last look.
  bool held_by_layout = false;
};

/// By `name_key`. Only resumed matches, which release 1 may have named alike, share one.
using RoomTable = std::multimap<std::u32string, std::shared_ptr<RoomEntry>, std::less<>>;

}  // namespace kirkwood::server
