#include "protocol/session/session.hpp"

#include <algorithm>
#include <utility>

#include "messages_generated.h"

namespace kirkwood::protocol {
namespace {

using namespace std::chrono_literals;

/// Acknowledgements go out at least this often, even if no tick is due, unless the uplink is slow.
constexpr Time kReportInterval = 40ms;
/// After this many snapshots in a row, a link counts as one that loses nothing.
constexpr std::uint64_t kCleanSnapshots = 60;
constexpr Time kRetryPause = 1s;
/// A backlog of updates that lasts this long means a slow link. Most levels begin with a shorter
/// one.
constexpr Time kLongBacklog = 2s;
/// After a longer pause, the ticks that were missed repeat one input.
constexpr sim::Tick kMaxPilotedTicks = 8;
/// If the clock falls further than this behind the view, the view goes back rather than wait.
constexpr sim::Tick kMaxWaitTicks = 10;

}  // namespace

Session::Session(SessionOptions options, Time now)
    : options_(std::move(options)),
      connection_(std::make_unique<Connection>(options_, now)),
      replica_(std::make_shared<Replica>(options_.blind)),
      shown_(replica_) {
  if (options_.join.token == Key{}) options_.join.token = random_key();
  if (std::optional<sim::Error> error = check_join(options_.join))
    end({EndCause::InvalidJoin, error->message});
}

void Session::end(Ending ending) {
  state_ = SessionState::Ended;
  ending_ = std::move(ending);
}

void Session::give_up() {
  end({EndCause::ConnectionLost,
       "the connection was lost, and " + (last_refusal_.empty()
                                              ? "the server did not come back"
                                              : "could not be made again: " + last_refusal_)});
}

void Session::receive(Bytes datagram, Time now) {
  if (state_ == SessionState::Ended) return;
  const bool waited = waiting();
  const std::optional<Connection::Arrival> arrival = connection_->receive(datagram, now);
  if (const std::optional<Closure>& closure = connection_->closure();
      closure && !closure->may_retry) {
    return end(*closure);
  }
  if (!arrival) return;
  const sim::Tick before = replica_->snapshot_tick();
  if (options_.keeps_unpredicted && !unpredicted_) unpredicted_ = std::make_unique<Replica>();
  if (!replica_->apply(arrival->snapshot, arrival->after_gap) ||
      (unpredicted_ && !unpredicted_->apply(arrival->snapshot, arrival->after_gap))) {
    return end({EndCause::BrokenProtocol, "the server sent something that breaks the protocol"});
  }
  if (before == 0 || waited) restart_clock(now);
  stats_.snapshots += replica_->snapshot_tick() != before ? 1 : 0;
  stats_.gaps += arrival->after_gap && !waited ? 1 : 0;
  snapshots_since_gap_ = arrival->after_gap ? 0 : snapshots_since_gap_ + 1;
  read_backlog(now);
  read_timing(arrival->snapshot, now);
  read_room_messages();
  if (state_ != SessionState::Playing && replica_->ready()) {
    stats_.reconnections += state_ == SessionState::Reconnecting ? 1 : 0;
    state_ = SessionState::Playing;
    shown_ = replica_;
  }
}

void Session::read_room_messages() {
  const ChatLog& heard = replica_->chat();
  for (chat_read_ = std::max(chat_read_, heard.begin()); chat_read_ < heard.end(); ++chat_read_)
    chat_.add(heard[chat_read_]);
  if (!requests_.empty() && replica_->request_done() >= request_number_) {
    requests_.remove_if(
        [first = true](const Request& /*each*/) mutable { return std::exchange(first, false); });
    ++request_number_;
  }
  // If the room is gone when we come back to it, we make it again, and no less private.
  options_.join.intent = Intent::EnterOrMake;
  options_.join.keep_private(replica_->facts().unlisted, replica_->facts().locked);
}

void Session::restart_clock(Time now) {
  clock_.start(replica_->snapshot_tick(), now);
  pacer_ = {};
  std::ranges::fill(sent_ticks_, SentTick{});
}

void Session::read_backlog(Time now) {
  if (replica_->updates_waiting() == 0) caught_up_at_ = now;
  catching_up_ = now - caught_up_at_ > kLongBacklog;
  if (catching_up_) pacer_.note_slow_downlink(now);
}

void Session::read_timing(const wire::Snapshot& snapshot, Time now) {
  const auto early = snapshot.input_early();
  if (!early) return;
  const sim::Tick tick = widen(snapshot.input_tick(), replica_->snapshot_tick());
  const SentTick& sent = sent_ticks_[tick % sent_ticks_.size()];
  if (sent.tick == tick) {
    pacer_.sample(sent.time, tick - *early, now);
    clock_.set_report_interval(pacer_.interval_ticks());
    clock_.sample(sent.time, tick - *early);
  }
  stats_.late_inputs += *early < 0 ? 1 : 0;
}

void Session::handle_closure(const Closure& closure, Time now) {
  const bool remade = closure.cause == EndCause::Remade;
  // One who waited out a drain may have seen no snapshot yet, and has a place all the same.
  // The goodbye may be lost, so silence counts as a restart too.
  const bool waited_for_restart = waiting() && (closure.cause == EndCause::Restarting ||
                                                closure.cause == EndCause::ConnectionLost);
  const bool is_expected = state_ != SessionState::Connecting || remade || waited_for_restart;
  if (!closure.may_retry || !is_expected) return end(closure);
  stats_.remakes += remade ? 1 : 0;
  const bool first_try = state_ != SessionState::Reconnecting;
  if (first_try || waited_for_restart) give_up_at_ = now + kSeatHold;
  last_refusal_ = closure.refused ? closure.explanation : "";
  reconnect(first_try ? now : now + kRetryPause);
}

void Session::reconnect(Time start) {
  requests_.remove_if([](const Request& request) { return !request.is_chat(); });
  request_number_ = 1;
  chat_read_ = 0;
  state_ = SessionState::Reconnecting;
  answered_ = true;
  connection_ = std::make_unique<Connection>(options_, start);
  replica_ = std::make_shared<Replica>(options_.blind);
  unpredicted_.reset();
}

void Session::rename(std::size_t index, std::string name, Time now) {
  JoinRequest join = options_.join;
  (index < join.names.size() ? join.names[index] : join.spectator_name) = std::move(name);
  if (state_ == SessionState::Connecting || state_ == SessionState::Ended || check_join(join))
    return;
  options_.join = std::move(join);
  if (state_ == SessionState::Playing) give_up_at_ = now + kSeatHold;
  reconnect(now);
}

Time Session::update(Time now, Pilot pilot, SendDatagram send) {
  if (state_ == SessionState::Reconnecting && now >= give_up_at_ && !connection_->joined() &&
      !waiting()) {
    give_up();
  }
  if (state_ == SessionState::Ended) return kNever;
  const Time due = connection_->update(now, send);
  if (const std::optional<Closure>& closure = connection_->closure()) {
    handle_closure(*closure, now);
    return update(now, pilot, send);
  }
  if (!connection_->joined()) return due;

  clock_.advance(now);
  const bool new_inputs = !waiting() && run_ticks(now, pilot);
  const Time longest_pause =
      duration_of_ticks(std::max(pacer_.interval_ticks(), wanted_interval()) - 1) + kReportInterval;
  if ((new_inputs && has_enough_inputs()) || now - reported_ >= longest_pause)
    send_report(now, send);
  const Time next_tick = clock_.time_of(replica_->view().tick + 1);
  // An overdue tick, with the lead used up or the server busy, waits for a snapshot, not a time.
  return std::min({due, reported_ + longest_pause, next_tick > now ? next_tick : kNever});
}

sim::Tick Session::wanted_interval() const {
  // On a link that loses datagrams, the next report must come soon enough to stand in.
  return snapshots_since_gap_ < kCleanSnapshots ? 1 : replica_->report_interval();
}

bool Session::has_enough_inputs() const {
  const sim::Tick tick = replica_->view().tick;
  const sim::Tick unreported = tick - reported_tick_;
  const sim::Tick since_asked = (tick - replica_->snapshot_tick()) % wanted_interval();
  return unreported >= pacer_.interval_ticks() && unreported > since_asked;
}

/// Brings the view to the clock's tick, and returns whether there are new inputs to send.
bool Session::run_ticks(Time now, Pilot pilot) {
  const View& view = replica_->view();
  const auto earliest = static_cast<double>(replica_->snapshot_tick());
  const auto target = static_cast<sim::Tick>(
      std::clamp(clock_.tick_at(now) + 0.002, earliest, earliest + kMaxLeadTicks));
  const bool advancing = target > view.tick;
  if ((advancing && !replica_->ready()) || view.tick > target + kMaxWaitTicks) {
    replica_->jump_to(target);
  }
  SeatInputs inputs{};
  while (view.tick < target) {
    for (std::size_t i = 0; i < replica_->seats().size(); ++i) {
      inputs[i] = target - view.tick > kMaxPilotedTicks
                      ? replica_->prediction().inputs_of(view.tick)[i]
                      : pilot(view, replica_->seats()[i], i);
    }
    replica_->prediction().advance(inputs);
  }
  return advancing;
}

void Session::send_report(Time now, SendDatagram send) {
  const sim::Tick tick = replica_->view().tick;
  Report report{.tick = static_cast<std::uint32_t>(tick),
                .watch = watched_,
                .choices = choices_,
                .eye = eye_};
  if (!requests_.empty()) {
    report.request_number = request_number_;
    report.request = requests_[0];
  }
  // An older input would arrive too late to be of use.
  auto ticks = std::min<std::size_t>(
      kMaxInputsPerReport, static_cast<std::size_t>(clock_.margin_ticks()) + 2 + wanted_interval());
  // A slow uplink has room to send each input twice, and no more.
  if (pacer_.interval_ticks() > 1)
    ticks = std::min<std::size_t>(ticks, 2 * pacer_.interval_ticks());
  for (std::size_t age = 0; age < ticks && replica_->ready(); ++age) {
    for (std::size_t i = 0; i < replica_->seats().size(); ++i) {
      report.inputs[report.input_count++] = replica_->prediction().inputs_of(tick - age)[i];
    }
  }
  // A tick that is sent twice cannot be timed: we would not know which of them arrived.
  sent_ticks_[tick % sent_ticks_.size()] = {tick == reported_tick_ ? 0 : tick, now};
  reported_tick_ = tick;
  reported_ = now;
  connection_->send_report(report, send);
}

void Session::leave(SendDatagram send) {
  if (state_ == SessionState::Ended) return;
  // Nothing confirms it. If all three are lost, the seats are held as for a dropout.
  for (int i = 0; i < 3; ++i) {
    Report report{.leave = true};
    connection_->send_report(report, send);
  }
  end({EndCause::Left, "left the game"});
}

float Session::tick_fraction(Time now) const {
  if (state_ != SessionState::Playing) return 0;
  return static_cast<float>(
      std::clamp(clock_.tick_at(now) - static_cast<double>(shown_->view().tick), 0.0, 1.0));
}

}  // namespace kirkwood::protocol
