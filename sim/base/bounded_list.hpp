#pragma once

#include <cstddef>
#include <new>
#include <span>
#include <type_traits>
#include <vector>

#include "sim/base/assert.hpp"

namespace kirkwood::sim {

/// A list that allocates once, when it is made. Adding to a full list is refused.
template <class T>
class BoundedList {
 public:
  explicit BoundedList(std::size_t capacity = 0) : items_(capacity) {}

  /// False, with nothing changed, if the list is full.
  bool push(const T& item) {
    if (full()) return false;
    items_[size_++] = item;
    return true;
  }
  /// The same for what `make` returns, which is built in place. A large item that is built field by
  /// field and then copied stalls the CPU.
  bool push_made_by(auto make) {
    static_assert(std::is_trivially_destructible_v<T>);
    if (full()) return false;
    ::new (static_cast<void*>(&items_[size_++])) T(make());
    return true;
  }
  void clear() { size_ = 0; }
  void truncate(std::size_t size) {
    KIRKWOOD_ASSERT(size <= size_);
    size_ = size;
  }
  /// Fills the gap with the last item.
  void swap_remove(std::size_t index) {
    KIRKWOOD_ASSERT(index < size_);
    items_[index] = items_[--size_];
  }
  /// Keeps the order of what remains, and asks `doomed` once per item, in order.
  template <class Predicate>
  void remove_if(Predicate doomed) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      if (!doomed(items_[i])) items_[kept++] = items_[i];
    }
    size_ = kept;
  }

  std::size_t size() const { return size_; }
  std::size_t capacity() const { return items_.size(); }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == items_.size(); }

  T& operator[](std::size_t index) { return items_[index]; }
  const T& operator[](std::size_t index) const { return items_[index]; }
  T* begin() { return items_.data(); }
  T* end() { return items_.data() + size_; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return items_.data() + size_; }
  std::span<const T> span() const { return {items_.data(), size_}; }

 private:
  std::vector<T> items_;
  std::size_t size_ = 0;
};

}  // namespace kirkwood::sim
