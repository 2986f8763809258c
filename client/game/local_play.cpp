#include "client/game/local_play.hpp"

#include <algorithm>

#include "client/game/embedded_server.hpp"
#include "client/game/participant.hpp"

namespace kirkwood::client {
namespace {

using protocol::Bytes;
using protocol::SessionState;
using protocol::Time;

class LocalPlay {
 public:
  LocalPlay(const PlayOptions& options, server::HostSettings settings, server::UdpSocket* socket,
            Exchange& exchange)
      : exchange_(exchange),
        socket_(socket),
        participant_(options, exchange, false, now_),
        server_(std::move(settings), socket,
                [this](Bytes datagram) { participant_.session().receive(datagram, now_); }) {}
  ~LocalPlay() { exchange_.loop.unwatch(); }

  void run() {
    // The whole handshake comes before the first tick, and before any guest can choose the room.
    for (update_session(); server_.read_posted(steady_now());) update_session();
    if (socket_ != nullptr) {
      exchange_.loop.watch(socket_->descriptor(), [this] { server_.read_socket(steady_now()); });
    }
    steady_ = steady_now();
    while (!exchange_.quitting) {
      const Time due = update();
      if (participant_.session().state() == SessionState::Ended) {
        return exchange_.end(participant_.session().explanation());
      }
      exchange_.loop.wait(due);
    }
  }

 private:
  Time update_session() {
    return participant_.update(now_, [this](Bytes datagram) { server_.post(datagram); });
  }

  void advance_clock() {
    const Time before = std::exchange(steady_, steady_now());
    // If the whole process was held up, the session must not blame the server for the silence.
    if (!stopped_) now_ += std::min(steady_ - before, kLongestStep);
  }

  /// Returns when to call again, by the steady clock.
  Time update() {
    advance_clock();
    if (stopped_) server_.take_arrivals();
    const Time tick_due = server_.tick_due(now_);
    const Time session_due = update_session();
    server_.read_posted(steady_);
    stopped_ = exchange_.paused && server_.guests() == 0 && exchange_.state == GameState::Playing;
    participant_.publish(now_, steady_, !stopped_);
    exchange_.announce(exchange_.guests, server_.guests());
    exchange_.announce(exchange_.stopped, stopped_);
    if (server_.recording_failed() && !std::exchange(told_of_recording_, true)) {
      exchange_.notify("part of this match could not be recorded; the disk may be full");
    }
    const Time house_due = server_.keep_house(steady_, stopped_);
    if (stopped_) return house_due;
    return std::min(house_due,
                    steady_ + (std::min({tick_due, session_due, now_ + kLongestStep}) - now_));
  }

  static constexpr Time kLongestStep =
      protocol::duration_of_ticks(server::Worker::kMaxCatchUpTicks);

  Exchange& exchange_;
  server::UdpSocket* socket_;
  Time now_{};     ///< The game's clock.
  Time steady_{};  ///< The same moment by the steady clock.
  bool stopped_ = false;
  bool told_of_recording_ = false;
  Participant participant_;
  EmbeddedServer server_;
};

}  // namespace

sim::Result<server::HostSettings> local_settings(const LocalOptions& options) {
  const protocol::SessionOptions& session = options.play.session;
  if (std::optional<sim::Error> error = protocol::check_join(session.join)) return *error;
  const auto players = std::max<sim::Count>(1, static_cast<sim::Count>(session.join.names.size()));
  server::HostSettings settings{.fixed_seed = true,
                                .max_players = players,
                                .max_rooms = 1,
                                .snapshot_rate_hz = sim::kTicksPerSecond,
                                .record_folder = options.record_folder,
                                .password = session.password};
  if (options.resume) {
    settings.rules = options.resume->rules;
    settings.resumed = {*options.resume};
    settings.resumed[0].room = session.join.room;
    return settings;
  }
  if (options.bots > sim::kMaxSeats - players) {
    return sim::Error{"there is room for at most " + std::to_string(sim::kMaxSeats - players) +
                      " bots"};
  }
  if (options.hosting) {
    settings.max_players = std::clamp<sim::Count>(options.hosting->max_players, players,
                                                  sim::kMaxSeats - options.bots);
  }
  sim::Result<sim::Rules> rules =
      replays::rules_for(options.match, settings.max_players + options.bots);
  if (!rules) return rules.error();
  settings.rules = std::move(*rules);
  settings.bots = options.bots;
  settings.carry_over = options.carry_over;
  return settings;
}

void play_locally(PlayOptions options, server::HostSettings settings, server::UdpSocket* socket,
                  Exchange& exchange) {
  options.session.join.wish = {};
  options.session.server_key.reset();
  if (settings.record_folder) {
    if (const auto error = replays::prepare_record_folder(*settings.record_folder)) {
      exchange.notify("this match is not being recorded: " + error->message);
      settings.record_folder.reset();
    }
  }
  LocalPlay(options, std::move(settings), socket, exchange).run();
}

}  // namespace kirkwood::client
