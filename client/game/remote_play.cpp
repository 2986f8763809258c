#include "client/game/remote_play.hpp"

#include <future>

#include "client/game/participant.hpp"

namespace kirkwood::client {
namespace {

using protocol::SessionState;
using protocol::Time;

FoundAddresses await(const LookUp& look_up, const Exchange& exchange) {
  std::future<FoundAddresses> found = look_up_in_background(look_up);
  while (found.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
    if (exchange.quitting) return sim::Error{"left the game"};
  }
  return found.get();
}

}  // namespace

void play_remotely(const RemoteOptions& options, Exchange& exchange) {
  const LookUp look_up = [resolver = options.resolver, name = options.server] {
    return resolver(name);
  };
  FoundAddresses addresses = await(look_up, exchange);
  if (!addresses) return exchange.end(addresses.error().message);
  ServerAddresses server(std::move(*addresses), look_up);

  Participant participant(options.play, exchange, true, steady_now());
  protocol::Session& session = participant.session();
  SessionSocket socket(
      exchange.loop, server,
      [&](protocol::Bytes datagram, Time now) { session.receive(datagram, now); }, steady_now());
  const auto send = [&](protocol::Bytes datagram) { socket.send(datagram); };

  while (!exchange.quitting) {
    const Time now = steady_now();
    socket.follow(session, now);
    const Time due = participant.update(now, send);
    participant.publish(now, now, true);
    if (session.state() == SessionState::Ended) {
      // After a goodbye, the server's closed port is no news.
      const std::string trouble = session.answered() ? "" : socket.trouble();
      return exchange.end(session.explanation() + (trouble.empty() ? "" : " (" + trouble + ")"));
    }
    exchange.loop.wait(due);
  }
  session.leave(send);
}

}  // namespace kirkwood::client
