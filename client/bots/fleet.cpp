#include "client/bots/fleet.hpp"

#include <algorithm>
#include <ctime>
#include <set>
#include <thread>
#include <vector>

#include "client/bots/bot.hpp"
#include "sim/math/random.hpp"
#include "sim/os/clock.hpp"
#include "sim/os/process.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::client {
namespace {

using namespace std::chrono_literals;
using protocol::kNever;
using protocol::SessionState;
using protocol::Time;

// Clients come and go in turn, since a burst would overflow the server's socket buffer.
constexpr Time kJoinInterval = 4ms;
constexpr Time kLeaveInterval = 250us;
// In a large fleet, waking for each datagram and tick would cost more than handling them.
constexpr std::size_t kFewBots = 32;
constexpr Time kPassInterval = 1ms;
constexpr std::uint64_t kSpareFiles = 32;
constexpr std::size_t kMaxWaitReasons = 16;

std::optional<sim::Error> allow_sockets(std::size_t count) {
  const std::uint64_t needed = count + kSpareFiles;
  const std::uint64_t limit = os::allow_open_files(needed);
  if (limit >= needed) return std::nullopt;
  return sim::Error{std::to_string(count) + " clients need " + std::to_string(needed) +
                    " open files, but the hard limit (ulimit -Hn) is " + std::to_string(limit)};
}

std::string player_name(const FleetSettings& settings, std::size_t index) {
  const std::string number = " " + std::to_string(index + 1);
  if (settings.name.empty()) return "Pilot" + number;
  if (settings.clients * settings.seats == 1) return settings.name;
  return sim::typed_name(settings.name, sim::Name::kMaxBytes - number.size()) + number;
}

class Fleet {
 public:
  Fleet(const FleetSettings& settings, ServerAddresses& server)
      : settings_(settings), server_(server), random_(settings.seed) {
    loop_.catch_stop_signals();
  }

  FleetSummary run() {
    start_measuring();
    join();
    if (!interrupted()) play();
    FleetSummary summary = summarise();
    leave();
    return summary;
  }

 private:
  bool interrupted() const { return loop_.stop_signals() > 0; }

  /// Updates the bots that are due, and returns when the next one is. With at most one pass for
  /// each wake-up, a scan costs less than keeping a heap in order.
  Time update_bots() {
    if (bots_.size() > kFewBots)
      std::this_thread::sleep_for(last_pass_ + kPassInterval - os::steady_now());
    const Time now = os::steady_now();
    last_pass_ = now;
    Time next = kNever;
    for (const auto& bot : bots_) {
      if (bot->due() <= now) {
        bot->update(os::steady_now());
        mention_wait(bot->session().wait_reason());
      }
      next = std::min(next, bot->due());
    }
    return next;
  }

  void mention_wait(const std::string& reason) {
    if (reason.empty() || !settings_.on_wait || wait_reasons_.size() == kMaxWaitReasons) return;
    if (wait_reasons_.insert(reason).second) settings_.on_wait(reason);
  }

  void add_bot() {
    const std::size_t index = bots_.size();
    protocol::SessionOptions options = settings_.session;
    if (settings_.rooms > 0) {
      options.join.room = "room-" + std::to_string(index % settings_.rooms + 1);
    }
    for (std::size_t seat = 0; seat < settings_.seats; ++seat) {
      options.join.names.push_back(player_name(settings_, index * settings_.seats + seat));
    }
    options.join.pilot = sim::Pilot::Bot;
    options.secret = settings_.user_secret
                         ? bot_secret(*settings_.user_secret, options.join.names[0])
                         : protocol::random_key();
    bots_.push_back(std::make_unique<Bot>(loop_, server_, std::move(options), settings_.link,
                                          sim::Random(random_).next(), os::steady_now()));
  }

