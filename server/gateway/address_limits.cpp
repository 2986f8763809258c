#include "server/gateway/address_limits.hpp"

namespace kirkwood::server {
namespace {

constexpr double kHandshakesPerSecond = 4;
constexpr double kRoomsPerSecond = 0.1;

}  // namespace

AddressLimits::Usage* AddressLimits::usage(const protocol::Ip& ip, protocol::Time now) {
  const Usage unused{.origin = protocol::origin_of(ip),
                     .handshakes = {2.0 * max_clients_ + 8, kHandshakesPerSecond},
                     .new_rooms = {std::max<double>(2, max_clients_), kRoomsPerSecond},
                     .wrong_passwords = unused_guesses()};
  return usages_.find(ip, unused, now);
}

bool AddressLimits::allow_handshake(Usage& usage, protocol::Time now) const {
  return max_clients_ == 0 || (usage.clients < max_clients_ && usage.handshakes.try_take(now));
}

}  // namespace kirkwood::server
