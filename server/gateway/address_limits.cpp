#include "server/gateway/address_limits.hpp"

namespace kirkwood::server {
namespace {

constexpr double kHandshakesPerSecond = 4;
constexpr double kRoomsPerSecond = 0.1;
constexpr double kWrongPasswords = 5;
constexpr double kWrongPasswordsPerSecond = 0.1;

}  // namespace

AddressLimits::Usage* AddressLimits::usage(const protocol::Ip& ip, protocol::Time now) {
  const Usage unused{.origin = protocol::origin_of(ip),
                     .handshakes = {2.0 * max_clients_ + 8, kHandshakesPerSecond},
                     .new_rooms = {2.0 * max_rooms(), kRoomsPerSecond},
                     .wrong_passwords = {kWrongPasswords, kWrongPasswordsPerSecond}};
  return usages_.find(ip, unused, now);
}

bool AddressLimits::allow_handshake(Usage& usage, protocol::Time now) const {
  return lifted() || (usage.clients < max_clients_ && usage.handshakes.try_take(now));
}

bool AddressLimits::allow_room(const Usage& usage, bool counted, protocol::Time now) const {
  return lifted() ||
         ((!counted || usage.rooms < max_rooms()) && usage.new_rooms.available(now) >= 1);
}

}  // namespace kirkwood::server
