#pragma once

// An allocation adds its room's name to a server's List in Agones, so that the next one for that
// name finds the same server, even before anyone has come. The server keeps that List true.

#include <map>
#include <span>
#include <string>
#include <vector>

#include "protocol/net/time.hpp"

namespace kirkwood::server {

class RoomClaims {
 public:
  struct Changes {
    std::vector<std::string> to_add;
    std::vector<std::string> to_remove;
  };

  /// A name stays listed for this long while it has no open room.
  explicit RoomClaims(protocol::Time patience) : patience_(patience) {}

  /// Allocations ask for names in small letters. One that is listed in another spelling stays so.
  Changes compare(std::span<const std::string> listed, std::span<const std::string> open,
                  protocol::Time now);

 private:
  protocol::Time patience_;
  std::map<std::string, protocol::Time> last_used_;
};

}  // namespace kirkwood::server
