#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <utility>

namespace kirkwood::server {

/// A bounded queue from one thread to one other. Neither ever waits or allocates.
template <class T, std::size_t kCapacity>
class HandoffQueue {
 public:
  /// False if the queue is full.
  bool push(const T& item) {
    const std::size_t end = end_.load(std::memory_order_relaxed);
    if (end - first_.load(std::memory_order_acquire) == kCapacity) return false;
    items_[end % kCapacity] = item;
    end_.store(end + 1, std::memory_order_release);
    return true;
  }

  /// Hands the oldest item to `use`, which may move from it. False if there is none.
  template <class Use>
  bool pop(Use use) {
    const std::size_t first = first_.load(std::memory_order_relaxed);
    if (first == end_.load(std::memory_order_acquire)) return false;
    use(items_[first % kCapacity]);
    first_.store(first + 1, std::memory_order_release);
    return true;
  }

 private:
  std::array<T, kCapacity> items_{};
  std::atomic<std::size_t> first_{0};
  std::atomic<std::size_t> end_{0};
};

}  // namespace kirkwood::server
