#pragma once

#include "protocol/net/time.hpp"

namespace kirkwood::protocol {

/// The monotonic clock, which stands still while the machine is suspended. For the shells only.
inline Time steady_now() {
  return std::chrono::steady_clock::now().time_since_epoch();
}

}  // namespace kirkwood::protocol
