#pragma once

// The defence against forged source addresses, as in DTLS. A first hello gets only a challenge with
// a cookie: a keyed hash of the sender's address, the hello and the time. The server spends memory
// and a key exchange only on a hello that brings that cookie back.

#include "protocol/secure/envelope.hpp"

namespace kirkwood::server {

/// Lets a sender prove that it receives at its address, while the server remembers nothing.
/// A cookie is good for 16 to 32 seconds, and for one claim.
class Cookies {
 public:
  /// A digest of who asks for what.
  using Claim = protocol::Key;

  /// `subject` is what a hello offers, or the handshake hash of a connection that moves.
  static Claim claim(const protocol::Address& address, protocol::Bytes subject) {
    std::array<std::uint32_t, 6> sender = {address.port, address.scope};
    std::memcpy(&sender[2], address.ip.data(), address.ip.size());
    return protocol::sha256(protocol::to_bytes(sender), subject);
  }

  protocol::Cookie make(const Claim& claim, protocol::Time now) const {
    return for_period(claim, now / kPeriod);
  }

  bool proves(const protocol::Cookie& cookie, const Claim& claim, protocol::Time now) const {
    return cookie != protocol::Cookie{} &&
           (protocol::same_secret(cookie, for_period(claim, now / kPeriod)) ||
            protocol::same_secret(cookie, for_period(claim, now / kPeriod - 1)));
  }

 private:
  static constexpr protocol::Time kPeriod = std::chrono::seconds(16);

  protocol::Cookie for_period(const Claim& claim, std::int64_t period) const {
    const protocol::Key digest = protocol::hmac_sha256(secret_, claim, protocol::to_bytes(period));
    protocol::Cookie cookie{};
    std::memcpy(cookie.data(), digest.data(), cookie.size());
    return cookie;
  }

  protocol::Key secret_ = protocol::random_key();
};

}  // namespace kirkwood::server
