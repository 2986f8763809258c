#pragma once

#include <array>
#include <string_view>

#include "protocol/wire/farewell.hpp"

namespace kirkwood::server {

/// Why a client is refused or sent away. It holds its own text, so that a server that has run out
/// of memory can still say so.
class Rejection {
 public:
  Rejection(protocol::Reason reason = protocol::Reason::Other, std::string_view detail = {})
      : reason_(reason) {
    size_ = detail.copy(detail_.data(), detail_.size());
  }

  static Rejection for_memory() { return {protocol::Reason::Full, "it has too little memory"}; }

  protocol::Reason reason() const { return reason_; }
  std::string_view detail() const { return {detail_.data(), size_}; }

 private:
  protocol::Reason reason_;
  std::array<char, 200> detail_{};
  std::size_t size_;
};

}  // namespace kirkwood::server
