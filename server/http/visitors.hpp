#pragma once

#include <memory>

#include "protocol/net/token_bucket.hpp"
#include "server/address_table.hpp"

namespace kirkwood::server {

/// How many connections each address has to an HTTP port, and how fast it makes requests.
class Visitors {
 public:
  /// A page with its files takes ten requests, and a whole class may follow a link at once.
  static constexpr double kRequestBurst = 500;
  static constexpr double kRequestsPerSecond = 20;

  /// It counts as one connection for as long as it is kept, on any thread.
  using Lease = std::shared_ptr<void>;

  /// 0 lifts both limits.
  explicit Visitors(std::size_t max_connections) : max_connections_(max_connections) {}

  /// Null if the address has all that it may.
  Lease admit(const protocol::Ip& ip, protocol::Time now) {
    if (max_connections_ == 0) return std::make_shared<char>();
    Visitor* visitor = table_.find(ip, {}, now);
    if (visitor == nullptr || visitor->connections() >= max_connections_) return nullptr;
    Lease lease = visitor->leases.lock();
    if (lease == nullptr) visitor->leases = lease = std::make_shared<char>();
    return lease;
  }

  bool allow_request(const protocol::Ip& ip, protocol::Time now) {
    if (max_connections_ == 0) return true;
    Visitor* visitor = table_.find(ip, {}, now);
    return visitor != nullptr && visitor->requests.try_take(now);
  }

 private:
  struct Visitor {
    std::size_t connections() const { return leases.use_count(); }
    bool is_idle(protocol::Time now) const { return leases.expired() && requests.full(now); }

    std::weak_ptr<void> leases;
    protocol::TokenBucket requests{kRequestBurst, kRequestsPerSecond};
  };

  std::size_t max_connections_;
  AddressTable<Visitor> table_;
};

}  // namespace kirkwood::server
