#pragma once

// A cluster whose clients can share addresses, for tests of who is let in.

#include <gmock/gmock.h>

#include "tests/server/cluster/cluster.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {

class Crowd : public Cluster {
 public:
  using Cluster::Cluster;

  /// Starts a client at 203.0.113.`address`. Its controls move all the time, or if `idle` never.
  Client& start(std::uint8_t address, protocol::SessionOptions options, bool idle = false) {
    Client& client = add_client(std::move(options));
    client.address = {protocol::ipv4({203, 0, 113, address}),
                      static_cast<std::uint16_t>(clients().size())};
    client.pilot = [idle](const protocol::View& view, sim::SeatId, std::size_t) {
      return sim::Input{.turn = {static_cast<std::int16_t>(idle ? 0 : view.tick % 100), 0, 0}};
    };
    return client;
  }

  /// The same, and runs until the client plays or has been refused.
  Client& join(std::uint8_t address, protocol::SessionOptions options = players(),
               bool idle = false) {
    Client& client = start(address, std::move(options), idle);
    EXPECT_TRUE(
        run_until([&] { return client.session->state() != protocol::SessionState::Connecting; },
                  std::chrono::seconds(60)));
    return client;
  }

  std::size_t playing() { return std::ranges::count_if(clients(), &Client::playing); }
};

inline protocol::SessionOptions with_token(protocol::SessionOptions options, std::uint8_t token) {
  options.join.token = {token};
  return options;
}

MATCHER(Plays, "plays") {
  *result_listener << arg.session->explanation();
  return arg.playing();
}

MATCHER_P(WasTold, text, "") {
  *result_listener << "it was told: " << arg.session->explanation();
  return arg.session->explanation().find(text) != std::string::npos;
}

}  // namespace kirkwood::tests
