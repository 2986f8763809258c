#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace kirkwood::autopilot {

/// Keeps, cheapest first, the N offered items with the lowest `cost_s`. Never allocates.
template <class T, std::size_t N>
class Shortlist {
 public:
  /// An item is kept only if it costs less than this.
  float cutoff_s() const { return size_ == N ? items_[N - 1].cost_s : 1e9F; }

  void offer(const T& item) {
    if (!(item.cost_s < cutoff_s())) return;
    size_ = std::min(size_ + 1, N);
    std::size_t place = size_ - 1;
    for (; place > 0 && item.cost_s < items_[place - 1].cost_s; --place) {
      items_[place] = items_[place - 1];
    }
    items_[place] = item;
  }

  bool empty() const { return size_ == 0; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return items_.data() + size_; }

 private:
  std::array<T, N> items_{};
  std::size_t size_ = 0;
};

}  // namespace kirkwood::autopilot
