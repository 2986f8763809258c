#include <iostream>

#include "client/bots/command_line.hpp"
#include "client/bots/report.hpp"
#include "client/net/list_command.hpp"
#include "client/settings/token.hpp"
#include "protocol/net/sockets.hpp"

namespace kirkwood::client {
namespace {

sim::Result<FleetSummary> play(const BotsRequest& request) {
  const LookUp look_up = [name = request.server] {
    return protocol::look_up_host(name.host, name.port);
  };
  const FoundAddresses addresses = look_up();
  if (!addresses) return addresses.error();
  ServerAddresses server(*addresses, look_up);
  if (request.web_socket) server.web_host = text_of(request.server);
  FleetSettings fleet = request.fleet;
  if (!fleet.name.empty()) {
    const Loaded<PlayerToken> token = load_token(user_files().token);
    if (!token.problem.empty()) std::cerr << "kirkwood-bots: " << token.problem << '\n';
    fleet.user_secret = token.value;
  }
  fleet.on_wait = [](const std::string& reason) {
    std::cerr << "kirkwood-bots: waiting: " << reason << '\n';
  };
  return run_fleet(fleet, server);
}

int run(const BotsRequest& request) {
  if (request.list) {
    return print_rooms(
        {"kirkwood-bots", request.server, request.web_socket, request.fleet.session, request.json});
  }
  const sim::Result<FleetSummary> played = play(request);
  const std::size_t clients = request.fleet.clients;
  const FleetSummary summary =
      played ? *played
             : FleetSummary{.clients = clients, .problems = {{played.error().message, clients}}};
  print_summary(summary, request.json);
  if (!std::cout.flush()) {
    std::cerr << "kirkwood-bots: cannot write the summary to stdout\n";
    return 1;
  }
  return summary.all_played() ? 0 : 1;
}

}  // namespace
}  // namespace kirkwood::client

int main(int argc, char** argv) {
  const auto parsed = kirkwood::client::read_bots_command_line(argc, argv);
  if (const int* exit_code = std::get_if<int>(&parsed)) return *exit_code;
  return kirkwood::client::run(std::get<0>(parsed));
}
