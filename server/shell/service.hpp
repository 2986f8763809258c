#pragma once

#include <functional>
#include <memory>
#include <string>

#include "protocol/net/limits.hpp"
#include "server/counters.hpp"
#include "server/host/settings.hpp"
#include "server/status.hpp"

namespace kirkwood::server {

struct ServiceSettings {
  HostSettings host;
  std::string bind;  ///< Empty for all addresses.
  std::uint16_t port = protocol::kDefaultPort;
  std::size_t threads = 1;            ///< That tick rooms.
  bool stop_on_signals = false;       ///< SIGTERM and SIGINT.
  std::function<void()> on_stopping;  ///< Called as a stop begins.
  /// Replays that the size cap must not delete.
  std::vector<std::filesystem::path> spared_replays;
};

/// A server on a real socket and clock. The thread in `run` serves the socket; rooms tick on
/// others, and one more writes the recordings. With no clients, all of them sleep.
class Service {
 public:
  /// Checks the record folder and binds the socket.
  static sim::Result<std::unique_ptr<Service>> open(ServiceSettings settings);
  ~Service();

  /// Serves until stopped, then tells the clients and finishes the recordings.
  void run();
  /// On any thread.
  void stop();

  // On any thread but the service's own. Each waits up to two seconds.
  /// Whether the socket's thread and every tick thread respond.
  bool healthy();
  /// None if the socket's thread does not respond.
  std::optional<Status> status();

  /// On any thread, as the process dies; see `Archive`.
  void flush_after_crash();

  protocol::Address address() const;
  const Counters& counters() const;

 private:
  class Parts;
  explicit Service(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace kirkwood::server
