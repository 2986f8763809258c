#pragma once

// The server's logic takes bytes and the time as arguments. The service gives it real sockets,
// threads and a clock, and is what `kirkwood-server` runs.

#include <functional>
#include <memory>
#include <string>

#include "protocol/net/limits.hpp"
#include "protocol/net/sockets.hpp"
#include "protocol/net/web_sockets.hpp"
#include "server/counters.hpp"
#include "server/room/records.hpp"
#include "server/room/settings.hpp"
#include "server/runtime/facilities.hpp"
#include "server/status.hpp"

namespace kirkwood::server {

struct ServiceSettings {
  ServerSettings server;
  std::string bind;  ///< Empty for all addresses.
  std::uint16_t port = protocol::kDefaultPort;
  std::size_t threads = 1;            ///< That tick rooms.
  bool stop_on_signals = false;       ///< SIGTERM, SIGINT and SIGQUIT.
  std::function<void()> on_stopping;  ///< Called as a stop begins.
  /// Its interrupted matches are found and resumed while the service already listens.
  std::optional<std::filesystem::path> resume_folder;
  BanCheck ban_on = bans_nobody;                             ///< Called on the socket's thread.
  std::shared_ptr<Store> store = std::make_shared<Store>();  ///< Called on that thread too.
  RecordingHooks recording;
};

class Server;
class Match;

/// A server on a real socket and clock. The thread in `run` serves the socket. Others carry
/// WebSockets, tick the rooms, make and destroy them, write the recordings, and search and prune
/// their folder. All start with the service, so a join needs none. With no clients, all of them
/// sleep.
class Service {
 public:
  /// Checks the record folder and binds the socket.
  static sim::Result<std::unique_ptr<Service>> open(ServiceSettings settings);
  ~Service();

  /// On any thread; see `ServerSettings::replay_site`.
  void set_replay_site(std::string site);

  /// Before `run`. SIGHUP then calls `reload` on the socket's thread, which it must not hold up.
  void on_reload_signal(std::function<void()> reload);

  /// Serves until stopped, then tells the clients and finishes the recordings. A room that is
  /// still being made or resumed then holds up only the destructor.
  void run();
  /// On any thread.
  void stop();

  // On any thread but the service's own. Each waits up to two seconds.
  /// Whether the socket's thread and every tick thread respond.
  bool healthy();
  /// None if the socket's thread does not respond.
  std::optional<Status> status();
  /// Runs `act` on the socket's thread. False if that does not respond, and then `act` never runs,
  /// or if `act` runs out of memory.
  [[nodiscard]] bool with_server(const std::function<void(Server&, protocol::Time now)>& act);
  /// The same, but first it waits up to 12 s for the server to know its last run's rooms and
  /// players.
  [[nodiscard]] bool with_started_server(
      const std::function<void(Server&, protocol::Time now)>& act);

  /// On any thread, as the process dies: writes the pending inputs, and sets aside a match that has
  /// crashed twice. `match` is the one whose tick crashed, or null.
  void rescue(const Match* match);

  protocol::Address address() const;
  const Counters& counters() const;
  const protocol::UdpSocket& socket() const;
  /// Clients on the connections that are handed to it play beside those on UDP.
  protocol::WebSockets& web_sockets();

 private:
  class Parts;
  explicit Service(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace kirkwood::server
