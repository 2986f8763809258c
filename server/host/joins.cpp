// From agreed keys into a room, and out again.

#include "server/host/host.hpp"
#include "server/log.hpp"

namespace kirkwood::server {
namespace {

using protocol::Reason;
using protocol::Time;
using Stage = Peer::Stage;

constexpr Time kEnteringLimit = std::chrono::seconds(30);
/// Long enough for a client on a slow, lossy link to hear why it was closed.
constexpr Time kLinger = std::chrono::seconds(3);

std::string describe(const Peer& peer) {
  std::string text = "room " + sim::in_quotes(peer.join.room) + ": ";
  for (const std::string& name : peer.join.names) text += sim::in_quotes(name) + " ";
  return text + (peer.join.names.empty() ? "a spectator at " : "at ") + peer.path.remote.text();
}

}  // namespace

std::optional<Rejection> Host::check_password(Peer& peer, Time now) const {
  if (settings_.password.empty()) return std::nullopt;
  if (!peer.join.password_proof) return Rejection{Reason::WrongPassword, "this server needs one"};
  // Even the right one is refused, or the answer would tell a guesser all that they want.
  if (peer.usage->wrong_passwords.available(now) < 1) {
    return Rejection{Reason::TooManyAttempts, "wait 10 seconds before the next password"};
  }
  if (protocol::same_secret(*peer.join.password_proof,
                            protocol::password_proof(settings_.password, peer.handshake_hash))) {
    return std::nullopt;
  }
  peer.usage->wrong_passwords.spend(1, now);
  return Rejection{Reason::WrongPassword};
}

void Host::receive_join(Peer& peer, const wire::Join& join, Time now) {
  sim::Result<protocol::JoinRequest> request = protocol::read_join(join);
  if (!request) return close(peer, {Reason::BadRequest, request.error().message}, now);
  peer.join = std::move(*request);
  std::optional<Rejection> rejection = check_password(peer, now);
  if (!rejection && shutting_down_) rejection = Rejection{lobby_.shutdown_reason()};
  if (!rejection) rejection = lobby_.enter(peer.join, *peer.usage, now);
  if (rejection) return close(peer, *rejection, now);
  peer.stage = Stage::Entering;
  peer.expires = now + kEnteringLimit;
}

void Host::link_to_room(Peer& peer) {
  Room* room = lobby_.find(peer.join.room);
  if (room == nullptr) return;
  if (peer.link == nullptr) {
    std::vector<Applicant> players;
    for (const std::string& name : peer.join.names) {
      players.push_back(
          {sim::Name::from(name), protocol::token_hash(peer.join.token, players.size())});
    }
    peer.link =
        std::make_unique<Link>(peer.sealer, peer.path, std::move(players), room->capacities());
  }
  if (room->admit(*peer.link)) peer.stage = Stage::Linked;
}

void Host::follow_link(Peer& peer, Time now) {
  const bool closed = peer.link->closed;
  if (peer.link->seated && !peer.announced) {
    peer.announced = true;
    ++facilities_.counters.joins;
    log(LogLevel::Info, describe(peer) + " joined");
  }
  if (!closed) return;
  peer.sealer = peer.link->sealer;  // with its counter: a nonce must never be used twice
  close(peer, {peer.link->reason, peer.link->detail}, now);
}

void Host::close(Peer& peer, Rejection farewell, Time now) {
  const std::string why = protocol::explain(farewell.reason, farewell.detail);
  if (peer.announced) {
    log(LogLevel::Info, describe(peer) + " is gone: " + why);
  } else {
    ++facilities_.counters.refusals;
    log(farewell.reason == Reason::TimedOut ? LogLevel::Debug : LogLevel::Info,
        "refused " + peer.path.remote.text() + ": " + why);
  }
  if (peer.stage != Stage::Accepted) lobby_.leave(peer.join.room);
  --peer.usage->clients;
  peer.usage = nullptr;
  peer.link.reset();
  peer.stage = Stage::Closed;
  peer.farewell = std::move(farewell);
  peer.expires = now + kLinger;
}

}  // namespace kirkwood::server
