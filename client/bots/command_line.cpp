#include "client/bots/command_line.hpp"

#include <CLI/CLI.hpp>
#include <iostream>

#include "client/net/join_flags.hpp"
#include "replays/version/version.hpp"
#include "sim/base/text.hpp"
#include "sim/typed/text.hpp"

namespace kirkwood::client {
namespace {

constexpr int kUsageExit = 2;
constexpr std::uint64_t kMaxClients = 10'000;
constexpr double kMaxSeconds = 10'000'000;
constexpr double kMaxDelayMs = 2000;
constexpr double kMaxKbps = 10'000'000;
/// Nothing gets through in time, and delays still fit the clock.
constexpr double kLeastKbps = 0.001;
constexpr const char* kFooter = R"(Exit codes:
  0 all played to the end, 1 a client couldn't join or was dropped, 2 wrong usage

Examples:
  kirkwood-bots localhost --clients 4 --seconds 30
  kirkwood-bots [::1]:7777 --seats 2 --latency 75 --jitter 20 --loss 5
  kirkwood-bots ws://localhost:7777 --seconds 30
  kirkwood-bots localhost --bandwidth 128 --seconds 30
  kirkwood-bots localhost --clients 1000 --rooms 125 --seconds 60 --json
The last needs a server with --max-clients-per-address 0 --max-rooms 125.)";

using sim::Flags;

protocol::Time from_seconds(double seconds) {
  return std::chrono::round<protocol::Time>(std::chrono::duration<double>(seconds));
}

/// Returns the fault, or nothing.
std::string read_address(const std::string& text, BotsRequest& request) {
  std::string_view address = sim::unwrapped(text);
  request.web_socket = sim::lowered(address).starts_with("ws://");
  if (request.web_socket && address.ends_with("/ws")) address.remove_suffix(3);
  const sim::Result<HostPort> server = typed_host_port(address, request.web_socket ? "ws" : "udp");
  if (server) request.server = *server;
  return server.error().message;
}

void declare_fleet(const Flags& flags, FleetSettings& fleet) {
  flags.whole("--clients", fleet.clients, 1, kMaxClients, "Connections; 1 by default");
  flags.whole("--seats", fleet.seats, 1, protocol::kMaxSeatsPerClient,
              "Ships per client, 1 (the default) to 4");
  flags.text("--name", "NAME",
             "For the players, who are then the same players in each of your runs",
             [flags, &fleet](const std::string& text) {
               fleet.name = name_in_flag(flags, text, sim::Name::kMaxBytes);
               return protocol::check_join({.names = {fleet.name}}).value_or(sim::Error{}).message;
             });
  CLI::Option* room =
      declare_room(flags, [&](const std::string& name) { fleet.session.join.room = name; });
  flags.whole("--rooms", fleet.rooms, 1, kMaxClients, "Spread evenly over room-1 to room-N")
      ->excludes(room);
  flags.number("--seconds", "S", kMaxSeconds,
               "How long to play once all have joined; until interrupted by default",
               [&](double seconds) { fleet.play_time = from_seconds(seconds); });
  flags.whole("--seed", fleet.seed, 0, UINT64_MAX, "For the pilots and the link; 1 by default");
}

void declare_session(const Flags& flags, protocol::SessionOptions& session,
                     std::optional<std::uint8_t>& level) {
  sim::MatchSpec& spec = session.join.spec;
  flags.mode(spec.mode, "For a new room: " + sim::list_of_modes());
  flags.whole("--level", level, 1, UINT8_MAX, "For a new room: a built-in level");
  flags.whole("--bots", spec.bots, 0, sim::kMaxSeats - 1, "For a new room: the server's own bots");
  declare_password(flags, session.password);
  declare_server_key(flags, session.server_key);
}

void declare_link(const Flags& flags, LinkQuality& link) {
  flags.number("--latency", "MS", kMaxDelayMs, "Delay in each direction",
               [&](double ms) { link.latency = from_seconds(ms / 1000); });
  flags.number("--jitter", "MS", kMaxDelayMs, "The most that each delay differs from that",
               [&](double ms) { link.jitter = from_seconds(ms / 1000); });
  flags.number("--loss", "PCT", 100, "Datagrams lost in each direction",
               [&](double percent) { link.loss = percent / 100; });
  flags.number("--duplicate", "PCT", 100, "Datagrams doubled in each direction",
               [&](double percent) { link.duplication = percent / 100; });
  flags.number(
      "--bandwidth", "KBPS", kMaxKbps,
      "Each client's kbit/s in each direction, behind a 64 kB queue; 0, the default, is no limit",
      [&](double kbps) { link.bandwidth_kbps = kbps > 0 ? std::max(kbps, kLeastKbps) : 0; });
}

}  // namespace

std::variant<BotsRequest, int> read_bots_command_line(int argc, const char* const* argv) {
  BotsRequest request;
  CLI::App app("Headless Kirkwood clients that play over the real protocol.", "kirkwood-bots");
  app.set_version_flag("--version", replays::version_line("kirkwood-bots"));
  app.footer(kFooter);
  const Flags flags(app);
  flags
      .text("server", "HOST[:PORT]",
            "A server's name or address, after ws:// for its web port; port 7777 by default",
            [&](const std::string& text) { return read_address(text, request); })
      ->required();
  declare_fleet(flags, request.fleet);
  std::optional<std::uint8_t> level;
  declare_session(flags, request.fleet.session, level);
  declare_link(flags, request.fleet.link);
  app.add_flag("--blind", request.fleet.session.blind,
               "Fly and fire at random without looking, which takes half the CPU");
  app.add_flag("--list", request.list, "Print the server's rooms, and exit");
  app.add_flag("--json", request.json, "Print one JSON object");
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& done) {
    return app.exit(done);
  } catch (const CLI::ParseError& error) {
    std::cerr << "kirkwood-bots: " << sim::to_plain_text(error.what())
              << "\nRun with --help for more information.\n";
    return kUsageExit;
  }
  if (request.fleet.rooms > request.fleet.clients)
    flags.warn("--rooms is over --clients, so only " + std::to_string(request.fleet.clients) +
               " get one");
  if (level) request.fleet.session.join.spec.levels = sim::LevelChoice::from(*level);
  return request;
}

}  // namespace kirkwood::client
