#include "client/bots/bot.hpp"

#include <algorithm>

#include "sim/math/random.hpp"

namespace kirkwood::client {

using protocol::Bytes;
using protocol::SessionState;
using protocol::Time;

namespace {

/// Weaves about, with a new turn every half second, and fires half of the time.
sim::Input fly_blind(std::uint64_t seed, sim::Tick tick) {
  std::uint64_t state = seed + tick / 30 * 0x1'0000'0001;
  sim::Random random(state);
  sim::Input input{.thrust = {0, 0, -127}};
  // The tremor makes every input differ from the last, as a hand on a mouse does.
  for (auto& axis : input.turn) {
    axis = static_cast<std::int16_t>(random.around_zero(20'000) +
                                     static_cast<float>(tick * tick % 97));
  }
  input.buttons = random.below(2) == 0 ? sim::Input::kFire : 0;
  return input;
}

}  // namespace

protocol::Key bot_secret(const protocol::Key& user_secret, const std::string& name) {
  return protocol::hmac_sha256(user_secret, protocol::bytes_of("kirkwood bot "),
                               protocol::bytes_of(sim::lowered(name)));
}

Bot::Bot(SocketLoop& loop, ServerAddresses& server, protocol::SessionOptions options,
         const LinkQuality& link, std::uint64_t seed, Time now)
    : due_(now),
      session_due_(now),
      blind_(options.blind),
      seed_(seed),
      session_(std::move(options), now),
      up_(link, sim::Random(seed).next()),
      down_(link, sim::Random(seed).next()),
      socket_(
          loop, server, [this](Bytes datagram, Time at) { receive(datagram, at); }, now) {
  for (std::size_t i = 0; i < protocol::kMaxSeatsPerClient; ++i) {
    pilots_.emplace_back(sim::Random(seed).next());
  }
  session_.choose({.ready = {true, true, true, true}});
}

void Bot::count(Bytes datagram, std::uint64_t& bytes) {
  max_datagram_bytes_ = std::max(max_datagram_bytes_, datagram.size());
  if (measuring()) bytes += datagram.size() + socket_.header_bytes();
}

void Bot::receive(Bytes datagram, Time now) {
  count(datagram, traffic_.down_bytes);
  if (session_.state() != SessionState::Playing) due_ = now;
  down_.send(datagram, now, [&](Bytes arrived) { session_.receive(arrived, now); });
  due_ = std::min(due_, down_.next_due());
}

void Bot::send(Bytes datagram, Time now) {
  count(datagram, traffic_.up_bytes);
  up_.send(datagram, now, [this](Bytes arrived) { socket_.send(arrived); });
}

void Bot::update(Time now) {
  down_.deliver_due(now, [&](Bytes arrived) { session_.receive(arrived, now); });
  measure(now);
  if (now >= session_due_ || !joined_ || session_.state() != SessionState::Playing) {
    socket_.follow(session_, now);
    session_due_ = session_.update(
        now,
        [this](const protocol::View& view, sim::SeatId seat, std::size_t index) {
          if (held_) return *held_;
          return blind_ ? fly_blind(seed_ + index, view.tick) : pilots_[index].fly(view, seat);
        },
        [&](Bytes datagram) { send(datagram, now); });
    session_.clear_events();
  }
  if (!joined_ && session_.state() == SessionState::Playing) {
    joined_ = true;
    restart_traffic(now);
  }
  up_.deliver_due(now, [this](Bytes arrived) { socket_.send(arrived); });
  const bool listening = session_.state() != SessionState::Ended;
  due_ = std::min({session_due_, up_.next_due(), listening ? down_.next_due() : protocol::kNever});
}

void Bot::leave(Time now) {
  session_.leave([&](Bytes datagram) { send(datagram, now); });
  update(now);
}

void Bot::restart_traffic(Time now) {
  if (!measuring()) return;
  traffic_ = {};
  measured_from_ = now;
  stats_before_ = session_.stats();
}

void Bot::measure(Time now) {
  if (!measuring()) return;
  traffic_.played = now - measured_from_;
  traffic_.snapshots = session_.stats().snapshots - stats_before_.snapshots;
  traffic_.late_inputs = session_.stats().late_inputs - stats_before_.late_inputs;
}

std::string Bot::problem() const {
  const SessionState state = session_.state();
  if (state == SessionState::Playing) return "";
  std::string text = session_.explanation();
  if (state == SessionState::Connecting) text = "stopped before joining";
  if (state == SessionState::Reconnecting) text = "the connection was lost and is not back yet";
  if (state != SessionState::Ended && !session_.wait_reason().empty()) {
    return "stopped while waiting: " + session_.wait_reason();
  }
  // After a goodbye, the server's closed port is no news.
  const bool unexplained = state == SessionState::Reconnecting || !session_.answered();
  const std::string trouble = unexplained ? socket_.trouble() : "";
  return trouble.empty() ? text : text + " (" + trouble + ")";
}

}  // namespace kirkwood::client
