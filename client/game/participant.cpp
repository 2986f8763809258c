#include "client/game/participant.hpp"

#include <cmath>

namespace kirkwood::client {
namespace {

using protocol::SessionState;
using protocol::Time;

constexpr Time kPoorSilence = std::chrono::milliseconds(400);
constexpr double kMishapMemoryS = 2;
/// Reached at about a tenth of 30 snapshots a second; the warning stays until half as many.
constexpr double kPoorMishaps = 6;

protocol::SessionOptions session_of(const PlayOptions& options) {
  protocol::SessionOptions session = options.session;
  if (options.autopilot) session.join.pilot = sim::Pilot::Bot;
  return session;
}

}  // namespace

Participant::Participant(const PlayOptions& options, SharedState& shared, bool remote, Time now)
    : shared_(shared),
      remote_(remote),
      session_(session_of(options), now),
      judged_at_(now),
      snapshot_at_(now) {
  for (std::size_t i = 0; options.autopilot && i < protocol::kMaxSeatsPerClient; ++i) {
    autopilots_.emplace_back(i + 1);
  }
}

Time Participant::update(Time now, Time steady, protocol::SendDatagram send) {
  const auto pilot = [&](const protocol::View& view, sim::SeatId seat, std::size_t index) {
    if (!autopilots_.empty()) return autopilots_[index].fly(view, seat);
    return shared_.controls[index].take(view.tuning, steady);
  };
  pass_on_wishes(now);
  return session_.update(now, pilot, send);
}

void Participant::pass_on_wishes(Time now) {
  const std::lock_guard lock(shared_.wishes_mutex);
  session_.watch(shared_.watched, shared_.eye);
  protocol::Choices choices = shared_.choices;
  if (shared_.choices_remakes != session_.stats().remakes) choices = {.teams = choices.teams};
  if (!autopilots_.empty()) choices.ready.fill(true);
  session_.choose(choices);
  shared_.requests.remove_if([&](const protocol::Request& each) { return session_.request(each); });
  for (std::size_t index = 0; index < shared_.new_names.size(); ++index) {
    if (std::string& name = shared_.new_names[index]; !name.empty())
      session_.rename(index, std::exchange(name, {}), now);
  }
}

bool Participant::connection_is_poor(Time now) {
  const protocol::SessionStats& stats = session_.stats();
  if (stats.snapshots != stats_.snapshots || !session_.wait_reason().empty()) snapshot_at_ = now;
  mishaps_ *= std::exp(-protocol::to_seconds(now - judged_at_) / kMishapMemoryS);
  // The first inputs are sent before the clock has been measured.
  if (stats.snapshots > sim::kTicksPerSecond / 2) {
    mishaps_ +=
        static_cast<double>(stats.gaps - stats_.gaps + stats.late_inputs - stats_.late_inputs);
  }
  judged_at_ = now;
  return now - snapshot_at_ > kPoorSilence || mishaps_ > kPoorMishaps / (published_.poor ? 2 : 1);
}

/// For when there is no frame to carry it.
void Participant::publish_wait_reason(const std::string& reason) {
  if (remote_ && shared_.state == GameState::Connecting) {
    const std::lock_guard lock(shared_.wait_reason_mutex);
    shared_.wait_reason = reason;
  } else if (!reason.empty()) {
    shared_.notify("Please wait: " + reason);
  }
}

void Participant::publish(Time now, Time steady, bool running) {
  const protocol::Replica& replica = session_.replica();
  if (session_.state() == SessionState::Playing) remakes_ = session_.stats().remakes;
  const bool remaking = remakes_ != session_.stats().remakes;
  static const std::string kRemaking = "the room is being set up anew";
  const std::string& wait_reason = remaking ? kRemaking : session_.wait_reason();
  if (!replica.ready()) return publish_wait_reason(wait_reason);
  for (const sim::Event& event : replica.events()) shared_.feed.add_event(event);
  session_.clear_events();

  const bool reconnecting = session_.state() == SessionState::Reconnecting;
  const bool continuous =
      replica.stages() == stages_ && session_.stats().reconnections == stats_.reconnections;
  const Published latest{
      .tick = replica.view().tick,
      .epoch = continuous ? published_.epoch : new_epoch(),
      .running = running && session_.state() == SessionState::Playing && wait_reason.empty(),
      .poor = remote_ && (connection_is_poor(now) || reconnecting),
      .reconnecting = reconnecting,
      .catching_up = session_.catching_up(),
      .wait_reason = wait_reason};
  stages_ = replica.stages();
  stats_ = session_.stats();
  if (latest == published_) return;
  published_ = latest;
  fill(shared_.feed.next_frame());
  shared_.feed.publish({steady, session_.tick_fraction(now),
                        latest.running ? static_cast<float>(sim::kTicksPerSecond) : 0});
  shared_.announce(shared_.state, GameState::Playing);
}

void Participant::fill(Frame& frame) const {
  const protocol::Replica& replica = session_.replica();
  frame.view.copy_from(replica.view());
  frame.roster = replica.roster();
  if (frame.epoch != published_.epoch) frame.level = replica.level();
  frame.epoch = published_.epoch;
  frame.seats.clear();
  for (const sim::SeatId seat : replica.seats()) frame.seats.push(seat);
  frame.poor_connection = published_.poor;
  frame.reconnecting = published_.reconnecting;
  frame.catching_up = published_.catching_up;
  frame.wait_reason = published_.wait_reason;
  frame.room = replica.room();
  if (frame.facts != replica.facts()) frame.facts = replica.facts();
  frame.people = replica.people();
  if (frame.chat.end() != session_.chat().end()) frame.chat = session_.chat();
  frame.replay_link = replica.replay_link();
  frame.remakes = remakes_;
}

}  // namespace kirkwood::client
