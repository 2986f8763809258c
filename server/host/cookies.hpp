#pragma once

#include "protocol/secure/envelope.hpp"

namespace kirkwood::server {

/// Lets a sender prove that it receives at its address, while the server remembers nothing.
/// A cookie is good for 16 to 32 seconds.
class Cookies {
 public:
  protocol::Cookie make(const protocol::Address& address, protocol::Time now) const {
    return for_period(address, now / kPeriod);
  }

  bool proves(const protocol::Cookie& cookie, const protocol::Address& address,
              protocol::Time now) const {
    return cookie != protocol::Cookie{} &&
           (protocol::same_secret(cookie, for_period(address, now / kPeriod)) ||
            protocol::same_secret(cookie, for_period(address, now / kPeriod - 1)));
  }

 private:
  static constexpr protocol::Time kPeriod = std::chrono::seconds(16);

  protocol::Cookie for_period(const protocol::Address& address, std::int64_t period) const {
    const std::array<std::int64_t, 2> rest = {address.port, period};
    const protocol::Key digest =
        protocol::hmac_sha256(secret_, address.ip, protocol::to_bytes(rest));
    protocol::Cookie cookie{};
    std::memcpy(cookie.data(), digest.data(), cookie.size());
    return cookie;
  }

  protocol::Key secret_ = protocol::random_key();
};

}  // namespace kirkwood::server
