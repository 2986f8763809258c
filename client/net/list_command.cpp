#include "client/net/list_command.hpp"

#include <iostream>

#include "client/net/sockets.hpp"
#include "protocol/session/lister.hpp"
#include "protocol/wire/listing_json.hpp"

namespace kirkwood::client {
namespace {

using protocol::Bytes;
using protocol::Time;

sim::Result<protocol::ServerReport> ask(const ListCommand& command) {
  const FoundAddresses addresses = protocol::look_up_host(command.server.host, command.server.port);
  if (!addresses) return addresses.error();
  ServerAddresses server(*addresses);
  if (command.web_socket) server.web_host = text_of(command.server);
  SocketLoop loop;
  protocol::Lister lister(command.session, os::steady_now());
  SessionSocket socket(
      loop, server, [&](Bytes datagram, Time now) { lister.receive(datagram, now); },
      os::steady_now());
  const auto send = [&](Bytes datagram) { socket.send(datagram); };
  for (;;) {
    if (std::optional<protocol::ServerReport> report = lister.take_report()) {
      lister.leave(send);
      return std::move(*report);
    }
    const Time now = os::steady_now();
    socket.follow(protocol::SessionState::Connecting, lister.answered(), now);
    const Time due = lister.update(now, send);
    if (lister.closure()) return sim::Error{lister.closure()->explanation};
    loop.wait(due);
  }
}

std::string listing_text(const protocol::Listing& listing) {
  std::string text = listing.server_name + (listing.motd.empty() ? "" : ": " + listing.motd) + '\n';
  for (const protocol::ListedRoom& room : listing.rooms) {
    text += "  " + sim::in_quotes(room.name) + ": " + std::string(sim::mode_name(room.mode)) +
            ", " + room.level_name + ", " + std::to_string(room.players) + " of " +
            std::to_string(room.max_players) + " players" + (room.locked ? ", locked\n" : "\n");
  }
  return listing.rooms.empty() ? text + "  No room is open.\n" : text;
}

}  // namespace

int print_rooms(const ListCommand& command) {
  const auto fail = [&](const std::string& cause) {
    std::cerr << command.program << ": cannot list the rooms: " << cause << '\n';
    return 1;
  };
  const sim::Result<protocol::ServerReport> report = ask(command);
  if (!report) return fail(report.error().message);
  if (report->listing.locked && command.session.password.empty())
    return fail("this server needs a password");
  std::cout << (command.json ? protocol::listing_json(report->listing)
                             : listing_text(report->listing));
  return std::cout.flush() ? 0 : fail("stdout cannot be written");
}

}  // namespace kirkwood::client
