#pragma once

// The client's copy of the match. A snapshot holds only what changed, so the replica keeps every
// body that it has been told of until it is told to remove it. Bodies that steer go to
// `Prediction`, and the rest straight into the view.

#include <memory>
#include <optional>
#include <string>

#include "protocol/replication/stream.hpp"
#include "protocol/session/prediction.hpp"
#include "protocol/view/chat.hpp"
#include "protocol/view/room.hpp"

namespace kirkwood::wire {
struct Snapshot;
struct Message;
struct Welcome;
struct Stage;
struct Status;
struct Seat;
}  // namespace kirkwood::wire

namespace kirkwood::protocol {

struct CodecContext;

/// The client's end of one connection's replication: turns snapshots into a view. It trusts
/// nothing in them. It allocates at the welcome and at each new level.
class Replica {
 public:
  /// A `blind` one reads only the reliable stream.
  explicit Replica(bool blind = false) : blind_(blind) {}
  Replica(const Replica&) = delete;
  Replica& operator=(const Replica&) = delete;

  /// Applies a verified snapshot that is newer than all before it; `after_gap` if it does not
  /// follow the last directly. Returns false if the server broke the protocol.
  [[nodiscard]] bool apply(const wire::Snapshot& snapshot, bool after_gap);

  /// Whether the welcome, a level and the match's status have arrived. Until then the rest is
  /// empty.
  bool ready() const { return stages_ > 0 && has_status_; }
  const View& view() const { return view_; }
  const Roster& roster() const { return roster_; }
  std::span<const sim::SeatId> seats() const { return seats_; }
  const std::string& room() const { return room_; }
  const RoomFacts& facts() const { return facts_; }
  const People& people() const { return people_; }
  const ReplayLink& replay_link() const { return replay_link_; }
  /// Of this connection.
  const ChatLog& chat() const { return chat_; }
  /// The number of the newest request that the server has carried out or declined.
  std::uint32_t request_done() const { return request_done_; }
  /// The server asks for a report only on every this many ticks, counted from a snapshot's.
  sim::Tick report_interval() const { return report_interval_; }
  /// Its texts and tuning; `world_view_range_m` is the range that the server really sends.
  const sim::Level& level() const { return level_; }
  /// Rises with each level or round.
  std::uint32_t stages() const { return stages_; }

  /// The server's tick, give or take a multiple of 2^32.
  sim::Tick snapshot_tick() const { return snapshot_tick_; }

  /// How many bodies the server had yet to bring up to date, as of the newest snapshot.
  std::size_t updates_waiting() const { return updates_waiting_; }

  /// Those since the last `clear_events`, up to 1,024.
  std::span<const sim::Event> events() const { return events_.span(); }
  void clear_events() { events_.clear(); }

  /// Only once `ready`.
  Prediction& prediction() { return *prediction_; }
  const Prediction& prediction() const { return *prediction_; }
  /// Moves the view's tick without any input; the next snapshot puts one's own ships right.
  void jump_to(sim::Tick tick);

 private:
  bool read_message(const wire::Message& message);
  bool read_welcome(const wire::Welcome& welcome);
  void read_room_message(const wire::Message& message);
  void read_stage(const wire::Stage& stage);
  void read_status(const wire::Status& status);
  void read_seat(const wire::Seat& seat);
  void read_bodies(const wire::Snapshot& snapshot, const CodecContext& context);
  void read_moves(const wire::Snapshot& snapshot, const CodecContext& context);
  void read_own_ships(const wire::Snapshot& snapshot);
  void remove(std::uint32_t key_bits);
  void note(const sim::Event& event);

  bool blind_;
  StreamReader stream_;
  View view_;
  Roster roster_{};
  std::vector<sim::SeatId> seats_;
  std::string room_;
  RoomFacts facts_;
  People people_;
  ReplayLink replay_link_;
  bool has_status_ = false;  ///< It may come a snapshot after the level.
  ChatLog chat_;
  std::uint32_t request_done_ = 0;
  sim::Tick report_interval_ = 1;
  sim::Level level_;
  std::uint32_t stages_ = 0;
  sim::Tick snapshot_tick_ = 0;
  std::size_t updates_waiting_ = 0;
  std::optional<std::uint32_t> stopped_at_ticks_;  ///< What is left on the phase's stopped clock.
  sim::Events events_{1024};
  sim::PerPool<SlotIndex> indices_;  ///< Into the view's lists, for pools that are not predicted.
  std::unique_ptr<Prediction> prediction_;
};

}  // namespace kirkwood::protocol
