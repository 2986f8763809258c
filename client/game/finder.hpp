#pragma once

// Finding games: which servers are on the local network, and what rooms any server has.

#include <list>
#include <mutex>

#include "client/game/platform.hpp"
#include "protocol/session/lister.hpp"

namespace kirkwood::client {

struct FoundServer {
  HostPort address;
  bool is_local = false;                         ///< It answered a search of the local network.
  std::optional<protocol::ServerReport> report;  ///< Unless it has yet to answer, or has `trouble`.
  std::string trouble;                           ///< Why it gives no report, for the player.
};

/// Keeps asking servers for their rooms, for as long as it lives. Its methods are for the main
/// thread, and none waits.
class Finder final : private Pollable {
 public:
  static constexpr std::size_t kMostLocalServers = 32;
  /// A search calls on this many ports, from the default one up.
  static constexpr std::uint16_t kPortsSearched = 8;

  /// `on_change` is called on the updating thread, when `ask` or `search_local_network` may give
  /// something new.
  Finder(Platform& platform, std::function<void()> on_change);
  ~Finder() override;

  /// Starts to ask that server, or starts again if the password is a new one.
  FoundServer ask(const HostPort& server, const std::string& password);
  /// Starts the search, and returns those that have answered it, in the order in which they did.
  /// The search is a hello without a cookie, so a server of any release answers, and in few bytes.
  std::vector<FoundServer> search_local_network();

 private:
  struct Probe {
    FoundServer found;
    std::string password;
    bool is_stale = true;  ///< Its password has changed, or it has not begun.

    // For the updating thread alone.
    std::unique_ptr<ServerChannel> channel;
    std::optional<protocol::Lister> lister;
    protocol::Time retry_at{};
    protocol::Time heard_locally_at{};
  };

  protocol::Time poll(protocol::Time now) override;
  protocol::Time search(protocol::Time now);
  protocol::Time update(Probe& probe, protocol::Time now);
  void hear(protocol::Bytes datagram, const protocol::Address& from, protocol::Time now);
  void give_up(Probe& probe, std::string trouble, protocol::Time retry_at);
  static void hang_up(Probe& probe);
  Probe& probe_for(const HostPort& server);

  std::function<void()> on_change_;
  std::unique_ptr<NetworkDriver> driver_;
  std::mutex mutex_;
  std::list<Probe> probes_;
  bool searching_ = false;
  bool changed_ = false;
  std::unique_ptr<GuestPort> search_port_;
  protocol::Hello call_{.ephemeral = protocol::random_key()};
  protocol::Time next_call_{};
};

}  // namespace kirkwood::client
