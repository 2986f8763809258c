#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "protocol/autopilot/crew.hpp"
#include "server/room/gauges.hpp"
#include "server/room/plan.hpp"
#include "server/room/seating.hpp"
#include "server/status.hpp"

namespace kirkwood::server {

constexpr std::size_t kMaxSpectators = 16;

/// One match and its clients. Making it allocates and lays out the level, on any thread. After
/// that one thread ticks it, which never allocates, waits or logs, and the host's thread uses the
/// methods marked for it.
class Room {
 public:
  Room(RoomPlan plan, protocol::Transport& transport);

  /// Takes in clients and their inputs, steps the world, records it and sends snapshots.
  void tick();
  /// For its gauges: what the last tick took, and how many were skipped before it.
  void note_timing(protocol::Time duration, std::uint64_t skipped_ticks);
  /// Whether it has carried out `close`, and needs no more ticks.
  bool finished() const { return finished_; }
  const sim::Simulation& simulation() const { return simulation_; }
  const sim::World& world() const { return simulation_.world(); }

  // For the host's thread.

  const std::string& name() const { return name_; }
  const sim::Capacities& capacities() const { return capacities_; }
  const std::shared_ptr<replays::Recorder>& recorder() const { return recorder_; }
  /// The room seats the link or closes it. False if too many are waiting; try again later.
  /// `link` must live until it is closed.
  bool admit(Link& link) { return arrivals_.push(&link); }
  /// Whether a player is seated or expected back. Up to date for every link that is closed.
  bool has_players() const { return has_players_; }
  /// At its next tick the room gives its clients that reason, and ends its recording. Admit nobody
  /// afterwards.
  void close(protocol::Reason reason = protocol::Reason::ShuttingDown) {
    closing_reason_ = reason;
    closing_ = true;
  }
  RoomStatus status() const;

 private:
  void prefetch_links() const;
  void take_arrivals();
  void seat(Link& link);
  void read_reports(Link& link);
  void read_inputs(Link& link, const Delivery& delivery) const;
  void dismiss(Link& link, protocol::Reason reason, const char* detail = "");
  void step();
  void send_snapshots();
  void finish();

  const std::string name_;
  const sim::Capacities capacities_;
  const std::uint32_t snapshot_rate_hz_;
  protocol::Transport& transport_;
  const std::unique_ptr<sim::Partner> partner_;
  sim::Simulation simulation_;
  Seating seating_;
  std::optional<protocol::Crew> crew_;
  protocol::Broadcast broadcast_;
  std::shared_ptr<replays::Recorder> recorder_;
  std::vector<sim::Input> inputs_;
  sim::BoundedList<Link*> links_;

  HandoffQueue<Link*, 64> arrivals_;
  std::atomic<bool> has_players_{false};
  Gauges gauges_;
  protocol::Reason closing_reason_ = protocol::Reason::Other;
  std::atomic<bool> closing_{false};
  std::atomic<bool> finished_{false};
};

}  // namespace kirkwood::server