  void join() {
    const auto connecting = [](const auto& bot) {
      return bot->session().state() == SessionState::Connecting;
    };
    Time next_join = os::steady_now();
    while (!interrupted()) {
      if (os::steady_now() >= next_join) {
        add_bot();
        next_join = bots_.size() < settings_.clients ? os::steady_now() + kJoinInterval : kNever;
      }
      const Time due = update_bots();
      if (next_join == kNever && std::ranges::none_of(bots_, connecting)) return;
      loop_.wait(std::min(due, next_join));
    }
  }

  void start_measuring() {
    started_ = os::steady_now();
    started_cpu_ = os::cpu_time();
    for (const auto& bot : bots_) bot->restart_traffic(started_);
  }

  void play() {
    start_measuring();
    const Time end = settings_.play_time ? started_ + *settings_.play_time : kNever;
    while (!interrupted() && os::steady_now() < end) {
      const Time due = update_bots();
      if (due == kNever) return;
      loop_.wait(std::min(due, end));
    }
  }

  /// A further signal cuts this short.
  void leave() {
    const int signals = loop_.stop_signals();
    const Time start = os::steady_now();
    std::size_t left = 0;
    const auto next_turn = [&] {
      return left < bots_.size() ? start + kLeaveInterval * static_cast<int>(left) : kNever;
    };
    while (loop_.stop_signals() == signals) {
      while (os::steady_now() >= next_turn()) bots_[left++]->leave(os::steady_now());
      const Time due = std::min(update_bots(), next_turn());
      if (due == kNever) return;
      loop_.wait(due);
    }
  }

  FleetSummary summarise() const {
    FleetSummary summary{.clients = settings_.clients};
    summary.seconds = protocol::to_seconds(os::steady_now() - started_);
    const double cpu_s = (os::cpu_time() - started_cpu_).count();
    Traffic total;
    for (const auto& bot : bots_) {
      const SessionState state = bot->session().state();
      summary.connected += bot->has_joined() ? 1 : 0;
      summary.dropped += bot->has_joined() && state != SessionState::Playing ? 1 : 0;
      summary.reconnections += bot->session().stats().reconnections;
      summary.max_datagram_bytes = std::max(summary.max_datagram_bytes, bot->max_datagram_bytes());
      if (state != SessionState::Playing) ++summary.problems[bot->problem()];
      total.played += bot->traffic().played;
      total.snapshots += bot->traffic().snapshots;
      total.late_inputs += bot->traffic().late_inputs;
      total.down_bytes += bot->traffic().down_bytes;
      total.up_bytes += bot->traffic().up_bytes;
    }
    if (bots_.size() < settings_.clients) {
      summary.problems["stopped before joining"] += settings_.clients - bots_.size();
    }
    if (total.played <= Time::zero()) return summary;
    const auto per_second = [&](std::uint64_t count) {
      return static_cast<double>(count) / protocol::to_seconds(total.played);
    };
    summary.snapshots_per_client_per_s = per_second(total.snapshots);
    summary.late_inputs_per_client_per_s = per_second(total.late_inputs);
    summary.down_kbps_per_client = per_second(total.down_bytes) * 8 / 1000;
    summary.up_kbps_per_client = per_second(total.up_bytes) * 8 / 1000;
    summary.cpu_share = cpu_s / summary.seconds;
    return summary;
  }

  const FleetSettings& settings_;
  ServerAddresses& server_;
  std::uint64_t random_;
  SocketLoop loop_;
  std::vector<std::unique_ptr<Bot>> bots_;
  std::set<std::string> wait_reasons_;
  Time last_pass_{};
  Time started_{};
  std::chrono::duration<double> started_cpu_{};
};

}  // namespace

sim::Result<FleetSummary> run_fleet(const FleetSettings& settings, ServerAddresses& server) {
  KIRKWOOD_ASSERT(settings.clients > 0);
  if (std::optional<sim::Error> error = allow_sockets(settings.clients)) return *error;
  return Fleet(settings, server).run();
}

}  // namespace kirkwood::client
