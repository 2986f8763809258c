#pragma once

#include <cstdint>
#include <string>

namespace kirkwood::tests {

/// A port on 127.0.0.1, for UDP and TCP, that no other test gets while this lives, even when
/// nothing listens there. So a server can restart on it, and what is sent to a server that has
/// stopped reaches nobody else.
///
/// It is an even number below those that the system hands out for port 0. A socket that stays bound
/// to the next odd number tells other tests that it is taken. tests/web/rig.js does the same.
class ReservedPort {
 public:
  ReservedPort();
  ~ReservedPort();
  ReservedPort(const ReservedPort&) = delete;
  ReservedPort& operator=(const ReservedPort&) = delete;

  std::uint16_t number() const { return number_; }
  std::string text() const { return std::to_string(number_); }

 private:
  std::uint16_t number_ = 0;
  int marker_socket_ = -1;
};

}  // namespace kirkwood::tests
