#pragma once

#include <functional>
#include <future>
#include <vector>

#include "protocol/net/address.hpp"
#include "protocol/net/time.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::client {

using FoundAddresses = sim::Result<std::vector<protocol::Address>>;
/// Finds a server's addresses. It may block, and may run on a thread that outlives its caller.
using LookUp = std::function<FoundAddresses()>;

/// A look-up cannot be interrupted, so it gets a thread that nobody has to wait for.
std::future<FoundAddresses> look_up_in_background(const LookUp& look_up);

/// Where a server can be reached. One that restarts may come back elsewhere under the same name, so
/// sessions that have lost it have the name looked up again. Any number on one thread may share it.
class ServerAddresses {
 public:
  static constexpr protocol::Time kLookUpInterval = std::chrono::seconds(2);

  /// `known` must not be empty. Without `look_up`, it never changes.
  explicit ServerAddresses(std::vector<protocol::Address> known, LookUp look_up = {});

  /// If it is reached over WebSocket, its HOST:PORT for the Host header.
  std::optional<std::string> web_host;

  const std::vector<protocol::Address>& known() const { return known_; }

  /// Takes the answer to the last look-up, and starts another if one is due. Never blocks.
  /// A look-up that fails leaves the addresses as they were.
  void refresh(protocol::Time now);

 private:
  std::vector<protocol::Address> known_;
  LookUp look_up_;
  std::future<FoundAddresses> pending_;
  protocol::Time next_look_up_ = protocol::Time::min();
};

}  // namespace kirkwood::client
