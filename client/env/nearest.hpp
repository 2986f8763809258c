#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace kirkwood::env {

/// Keeps the `kMost` nearest of the bodies that it is offered, nearest first.
///
/// Distances come in no order that a CPU could predict, so it has no branch. Each entry is one
/// double, with the distance in its high half and the body's index plus 1 in its low half.
template <std::size_t kMost>
class Nearest {
 public:
  /// It takes only those within that distance.
  explicit Nearest(float reach_m) { keys_.fill(key_of(reach_m * reach_m, 0)); }

  void offer(float distance_squared, std::uint32_t index) {
    const double key = key_of(distance_squared, index + 1);
#pragma GCC unroll 8
    for (std::size_t i = kMost - 1; i > 0; --i)
      keys_[i] = std::min(keys_[i], std::max(keys_[i - 1], key));
    keys_[0] = std::min(keys_[0], key);
  }

  bool has(std::size_t place) const {
    return place < kMost && number_at(place) != 0;
  }
  std::uint32_t index_at(std::size_t place) const {
    return number_at(place) - 1;
  }

 private:
  /// Adding 1 keeps it from being a denormal, which is slow.
  static double key_of(float distance_squared, std::uint32_t number) {
    return std::bit_cast<double>(
        std::uint64_t{std::bit_cast<std::uint32_t>(distance_squared + 1)} << 32U | number);
  }
  std::uint32_t number_at(std::size_t place) const {
    return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(keys_[place]));
  }

  std::array<double, kMost> keys_;
};

}  // namespace kirkwood::env
