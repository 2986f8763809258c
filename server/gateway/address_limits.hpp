#pragma once

#include "protocol/net/token_bucket.hpp"
#include "server/address_table.hpp"

namespace kirkwood::server {

/// What each address may do. All of an IPv6 /64 counts as one address. Only addresses that have
/// proved a cookie get an entry, and it goes once it has nothing to remember.
class AddressLimits {
 public:
  struct Usage {
    protocol::Ip origin{};  ///< The address, or the IPv6 network.
    std::size_t clients = 0;
    std::size_t rooms = 0;  ///< With a match.
    protocol::TokenBucket handshakes;
    protocol::TokenBucket new_rooms;
    protocol::TokenBucket wrong_passwords;

    bool is_idle(protocol::Time now) const {
      return clients == 0 && rooms == 0 && handshakes.full(now) && new_rooms.full(now) &&
             wrong_passwords.full(now);
    }
  };

  /// Five wrong passwords, and then one in 10 s.
  static protocol::TokenBucket unused_guesses() { return {5, 0.1}; }

  /// 0 lifts every limit but that on wrong passwords.
  explicit AddressLimits(std::size_t max_clients) : max_clients_(max_clients) {}

  /// Null if the table is full. Valid while its `clients` or `rooms` is above zero, and otherwise
  /// until the next call.
  Usage* usage(const protocol::Ip& ip, protocol::Time now);

  /// Takes from the address's rate when it says yes.
  bool allow_handshake(Usage& usage, protocol::Time now) const;

  std::size_t size() const { return usages_.size(); }

 private:
  std::size_t max_clients_;
  AddressTable<Usage> usages_;
};

}  // namespace kirkwood::server
