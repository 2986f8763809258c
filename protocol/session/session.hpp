#pragma once

// The client's side of the protocol, and the one class that a new kind of client needs. Pass it
// each datagram with `receive`, call `update` when it asks, and read the world from its replica's
// view. It opens a new `Connection` whenever the old one is lost.

#include <memory>
#include <string>

#include "protocol/session/connection.hpp"
#include "protocol/session/replica.hpp"
#include "protocol/session/report_pacer.hpp"
#include "protocol/session/tick_clock.hpp"

namespace kirkwood::protocol {

enum class SessionState : std::uint8_t { Connecting, Playing, Reconnecting, Ended };

struct SessionStats {
  std::uint64_t snapshots = 0;    ///< Ticks for which at least one datagram was applied.
  std::uint64_t gaps = 0;         ///< Times that one or more datagrams were lost or overtaken.
  std::uint64_t late_inputs = 0;  ///< Snapshots that said our newest input was late.
  std::uint64_t reconnections = 0;
  std::uint32_t remakes = 0;  ///< Times that the room's owner has set it up anew.
};

/// Gives the input of the `index`th of one's seats for the tick after the view's.
using Pilot = sim::FunctionRef<sim::Input(const View& view, sim::SeatId seat, std::size_t index)>;

/// A client, for bots and windows alike: joins, keeps its clock ahead of the server's, sends
/// inputs, predicts, and reconnects after a dropout. It owns no socket and no clock, and belongs to
/// one thread. While playing a level it does not allocate.
class Session {
 public:
  /// A join that fails `check_join` ends the session at once. A token of zeros is replaced by a
  /// random one.
  Session(SessionOptions options, Time now);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Takes any bytes.
  void receive(Bytes datagram, Time now);

  /// Does what is due, and returns when to call again at the latest. While not Playing, also call
  /// it after `receive`, or each step of the handshake waits for that time.
  Time update(Time now, Pilot pilot, SendDatagram send);

  /// Gives up the seats, and ends the session.
  void leave(SendDatagram send);

  /// Whose surroundings to see while spectating or out of lives; or a spectator's free camera's.
  void watch(sim::SeatId seat, std::optional<sim::Position> eye = {}) {
    watched_ = seat;
    eye_ = eye;
  }

  /// Every report repeats them from now on.
  void choose(const Choices& choices) { choices_ = choices; }
  /// Sends it after those before it, until the server has it. False if 8 are waiting. Only chat
  /// outlasts a lost connection, and may then be said twice.
  bool request(const Request& request) { return requests_.push(request); }
  /// Asks for another name for the `index`th of its seats, or for a spectator. Names are given as a
  /// client joins, so it joins again, and keeps its seats as after any dropout.
  void rename(std::size_t index, std::string name, Time now);
  /// Of all its connections.
  const ChatLog& chat() const { return chat_; }

  SessionState state() const { return state_; }
  /// Why it ended, once it has.
  const Ending& ending() const { return ending_; }
  const std::string& explanation() const { return ending_.explanation; }
  /// Why the server has asked us to wait, for the player; empty if it has not. This can be in any
  /// state but Ended, and the view stands still meanwhile.
  const std::string& wait_reason() const { return connection_->wait_reason(); }
  /// Whether the server has long had more updates for us than it could send.
  bool catching_up() const { return catching_up_; }
  /// Whether any server has answered; if not, another of the host's addresses may.
  bool answered() const { return answered_ || connection_->answered(); }

  /// The view, roster, seats and events. While reconnecting, they are as last known.
  const Replica& replica() const { return *shown_; }
  /// A second replica, which stays at the newest snapshot's tick and so holds no guess about what
  /// came after. Null unless the options ask for it, and the session is playing.
  const Replica* unpredicted() const {
    return state_ == SessionState::Playing ? unpredicted_.get() : nullptr;
  }
  void clear_events() { shown_->clear_events(); }
  /// How far the clock is past the view's tick, from 0 to 1, for drawing between ticks.
  float tick_fraction(Time now) const;
  const SessionStats& stats() const { return stats_; }

 private:
  void end(Ending ending);
  void give_up();
  void handle_closure(const Closure& closure, Time now);
  void reconnect(Time start);
  bool waiting() const { return !wait_reason().empty(); }
  void read_room_messages();
  void restart_clock(Time now);
  void read_backlog(Time now);
  void read_timing(const wire::Snapshot& snapshot, Time now);
  /// Between reports, as the server wants it if the link allows.
  sim::Tick wanted_interval() const;
  bool has_enough_inputs() const;
  bool run_ticks(Time now, Pilot pilot);
  void send_report(Time now, SendDatagram send);

  struct SentTick {
    sim::Tick tick = 0;
    Time time{};
  };

  SessionOptions options_;
  SessionState state_ = SessionState::Connecting;
  Ending ending_;
  bool answered_ = false;
  std::string last_refusal_;  ///< Since the connection was lost, if there has been one.
  Time give_up_at_ = kNever;
  std::unique_ptr<Connection> connection_;
  std::shared_ptr<Replica> replica_;  ///< The connection's.
  std::unique_ptr<Replica> unpredicted_;
  std::shared_ptr<Replica> shown_;  ///< The same, once that is ready.
  TickClock clock_;
  std::uint64_t snapshots_since_gap_ = 0;
  ReportPacer pacer_;
  Time caught_up_at_{};
  bool catching_up_ = false;
  std::vector<SentTick> sent_ticks_ = std::vector<SentTick>(kMaxLeadTicks);
  Time reported_{};
  sim::Tick reported_tick_ = 0;
  sim::SeatId watched_ = sim::kNoSeat;
  std::optional<sim::Position> eye_;
  Choices choices_;
  sim::BoundedList<Request> requests_{8};
  std::uint32_t request_number_ = 1;  ///< Of the first of them.
  ChatLog chat_;
  std::uint64_t chat_read_ = 0;  ///< Of the replica's.
  SessionStats stats_;
};

}  // namespace kirkwood::protocol
