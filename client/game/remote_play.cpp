#include "client/game/remote_play.hpp"

#include <future>
#include <thread>

#include "client/game/participant.hpp"

namespace kirkwood::client {
namespace {

using protocol::SessionState;
using protocol::Time;
using Addresses = sim::Result<std::vector<protocol::Address>>;

/// A look-up cannot be interrupted, so it gets a thread that nobody has to wait for.
Addresses look_up(const RemoteOptions& options, const Exchange& exchange) {
  std::packaged_task<Addresses(const HostPort&)> task(options.resolver);
  std::future<Addresses> found = task.get_future();
  std::thread(std::move(task), options.server).detach();
  while (found.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
    if (exchange.quitting) return sim::Error{"left the game"};
  }
  return found.get();
}

}  // namespace

void play_remotely(const RemoteOptions& options, Exchange& exchange) {
  Addresses addresses = look_up(options, exchange);
  if (!addresses) return exchange.end(addresses.error().message);

  Participant participant(options.play, exchange, true, steady_now());
  protocol::Session& session = participant.session();
  SessionSocket socket(
      exchange.loop, std::move(*addresses),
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
