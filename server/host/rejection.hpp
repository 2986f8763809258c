#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "server/causes.hpp"

namespace kirkwood::server {

/// Why a client is refused or sent away. It holds its own text, so that a server that has run out
/// of memory can still say so.
class Rejection {
 public:
  Rejection(protocol::Reason reason = protocol::Reason::Other, std::string_view detail = {},
            std::optional<Cause> cause = {})
      : reason_(reason), cause_(cause.value_or(cause_of(reason))) {
    size_ = detail.copy(detail_.data(), detail_.size());
  }

  static Rejection for_memory() { return {protocol::Reason::Full, "it has too little memory"}; }

  protocol::Reason reason() const { return reason_; }
  Cause cause() const { return cause_; }
  std::string_view detail() const { return {detail_.data(), size_}; }

 private:
  protocol::Reason reason_;
  Cause cause_;
  std::array<char, 200> detail_{};
  std::size_t size_;
};

}  // namespace kirkwood::server
