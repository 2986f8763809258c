#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <memory>

#include "protocol/session/session.hpp"
#include "tests/server/cluster/network.hpp"
#include "tests/server/cluster/simulated_server.hpp"

namespace kirkwood::tests {

/// A real client session in a cluster. A test may change any of its knobs at any time.
struct Client {
  struct Traffic {
    std::uint64_t datagrams = 0;
    std::uint64_t bytes = 0;  ///< Without IP and UDP headers.

    /// As the server's budget counts them, with IPv6's headers.
    std::uint64_t bytes_with_headers() const { return bytes + 48 * datagrams; }
  };

  protocol::Address address;
  LinkQuality link;
  bool stalled = false;   ///< It neither runs nor receives.
  double clock_rate = 1;  ///< Set it before the first run.
  /// The autopilot flies unless this is set.
  std::function<sim::Input(const protocol::View&, sim::SeatId, std::size_t index)> pilot;
  std::function<void(const sim::Event&)> on_event;

  std::unique_ptr<protocol::Session> session;
  std::array<autopilot::Autopilot, protocol::kMaxSeatsPerClient> autopilots;
  Traffic down;
  Traffic up;
  protocol::Time started{};
  protocol::Time due{};

  const protocol::Replica& replica() const { return session->replica(); }
  const protocol::View& view() const { return replica().view(); }
  bool playing() const { return session->state() == protocol::SessionState::Playing; }
  sim::SeatId seat(std::size_t index = 0) const { return replica().seats()[index]; }
  /// The bytes per second that it may be sent on a good link.
  double whole_budget() const {
    return protocol::kSeatBytesPerSecond *
           static_cast<double>(std::max<std::size_t>(replica().seats().size(), 1));
  }
};

/// From now on the client's seats give only that input.
inline void hold(Client& client, sim::Input input) {
  client.pilot = [input](const protocol::View&, sim::SeatId, std::size_t) { return input; };
}

/// Settings for a server that plays `rules`, with their seed, and records nothing.
server::ServerSettings settings_for(sim::Rules rules);

/// Options for a client with that many seats, named "Pilot".
protocol::SessionOptions players(std::size_t seats = 1, const std::string& room = "main");

/// The real server logic and any number of clients, in one thread on a fake clock and a seeded
/// network. Running it allocates only where they do.
class Cluster : private protocol::Transport {
 public:
  explicit Cluster(server::ServerSettings settings, std::uint64_t seed = 1);

  /// The client has an IPv4 address of its own, and starts joining at the next run.
  Client& add_client(protocol::SessionOptions options = players(), LinkQuality link = {});
  void leave(Client& client);

  void run_for(protocol::Time duration);
  /// Looks once a tick, and returns whether `done` held within `limit`.
  [[nodiscard]] bool run_until(sim::FunctionRef<bool()> done, protocol::Time limit);
  /// Until every client is playing.
  [[nodiscard]] bool run_until_joined(protocol::Time limit = std::chrono::seconds(10));
  /// Stops the server as a signal would, and finishes its recordings.
  void shut_down();
  /// Ends the server as `kill -9` would, unless it has been shut down, and starts another that
  /// resumes from its record folder. The counters carry on. `meanwhile` runs between the two.
  void restart(const std::function<void()>& meanwhile = {});
  /// As an operator would, by the config file, so that a restart has these settings too.
  void reload(server::ServerSettings settings);
  /// As `admin ban` does with a player's id.
  void ban(const server::PlayerStatus& player);

  /// Hands the server a datagram now, as if from `from`.
  void inject(protocol::Bytes datagram, const protocol::Address& from);
  /// Sees each datagram as it is sent, before the network has touched it.
  std::function<void(bool to_server, const protocol::Address& client, protocol::Bytes)> tap;
  /// While set, no room ticks and nothing is received.
  bool server_stalled = false;
  /// While set, no recording is written.
  bool disk_stalled = false;
  Machine machine;
  LastingData data;

  /// The heap allocations that the server has made since the last reset.
  std::uint64_t server_allocations() const { return server_allocations_; }
  void reset_server_allocations() { server_allocations_ = 0; }

  protocol::Time now() const { return now_; }
  SimulatedServer& server() { return *server_; }
  server::Server& host() { return server_->host(); }
  const server::Counters& counters() const { return counters_; }
  std::deque<Client>& clients() { return clients_; }
  /// The room must exist.
  const server::Match& match(const std::string& room = "main");
  const sim::World& world(const std::string& room = "main") { return match(room).world(); }

 private:
  void send(const protocol::Path& path, protocol::Bytes datagram) override;
  std::unique_ptr<SimulatedServer> start_server(bool resumes);
  void send_from(Client& client, protocol::Bytes datagram);
  Client* client_at(const protocol::Address& address);
  protocol::Time clock_of(const Client& client) const;
  protocol::Time next_event() const;
  void deliver(const Datagram& datagram);
  void run_server();
  void run_client(Client& client);

  std::uint64_t seed_;
  protocol::Time now_ = std::chrono::hours(1);
  std::uint64_t server_allocations_ = 0;
  Network network_;
  server::Counters counters_;
  server::ServerSettings settings_;
  std::uint64_t fault_random_state_;
  std::unique_ptr<SimulatedServer> server_;
  std::deque<Client> clients_;
};

}  // namespace kirkwood::tests
