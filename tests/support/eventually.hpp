#pragma once

#include <algorithm>
#include <chrono>
#include <thread>

namespace kirkwood::tests {

struct Patience {
  /// Only a failing test waits this long, so it can allow for a very busy machine.
  std::chrono::milliseconds limit = std::chrono::seconds(60);
  /// The pause between two looks starts at a millisecond, and doubles up to this.
  std::chrono::milliseconds longest_pause{50};
};

/// Calls `holds` until it returns true, and says whether it did so within the limit. Every test
/// that waits for another thread or process does so here. It does not allocate.
template <class Condition>
bool eventually(Condition holds, Patience patience = {}) {
  const auto deadline = std::chrono::steady_clock::now() + patience.limit;
  std::chrono::milliseconds pause{1};
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(pause);
    pause = std::min(2 * pause, patience.longest_pause);
  }
  return true;
}

}  // namespace kirkwood::tests
