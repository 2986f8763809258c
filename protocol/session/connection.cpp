#include "protocol/session/connection.hpp"

#include <algorithm>

#include "protocol/secure/identity.hpp"
#include "protocol/wire/farewell.hpp"

namespace kirkwood::protocol {
namespace {

using namespace std::chrono_literals;

constexpr Time kRepeatInterval = 100ms;
/// For each step of the handshake, and between a server's notices to wait.
constexpr Time kStepLimit = 10s;
constexpr int kCookieRepeats = 8;

std::string versions(unsigned lowest, unsigned highest) {
  return std::to_string(lowest) + (lowest == highest ? "" : " to " + std::to_string(highest));
}

EndCause cause_of(Reason reason, bool of_room) {
  switch (reason) {
    case Reason::Full:
      return of_room ? EndCause::RoomFull : EndCause::Full;
    case Reason::OtherVersion:
      return EndCause::OtherVersion;
    case Reason::ShuttingDown:
      return EndCause::ShuttingDown;
    case Reason::TooManyAttempts:
      return EndCause::TooManyAttempts;
    case Reason::BadRequest:
      return EndCause::BadRequest;
    case Reason::Replaced:
      return EndCause::Replaced;
    case Reason::Left:
      return EndCause::Left;
    case Reason::Restarting:
      return EndCause::Restarting;
    case Reason::Removed:
      return EndCause::Removed;
    case Reason::Remade:
      return EndCause::Remade;
    case Reason::HostLeft:
      return EndCause::HostLeft;
    case Reason::TimedOut:
      return EndCause::ConnectionLost;
    case Reason::WrongPassword:
      return of_room ? EndCause::RoomPassword : EndCause::ServerPassword;
    case Reason::Other:
      break;
  }
  return EndCause::Other;
}

Ending ending_of(const wire::Goodbye& goodbye) {
  return {cause_of(goodbye.reason(), goodbye.of_room()),
          explain(goodbye.reason(), text_of(goodbye.text()))};
}

Ending ending_of(const Refusal& refusal) {
  const auto reason = static_cast<Reason>(refusal.reason);
  const std::string detail = "it speaks " +
                             versions(refusal.lowest_version, refusal.highest_version) +
                             ", and this program " + std::to_string(kProtocolVersion);
  return {cause_of(reason, false), explain(reason, reason == Reason::OtherVersion ? detail : "")};
}

}  // namespace

Connection::Connection(const SessionOptions& options, Time now, Purpose purpose)
    : options_(options), purpose_(purpose), last_heard_(now), next_send_(now) {
  hello_.ephemeral = ephemeral_.public_key;
}

// A player who was in a match should try again after a refusal that may pass. Their own last
// connection may be what fills the server or has their address at its limit, and a server that has
// just restarted is busy. But one who is sent away to make room must stay away.
Closure Connection::closure_for(Reason reason, Ending ending) const {
  const bool passes = reason == Reason::TimedOut || reason == Reason::Remade ||
                      reason == Reason::Restarting || reason == Reason::TooManyAttempts ||
                      (reason == Reason::Full && !joined());
  return {std::move(ending), passes, !joined()};
}

void Connection::progress(Time now) {
  answered_ = true;
  last_heard_ = now;
  next_send_ = now;
}

std::optional<Connection::Arrival> Connection::receive(Bytes datagram, Time now) {
  if (closure_) return std::nullopt;
  if (opener_) return receive_sealed(datagram, now);
  receive_handshake(datagram, now);
  return std::nullopt;
}

void Connection::receive_handshake(Bytes datagram, Time now) {
  const Echo echo = echo_of(hello_.ephemeral);
  if (const auto challenge = read_layout<Challenge>(datagram);
      challenge && challenge->echo == echo) {
    hello_.cookie = challenge->cookie;
    if (!answered_) progress(now);
  }
  if (const auto reply = read_layout<Accept>(datagram); reply && reply->echo == echo) {
    accept(*reply, now);
  }
  if (const auto refusal = read_layout<Refusal>(datagram); refusal && refusal->echo == echo) {
    receive_refusal(*refusal);
  }
}

void Connection::receive_refusal(const Refusal& refusal) {
  const auto reason = static_cast<Reason>(refusal.reason);
  // If the versions do meet, then our hello was damaged on the way, and the next may get through.
  if (reason == Reason::OtherVersion && offers_our_version(refusal)) return;
  // Nothing shows whether a refusal is intact, so it counts when it is said twice.
  if (refusal_ && std::ranges::equal(to_bytes(*refusal_), to_bytes(refusal)))
    closure_ = closure_for(reason, ending_of(refusal));
  refusal_ = refusal;
}

void Connection::accept(const Accept& accept, Time now) {
  const std::optional<NoiseOutcome> keys = noise_finish(hello_.opening(), ephemeral_, accept.noise);
  if (!keys) return;
  AcceptPayload payload;
  std::memcpy(&payload, keys->bytes.data(), sizeof payload);
  if (options_.server_key && *options_.server_key != keys->server_key) {
    closure_ =
        Closure{{EndCause::WrongServerKey, "the server's key is " + key_text(keys->server_key) +
                                               ", not the pinned one; this may be an impostor"}};
    return;
  }
  if (payload.version != kProtocolVersion) {
    closure_ = Closure{{EndCause::OtherVersion, explain(Reason::OtherVersion, "")}};
    return;
  }
  sealer_.emplace(keys->client_to_server, std::uint32_t{payload.connection});
  opener_.emplace(keys->server_to_client);
  if (!options_.password.empty())
    password_proof_ = password_proof(options_.password, keys->handshake_hash);
  JoinRequest join = options_.join;
  if (password_proof_) join.password_proof = password_proof_;
  if (options_.secret) join.identity = identity_for(*options_.secret, keys->server_key);
  const Bytes bytes = write_join(builder_, join);
  join_.assign(bytes.begin(), bytes.end());
  progress(now);
}

std::optional<Connection::Arrival> Connection::receive_sealed(Bytes datagram, Time now) {
  if (const std::optional<Challenge> challenge = read_layout<Challenge>(datagram)) {
    if (challenge->echo != Echo{} && std::ranges::count(recent_tags_, challenge->echo) > 0) {
      cookie_ = challenge->cookie;
      cookie_repeats_ = kCookieRepeats;
    }
    return std::nullopt;
  }
  const std::optional<Opened> opened = opener_->open(datagram, plain_);
  const auto* snapshot = opened ? verified_root<wire::Snapshot>(opened->plain) : nullptr;
  if (snapshot == nullptr) return std::nullopt;
  last_heard_ = now;
  if (const wire::Goodbye* goodbye = snapshot->goodbye()) {
    closure_ = closure_for(goodbye->reason(), ending_of(*goodbye));
    return std::nullopt;
  }
  if (!opened->newest) return std::nullopt;
  if (snapshot->wait_reason() != nullptr) {
    wait_reason_ = read_wait_reason(text_of(snapshot->wait_reason()));
    return std::nullopt;
  }
  wait_reason_.clear();
  const auto counter = static_cast<std::uint32_t>(opened->counter);
  const std::uint32_t step = counter - acks_.newest;
  acks_ = {counter, (step < 32 ? acks_.bits << step : 0) | 1};
  return Arrival{*snapshot, step > 1};
}

Time Connection::update(Time now, SendDatagram send) {
  const Time limit = last_heard_ + (joined() ? kSilenceLimit : kStepLimit);
  if (!closure_ && now >= limit && !sealer_ && refusal_)
    closure_ = Closure{ending_of(*refusal_), true, true};
  if (!closure_ && now >= limit) {
    closure_ =
        Closure{answered_ ? Ending{EndCause::ConnectionLost, "the server stopped answering"}
                          : Ending{EndCause::NoAnswer,
                                   "no answer from the server; check its address, that it is "
                                   "running, and that its UDP port is open and forwarded"},
                true};
  }
  if (closure_) return kNever;
  if (joined()) return limit;
  if (now >= next_send_) {
    next_send_ = now + kRepeatInterval;
    if (sealer_) {
      if (purpose_ == Purpose::Join) send_sealed(join_, send);
      // Our address has changed since the hello, and no snapshot can come until it is proved.
      if (Report proof; cookie_repeats_ > 0) send_report(proof, send);
    } else {
      send(to_bytes(hello_));
    }
  }
  return next_send_;
}

void Connection::send_report(Report& report, SendDatagram send) {
  if (!sealer_) return;
  report.acks = acks_;
  if (cookie_repeats_ > 0) {
    --cookie_repeats_;
    report.cookie = cookie_;
  }
  send_sealed(write_report(builder_, report), send);
}

void Connection::send_list_request(std::uint32_t number, ListPlace place, SendDatagram send) {
  send_sealed(write_list_request(builder_, {number, place, password_proof_}), send);
}

void Connection::send_sealed(Bytes plain, SendDatagram send) {
  DatagramBuffer buffer;
  const Bytes datagram = sealer_->seal(plain, buffer);
  recent_tags_[sealer_->counter() % recent_tags_.size()] = echo_of(datagram.last(kTagBytes));
  send(datagram);
}

}  // namespace kirkwood::protocol
