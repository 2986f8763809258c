#pragma once

#include "client/game/platform.hpp"
#include "client/net/server_addresses.hpp"

namespace kirkwood::client {

/// Gives each driver a thread of its own, which sleeps until its deadline, a wake or a datagram.
/// So a game goes on while the main thread is held up, and costs nothing while it is paused.
class DesktopPlatform final : public Platform {
 public:
  /// It may block, and runs on a thread that may outlive the platform.
  using Resolver = std::function<FoundAddresses(const HostPort&)>;

  /// Asks the system's resolver.
  DesktopPlatform();
  explicit DesktopPlatform(Resolver resolver) : resolver_(std::move(resolver)) {}

  std::unique_ptr<Driver> make_driver(const char* name) override;
  std::unique_ptr<NetworkDriver> make_network_driver() override;

 private:
  Resolver resolver_;
};

}  // namespace kirkwood::client
