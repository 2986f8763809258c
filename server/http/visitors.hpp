#pragma once

#include <memory>

#include "protocol/net/token_bucket.hpp"
#include "server/address_table.hpp"

namespace kirkwood::server {

/// How many connections each address has to an HTTP port, and how fast it makes requests.
class Visitors {
 public:
  // For each client that an address may have. A browser opens up to six connections for a page's
  // files and one for the game, and takes about 20 requests to get from the front page into a room.
  // An open front page asks again every 5 seconds.
  static constexpr std::size_t kConnectionsPerClient = 8;
  static constexpr double kRequestBurstPerClient = 32;
  static constexpr double kRequestsPerSecondPerClient = 0.25;
  // On top of those, for any address.
  static constexpr double kRequestBurst = 500;
  static constexpr double kRequestsPerSecond = 20;

  /// It counts as one connection for as long as it is kept, on any thread.
  using Lease = std::shared_ptr<void>;

  /// Leaves room for that many clients at one address to arrive at once. 0 lifts both limits.
  explicit Visitors(std::size_t clients)
      : max_connections_(kConnectionsPerClient * clients),
        newcomer_{
            .requests = {
                kRequestBurst + kRequestBurstPerClient * static_cast<double>(clients),
                kRequestsPerSecond + kRequestsPerSecondPerClient * static_cast<double>(clients)}} {}

  /// Null if the address has all that it may.
  Lease admit(const protocol::Ip& ip, protocol::Time now) {
    if (max_connections_ == 0) return std::make_shared<char>();
    Visitor* visitor = table_.find(ip, newcomer_, now);
    if (visitor == nullptr || visitor->connections() >= max_connections_) return nullptr;
    Lease lease = visitor->leases.lock();
    if (lease == nullptr) visitor->leases = lease = std::make_shared<char>();
    return lease;
  }

  bool allow_request(const protocol::Ip& ip, protocol::Time now) {
    if (max_connections_ == 0) return true;
    Visitor* visitor = table_.find(ip, newcomer_, now);
    return visitor != nullptr && visitor->requests.try_take(now);
  }

 private:
  struct Visitor {
    std::size_t connections() const { return leases.use_count(); }
    bool is_idle(protocol::Time now) const { return leases.expired() && requests.full(now); }

    std::weak_ptr<void> leases;
    protocol::TokenBucket requests;
  };

  std::size_t max_connections_;
  Visitor newcomer_;
  AddressTable<Visitor> table_;
};

}  // namespace kirkwood::server
