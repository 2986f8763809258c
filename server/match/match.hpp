#pragma once

// Sixty times a second, a match reads its clients' inputs, lets its bots choose theirs, steps the
// world, records the tick and sends snapshots. It talks to the main thread only through lock-free
// queues and atomics. Its rules never change: other rules take another match.

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "protocol/autopilot/bot_controllers.hpp"
#include "server/match/clients.hpp"
#include "server/match/lobby.hpp"
#include "server/match/plan.hpp"
#include "server/match/snapshot_sender.hpp"
#include "server/status.hpp"

namespace kirkwood::server {

/// Whether laying out such a world, or ticking it, may take long enough to hold up other matches.
inline bool is_large(const sim::Capacities& capacities) {
  return capacities.asteroids > 25'000;
}

/// How often a client that must wait is told so.
constexpr protocol::Time kWaitNoticeInterval = std::chrono::milliseconds(250);

/// The reason in the wait notices of a match that is laying out a level.
constexpr const char* kLayingOut = "the next level is being laid out";

/// One simulation and its clients. Making and destroying it take long, and may be done on any
/// thread. In between, one thread at a time ticks it, which never allocates or logs, and the main
/// thread uses the methods marked for it.
class Match {
 public:
  Match(MatchPlan plan, protocol::Transport& transport);

  /// Takes in clients and their inputs, steps the world, records it and sends snapshots.
  /// `was_due` is for a tick that has been put off, to run together with the next.
  void tick(protocol::Time was_due = protocol::kNever);
  /// From now on its ticks run in pairs, or not, and it asks its clients for reports to match.
  /// Returns whether the next is the first of a pair, and so can wait for the second.
  bool pair_ticks(bool is_wanted);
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

  /// The match that the calling thread is ticking, or null. Safe in a signal handler.
  static const Match* ticking_here();

  const sim::Simulation& simulation() const { return simulation_; }
  const sim::World& world() const { return simulation_.world(); }
  const Clients& clients() const { return clients_; }

  // For the main thread.

  const std::string& name() const { return name_; }  ///< Its room's.
  const sim::Capacities& capacities() const { return capacities_; }
  const std::shared_ptr<replays::Recorder>& recorder() const { return recorder_; }
  /// The players who were in the state that it was resumed from.
  std::span<const SeatRecord> resumed_seats() const { return resumed_seats_; }
  MatchMailbox& mailbox() { return mailbox_; }
  const Gauges& gauges() const { return gauges_; }
  bool has_players() const { return gauges_.has_players; }
  RoomStatus status() const;

  bool can_admit() const { return clients_.can_admit(); }
  /// Makes the client's slot, which the match will seat or refuse. The result owns that slot, so
  /// keep it until it shows a departure.
  std::shared_ptr<ClientMailbox> admit(Arrival arrival, const protocol::ChatText& greeting = {},
                                       const sim::Name& spectator_name = {});

  bool laying_out() const { return laying_out_; }
  /// While it lays out a level the match is silent, so its clients would take it for dead.
  void send_wait_notices(protocol::Builder& builder);

  /// At its next tick the match says that to its clients, and ends its recording: as interrupted if
  /// it is a shutdown. Admit nobody afterwards.
  void close(const Farewell& farewell) {
    farewell_ = farewell;
    closing_ = true;
  }
  /// Whether it may be destroyed.
  bool released() const { return released_; }

 private:
  bool pauses() const { return before_round_ && mailbox_.draining; }
  void wait_for_drain();
  void step();
  void note_phase();
  void set_laying_out(bool laying_out);
  void read_new_world(bool for_snapshots);
  void send_snapshots();
  void finish();

  const std::string name_;
  const sim::Capacities capacities_;
  const std::uint32_t snapshot_rate_hz_;
  bool has_played_ = false;    ///< Whether it has got past its first countdown.
  bool before_round_ = false;  ///< A round is about to begin.
  bool closed_ = false;
  std::atomic<bool> closing_{false};
  std::atomic<bool> laying_out_{false};
  std::atomic<bool> released_{false};
  Gauges gauges_;

  const std::unique_ptr<sim::JobSystem> jobs_;
  sim::Simulation simulation_;
  Seating seating_;
  std::optional<autopilot::BotControllers> controllers_;
  protocol::ChangeTracker tracker_;
  std::shared_ptr<replays::Recorder> recorder_;
  std::vector<sim::Input> inputs_;
  std::vector<sim::Input> last_inputs_;
  Clients clients_;
  SnapshotSender snapshot_sender_;
  MatchMailbox mailbox_;
  Lobby lobby_;

  std::vector<SeatRecord> resumed_seats_;
  sim::Tick paused_ticks_ = 0;
  Farewell farewell_;
  /// While `laying_out_`, the clients belong to whoever holds this. Only a layout's tick takes it.
  std::mutex layout_mutex_;
};

}  // namespace kirkwood::server
