#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>

namespace kirkwood::env {

/// Keeps the `kMost` nearest of the bodies that it is offered, nearest first.
///
/// Distances come in no order that a CPU could predict, so it has no branch. Each entry is one
/// double, with the distance in its high half and the body's index in its low half.
template <std::size_t kMost>
class Nearest {
 public:
  Nearest() { keys_.fill(kNone); }

  void offer(float distance_squared, std::uint32_t index) {
    const auto key = std::bit_cast<double>(
        std::uint64_t{std::bit_cast<std::uint32_t>(distance_squared + 1)} << 32U | index);
#pragma GCC unroll 8
    for (std::size_t i = kMost - 1; i > 0; --i)
      keys_[i] = std::min(keys_[i], std::max(keys_[i - 1], key));
    keys_[0] = std::min(keys_[0], key);
  }

  bool has(std::size_t place) const {
    return place < kMost && keys_[place] != kNone;
  }
  std::uint32_t index_at(std::size_t place) const {
    return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(keys_[place]));
  }

 private:
  static constexpr double kNone = std::numeric_limits<double>::max();

  std::array<double, kMost> keys_;
};

}  // namespace kirkwood::env
