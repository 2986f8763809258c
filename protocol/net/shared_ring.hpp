#pragma once

#include <atomic>
#include <cstddef>
#include <memory>

namespace kirkwood::protocol {

/// A bounded queue from any number of threads to one. None of them ever waits or allocates.
///
/// Each place has a turn. A writer may fill the place for item n when its turn is n, and then sets
/// it to n + 1. The reader empties it, and passes the turn on to item n + kCapacity.
template <class T, std::size_t kCapacity>
class SharedRing {
 public:
  SharedRing() {
    for (std::size_t i = 0; i < kCapacity; ++i) turns_[i] = i;
  }

  /// Has `fill` write over an old item. False if the queue is full.
  template <class Fill>
  bool push(Fill fill) {
    for (std::size_t number = end_;;) {
      const std::size_t turn = turns_[number % kCapacity];
      if (turn < number) return false;
      if (!end_.compare_exchange_weak(number, number + 1)) continue;
      fill(items_[number % kCapacity]);
      turns_[number % kCapacity] = number + 1;
      return true;
    }
  }

  /// Hands the oldest item to `use`. False if there is none.
  template <class Use>
  bool pop(Use use) {
    if (turns_[first_ % kCapacity] != first_ + 1) return false;
    use(items_[first_ % kCapacity]);
    turns_[first_ % kCapacity] = first_ + kCapacity;
    ++first_;
    return true;
  }

 private:
  std::atomic<std::size_t> end_{0};
  std::size_t first_ = 0;
  std::unique_ptr<std::atomic<std::size_t>[]> turns_ =
      std::make_unique<std::atomic<std::size_t>[]>(kCapacity);
  std::unique_ptr<T[]> items_ = std::make_unique_for_overwrite<T[]>(kCapacity);
};

}  // namespace kirkwood::protocol
