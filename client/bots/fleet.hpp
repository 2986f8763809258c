#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "client/net/network_simulator.hpp"
#include "client/net/server_addresses.hpp"
#include "protocol/session/connection.hpp"

namespace kirkwood::client {

struct FleetSettings {
  std::size_t clients = 1;
  std::size_t seats = 1;
  std::size_t rooms = 0;             ///< Above 0, spreads the clients over room-1, room-2, ...
  protocol::SessionOptions session;  ///< For every client; the fleet gives the names and secrets.
  /// For the players, numbered if there are several. Without it they are "Pilot 1" and so on.
  std::string name;
  /// The user's. With it, a player of the same name is the same player in every run.
  std::optional<protocol::Key> user_secret;
  /// From when every client has joined or failed to. Without it, play goes on until a signal.
  std::optional<protocol::Time> play_time;
  LinkQuality link;
  std::uint64_t seed = 1;
  /// Optional. Told why the server keeps a client waiting, once for each of the first few reasons.
  std::function<void(const std::string& reason)> on_wait;
};

/// Rates are means over the time that clients played, and zero if none did.
struct FleetSummary {
  std::size_t clients = 0;
  std::size_t connected = 0;  ///< Joined at some time.
  std::size_t dropped = 0;    ///< Joined, and then gave up, was sent away or is still reconnecting.
  std::uint64_t reconnections = 0;
  double seconds = 0;
  double snapshots_per_client_per_s = 0;
  double late_inputs_per_client_per_s = 0;
  double down_kbps_per_client = 0;
  double up_kbps_per_client = 0;
  std::size_t max_datagram_bytes = 0;
  double cpu_share = 0;  ///< Of one core. Near 1, the bots limit a load test, and not the server.
  std::map<std::string, std::size_t> problems;  ///< How many clients had each.

  bool all_played() const { return connected == clients && dropped == 0; }
};

/// Plays on the calling thread until the time is up, SIGINT or SIGTERM arrives, or no client is
/// left; then the clients leave. Raises the process's limit on open files, or fails if it can't.
sim::Result<FleetSummary> run_fleet(const FleetSettings& settings, ServerAddresses& server);

}  // namespace kirkwood::client
