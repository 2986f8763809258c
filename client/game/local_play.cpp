#include "client/game/local_play.hpp"

#include <algorithm>

#include "client/game/embedded_server.hpp"
#include "client/game/participant.hpp"

namespace kirkwood::client {
namespace {

using protocol::Bytes;
using protocol::SessionState;
using protocol::Time;

class LocalPlay final : public Pollable {
 public:
  LocalPlay(const PlayOptions& options, server::ServerSettings settings, GuestPort* guests,
            Platform& platform, SharedState& shared)
      : settings_(std::move(settings)),
        guests_(guests),
        platform_(platform),
        shared_(shared),
        participant_(options, shared, false, now_) {}

  Time poll(Time steady) override {
    if (shared_.state == GameState::Ended) return protocol::kNever;
    if (!server_) {
      start(steady);
      return steady;
    }
    advance_clock(steady);
    const Time due = update(steady);
    if (participant_.session().state() != SessionState::Ended) return due;
    shared_.end(participant_.session().ending());
    server_.reset();
    return protocol::kNever;
  }

 private:
  void start(Time steady) {
    if (settings_.record_folder) {
      if (const auto error = replays::prepare_record_folder(*settings_.record_folder)) {
        shared_.notify("this match is not being recorded: " + error->message);
        settings_.record_folder.reset();
      }
    }
    server_.emplace(std::move(settings_), guests_, platform_.make_driver("kirkwood-disk"),
                    [this](Bytes datagram) { participant_.session().receive(datagram, now_); });
    // The whole handshake comes before the first tick, and before any guest can choose the room.
    for (update_session(steady); server_->read_posted(steady);) update_session(steady);
    server_->admit_guests();
  }

  Time update_session(Time steady) {
    return participant_.update(now_, steady, [this](Bytes datagram) { server_->post(datagram); });
  }

  void advance_clock(Time steady) {
    const Time before = std::exchange(polled_at_, steady).value_or(steady);
    // If the whole process was held up, the session must not blame the server for the silence.
    if (!stopped_) now_ += std::min(steady - before, kLongestStep);
  }

  /// Returns when to call again, by the steady clock.
  Time update(Time steady) {
    if (stopped_) server_->take_arrivals();
    const Time tick_due = server_->tick_due(now_);
    const Time session_due = update_session(steady);
    server_->read_posted(steady);
    stopped_ = shared_.paused && server_->guests() == 0 && shared_.state == GameState::Playing;
    participant_.publish(now_, steady, !stopped_);
    shared_.announce(shared_.guests, server_->guests());
    shared_.announce(shared_.stopped, stopped_);
    if (server_->recording_failed() && !std::exchange(told_of_recording_, true)) {
      shared_.notify("part of this match could not be recorded; the disk may be full");
    }
    const Time house_due = server_->keep_house(steady, stopped_);
    if (stopped_) return house_due;
    return std::min(house_due,
                    steady + (std::min({tick_due, session_due, now_ + kLongestStep}) - now_));
  }

  static constexpr Time kLongestStep =
      protocol::duration_of_ticks(server::Worker::kMaxCatchUpTicks);

  server::ServerSettings settings_;  ///< Until the server has them.
  GuestPort* guests_;
  Platform& platform_;
  SharedState& shared_;
  Time now_{};                     ///< The game's clock.
  std::optional<Time> polled_at_;  ///< The same moment by the steady clock.
  bool stopped_ = false;
  bool told_of_recording_ = false;
  Participant participant_;
  std::optional<EmbeddedServer> server_;
};

}  // namespace

sim::Result<server::ServerSettings> local_settings(const LocalOptions& options) {
  const protocol::SessionOptions& session = options.play.session;
  if (std::optional<sim::Error> error = protocol::check_join(session.join)) return *error;
  const auto players = std::max<sim::Count>(1, static_cast<sim::Count>(session.join.names.size()));
  server::ServerSettings settings{.fixed_seed = true,
                                  .max_players = players,
                                  .max_rooms = 1,
                                  .snapshot_rate_hz = sim::kTicksPerSecond,
                                  .record_folder = options.record_folder,
                                  .password = session.password,
                                  .hosted_by_player = true};
  if (!session.join.names.empty()) settings.name = session.join.names[0] + "'s game";
  // With a key that lasts, each player has the same id in all the replays that this game makes.
  if (session.secret) {
    settings.key = protocol::KeyPair::from_secret(
        protocol::hmac_sha256(*session.secret, protocol::bytes_of("kirkwood hosting key")));
  }
  if (options.resume) {
    settings.rules = options.resume->rules;
    settings.resumed = {*options.resume};
    settings.resumed[0].room = session.join.room;
    return settings;
  }
  const sim::Count bots = options.match.bots.value_or(0);
  if (bots > sim::kMaxSeats - players) {
    return sim::Error{"there is room for at most " + std::to_string(sim::kMaxSeats - players) +
                      " bots"};
  }
  if (options.hosting) {
    settings.max_players =
        std::clamp<sim::Count>(options.hosting->max_players, players, sim::kMaxSeats - bots);
  }
  sim::Result<sim::Rules> rules = sim::rules_for(options.match, settings.max_players + bots);
  if (!rules) return rules.error();
  settings.rules = std::move(*rules);
  settings.bots = bots;
  settings.carry_over = options.carry_over;
  return settings;
}

std::unique_ptr<Pollable> make_local_play(PlayOptions options, server::ServerSettings settings,
                                          GuestPort* guests, Platform& platform,
                                          SharedState& shared) {
  options.session.join.spec = {};
  options.session.server_key.reset();
  return std::make_unique<LocalPlay>(options, std::move(settings), guests, platform, shared);
}

}  // namespace kirkwood::client
