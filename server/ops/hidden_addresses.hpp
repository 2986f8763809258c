#pragma once

#include <algorithm>
#include <atomic>

#include "server/log.hpp"
#include "server/status.hpp"

namespace kirkwood::server {

/// Where Docker cannot forward a port in the kernel, a program of its own does. Players then all
/// come from the container's gateway. This tells the operator, once.
class HiddenAddressWarning {
 public:
  explicit HiddenAddressWarning(std::vector<protocol::Ip> gateways)
      : gateways_(std::move(gateways)) {}

  /// On any thread.
  void note_player_from(const protocol::Ip& ip) {
    if (std::ranges::count(gateways_, ip) == 0 || is_given_.exchange(true)) return;
    log(LogLevel::Warn, "a player came from " + ip_text(ip) +
                            ", this container's gateway. Unless they are on the host itself, "
                            "Docker's proxy hides players' "
                            "addresses, and they share one's limits and bans; see \"Players' "
                            "addresses\" in deploying.md");
  }

 private:
  const std::vector<protocol::Ip> gateways_;
  std::atomic<bool> is_given_{false};
};

}  // namespace kirkwood::server
