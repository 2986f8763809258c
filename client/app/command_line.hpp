#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "client/export/request.hpp"
#include "client/net/destination.hpp"
#include "protocol/session/connection.hpp"
#include "sim/rules/match_spec.hpp"

namespace kirkwood::client {

/// What the command line asks of `kirkwood-client`. Everything in it has been checked.
struct Launch {
  std::optional<HostPort> server;
  std::string site;  ///< Of the link that named it, if one did.
  bool unlisted = false;
  bool locked = false;
  std::optional<std::string> room;
  std::string password;
  std::optional<protocol::Key> server_key;
  bool spectate = false;
  bool list = false;  ///< Print the server's rooms, and open no window.
  bool json = false;

  std::optional<std::size_t> players;
  std::vector<std::string> names;  ///< By seat; there may be fewer than players.
  sim::MatchSpec spec;             ///< From the flags, and from a link where they are silent.
  bool autopilot = false;

  std::optional<std::string> identity;  ///< The code in an identity's link, to ask about.
  std::string replay;
  std::optional<std::array<int, 2>> size;  ///< Of the window. It overrides a saved full screen.
  std::uint64_t frames = 0;                ///< Exit after drawing this many; 0 for no limit.
  std::string screenshot;
  std::optional<ExportRequest> exporting;  ///< Write that file, and open no window.

  /// What is set already stays.
  void go_to(const Destination& destination) {
    identity = destination.identity;
    if (identity) return;
    server = destination.server;
    site = destination.site;
    if (!room) room = destination.room;
    if (!players) players = destination.players;
    spectate = spectate || destination.spectate;
    spec = spec.or_else(destination.spec);
    unlisted = destination.unlisted;
    locked = destination.locked;
  }
  std::size_t seat_count() const {
    return spectate ? 0 : players.value_or(std::max<std::size_t>(names.size(), 1));
  }
  /// Whether a match starts at once, without the menu.
  bool starts_match() const {
    return server || players || autopilot || spectate || spec != sim::MatchSpec{};
  }
};

/// The launch, or the exit code once help, the version or a fault has been printed.
std::variant<Launch, int> read_client_command_line(int argc, const char* const* argv);

}  // namespace kirkwood::client
