#pragma once

#include <array>
#include <atomic>
#include <cstddef>

#include "sim/base/prefetch.hpp"

namespace kirkwood::server {

/// A bounded queue from one thread to one other. Neither ever waits or allocates.
template <class T, std::size_t kCapacity>
class HandoffQueue {
 public:
  /// For the writer: whether a push would fail.
  bool full() const {
    return end_.load(std::memory_order_relaxed) - first_.load(std::memory_order_acquire) ==
           kCapacity;
  }

  /// False if the queue is full.
  bool push(const T& item) {
    return push_with([&](T& place) { place = item; });
  }

  /// Has `fill` write over an old item. False if the queue is full.
  template <class Fill>
  bool push_with(Fill fill) {
    if (full()) return false;
    const std::size_t end = end_.load(std::memory_order_relaxed);
    fill(items_[end % kCapacity]);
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

  /// For the reader: starts to fetch the first bytes of the oldest item.
  void prefetch_oldest() const {
    sim::prefetch_bytes(items_[first_.load(std::memory_order_relaxed) % kCapacity], kFirstBytes);
  }
  /// For the writer: the same for the item that the next push writes over.
  void prefetch_next_free() const {
    sim::prefetch_bytes(items_[end_.load(std::memory_order_relaxed) % kCapacity], kFirstBytes);
  }

 private:
  static constexpr std::size_t kFirstBytes = 192;

  std::atomic<std::size_t> first_{0};
  std::atomic<std::size_t> end_{0};
  std::array<T, kCapacity> items_{};
};

}  // namespace kirkwood::server
