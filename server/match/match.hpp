#pragma once

// A room runs one match. Sixty times a second it reads its clients' inputs, lets its bots choose
// theirs, steps the world, records the tick and sends snapshots. It talks to the host's thread only
// through lock-free queues and atomics.

#include <atomic>
#include <memory>
#include <mutex>
#include <string>

#include "protocol/autopilot/bot_controllers.hpp"
#include "server/match/gauges.hpp"
#include "server/match/plan.hpp"
#include "server/match/room_message_sender.hpp"
#include "server/match/seating.hpp"
#include "server/match/snapshot_sender.hpp"
#include "server/status.hpp"

namespace kirkwood::server {

/// Whether laying out such a world, or ticking it, may take long enough to hold up other rooms.
inline bool is_large(const sim::Capacities& capacities) {
  return capacities.asteroids > 25'000;
}

/// How long a room waits for the owner that its plan names, before the first player owns it.
constexpr protocol::Time kOwnerWait = std::chrono::seconds(5);

/// The reason in the wait notices of a room that is laying out a level.
constexpr const char* kLayingOut = "the next level is being laid out";

/// An owner's request to set a room up anew. Rules never change within a match, so that takes
/// another room.
struct Remake {
  sim::MatchSpec spec;
  sim::TokenHash owner;
};

/// One match and its clients. Making and destroying it take long, and may be done on any thread.
/// In between, one thread at a time ticks it, which never allocates or logs, and the host's thread
/// uses the methods marked for it.
class Match {
 public:
  Match(MatchPlan plan, protocol::Transport& transport);

  /// Takes in clients and their inputs, steps the world, records it and sends snapshots.
  void tick();
  /// The part of a tick that seats or refuses newcomers. It leaves the world as it is.
  void take_arrivals();
  /// Whether the next tick may lay out a level. If so, `send_wait_notices` works until it has.
  bool announce_layout();
  /// For its gauges: its smoothed load, how many ticks were skipped before the last, and whether
  /// its thread has time for another client.
  void note_timing(float load, std::uint64_t skipped_ticks, bool crowded);
  /// Whether it has carried out `close`. Its thread then calls `release`, and touches it no more.
  bool closed() const { return closed_; }
  void release() { released_ = true; }
  /// The room that the calling thread is ticking, or null. Safe in a signal handler.
  static const Match* ticking_here();
  const sim::Simulation& simulation() const { return simulation_; }
  const sim::World& world() const { return simulation_.world(); }

  // For the host's thread.

  const std::string& name() const { return name_; }
  const sim::Capacities& capacities() const { return capacities_; }
  const std::shared_ptr<replays::Recorder>& recorder() const { return recorder_; }
  /// False while too many arrivals are waiting for its next tick.
  bool can_admit() const { return !arrivals_.full(); }
  /// Makes the client's slot, which the room will seat or refuse. The result owns that slot, so
  /// keep it until it shows a departure.
  std::shared_ptr<ClientMailbox> admit(Arrival arrival, const protocol::ChatText& greeting = {});
  /// Whether a player is seated or expected back. Up to date for every client that has departed.
  bool has_players() const { return has_players_; }
  const Gauges& gauges() const { return gauges_; }
  /// Clients that gave way to newcomers since the last call.
  std::uint64_t take_evictions() { return evictions_.exchange(0); }
  std::optional<Remake> take_remake() {
    std::optional<Remake> asked;
    remakes_.pop([&](const Remake& remake) { asked = remake; });
    return asked;
  }
  /// A notice to everyone in it. False if too many are waiting already.
  bool announce(const protocol::ChatText& text) { return announcements_.push(text); }
  /// These two are lost if a few are waiting already.
  void notify_owner(std::string_view text) { notices_to_owner_.push(protocol::ChatText(text)); }
  void publish_replay_link(std::string_view link) {
    replay_links_.push(protocol::ReplayLink(link));
  }
  bool laying_out() const { return laying_out_; }
  /// While it lays out a level the room is silent, so its clients would take it for dead.
  void send_wait_notices(protocol::Builder& builder);
  /// At its next tick the room gives its clients that reason, and ends its recording: as
  /// interrupted if the reason is a shutdown. Admit nobody afterwards. `detail` must last.
  void close(protocol::Reason reason, const char* detail = "") {
    closing_reason_ = reason;
    closing_detail_ = detail;
    closing_ = true;
  }
  /// Whether it may be destroyed.
  bool released() const { return released_; }
  RoomStatus status() const;

 private:
  void prefetch_clients() const;
  void seat(ClientSlot& client);
  bool make_place_for_spectator(const ClientSlot& client);
  void read_reports(ClientSlot& client);
  void read_inputs(ClientSlot& client, const Delivery& delivery) const;
  void dismiss(ClientSlot& client, protocol::Reason reason, const char* detail = "");
  void take_inputs();
  void step();
  void set_laying_out(bool laying_out);
  void read_new_world(bool for_snapshots);
  void send_snapshots();
  void finish();

  // organising.cpp
  void welcome(ClientSlot& client);
  void organise();
  void measure_connections(protocol::People& people);
  void note_break();
  ClientSlot* owner() const;
  void carry_out_request(ClientSlot& client);
  void remove_player(ClientSlot& remover);

  const std::string name_;
  const sim::Capacities capacities_;
  const std::uint32_t snapshot_rate_hz_;
  protocol::Transport& transport_;
  const std::unique_ptr<sim::JobSystem> jobs_;
  sim::Simulation simulation_;
  Seating seating_;
  std::optional<autopilot::BotControllers> controllers_;
  protocol::ChangeTracker tracker_;
  std::shared_ptr<replays::Recorder> recorder_;
  std::vector<sim::Input> inputs_;
  std::vector<sim::Input> last_inputs_;
  sim::BoundedList<ClientSlot*> clients_;
  SnapshotSender snapshot_sender_;
  RoomMessageSender message_sender_;

  const bool owned_;
  std::optional<sim::TokenHash> planned_owner_;  ///< Until that client leaves for good.
  sim::Tick owner_wait_ticks_;
  bool has_played_ = false;  ///< Whether it has got past its first countdown.

  HandoffQueue<ClientSlot*, 64> arrivals_;
  HandoffQueue<Remake, 2> remakes_;
  HandoffQueue<protocol::ChatText, 4> notices_to_owner_;
  HandoffQueue<protocol::ChatText, 8> announcements_;
  HandoffQueue<protocol::ReplayLink, 2> replay_links_;
  std::atomic<bool> has_players_{false};
  Gauges gauges_;
  protocol::Reason closing_reason_ = protocol::Reason::Other;
  const char* closing_detail_ = "";
  std::atomic<bool> closing_{false};
  bool closed_ = false;
  std::atomic<bool> released_{false};
  std::atomic<std::uint64_t> evictions_{0};

  /// While `laying_out_`, the clients belong to whoever holds this. Only a layout's tick takes it.
  std::mutex layout_mutex_;
  std::atomic<bool> laying_out_{false};
};

}  // namespace kirkwood::server
