#pragma once

#include <memory>
#include <string>

#include "protocol/net/limits.hpp"
#include "server/counters.hpp"
#include "server/host/settings.hpp"

namespace kirkwood::server {

struct ServiceSettings {
  HostSettings host;
  std::string bind;  ///< Empty for all addresses.
  std::uint16_t port = protocol::kDefaultPort;
  std::size_t threads = 1;       ///< That tick rooms.
  bool stop_on_signals = false;  ///< SIGTERM and SIGINT.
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

  protocol::Address address() const;
  const Counters& counters() const;

 private:
  class Parts;
  explicit Service(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace kirkwood::server
