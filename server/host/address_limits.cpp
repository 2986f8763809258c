#include "server/host/address_limits.hpp"

namespace kirkwood::server {
namespace {

constexpr std::size_t kMaxAddresses = 65'536;
constexpr double kHandshakesPerSecond = 4;
constexpr double kRoomsPerSecond = 0.1;
constexpr double kWrongPasswords = 5;
constexpr double kWrongPasswordsPerSecond = 0.1;

}  // namespace

AddressLimits::Usage* AddressLimits::usage(const protocol::Ip& ip, protocol::Time now) {
  // Here and not on a timer: a host without connections has none, yet its table can fill.
  if (now >= next_forgetting_) forget_idle(now);
  protocol::Ip key = ip;
  if (!protocol::is_ipv4(ip)) std::fill(key.begin() + 8, key.end(), 0);
  if (usages_.size() == kMaxAddresses && !usages_.contains(key)) return nullptr;
  const Usage unused{.origin = key,
                     .handshakes = {2.0 * max_clients_ + 8, kHandshakesPerSecond},
                     .new_rooms = {2.0 * max_rooms(), kRoomsPerSecond},
                     .wrong_passwords = {kWrongPasswords, kWrongPasswordsPerSecond}};
  return &usages_.try_emplace(key, unused).first->second;
}

bool AddressLimits::allow_handshake(Usage& usage, protocol::Time now) const {
  return max_clients_ == 0 || (usage.clients < max_clients_ && usage.handshakes.try_take(now));
}

bool AddressLimits::allow_room(const Usage& usage, bool counted, protocol::Time now) const {
  return max_clients_ == 0 ||
         ((!counted || usage.rooms < max_rooms()) && usage.new_rooms.available(now) >= 1);
}

void AddressLimits::forget_idle(protocol::Time now) {
  next_forgetting_ = now + std::chrono::seconds(5);
  std::erase_if(usages_, [now](const auto& entry) {
    const Usage& usage = entry.second;
    return usage.clients == 0 && usage.rooms == 0 && usage.handshakes.full(now) &&
           usage.new_rooms.full(now) && usage.wrong_passwords.full(now);
  });
}

}  // namespace kirkwood::server
