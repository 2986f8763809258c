#pragma once

#include <algorithm>
#include <cstddef>

namespace kirkwood::sim {

/// Starts to fetch the cache line that `object` begins in.
template <class T>
void prefetch(const T& object) {
  __builtin_prefetch(&object);
  // GCC takes a function that only prefetches for one without effect, and drops the calls to it.
  asm volatile("");
}

/// The same for all of `object`, or its first `most` bytes.
template <class T>
void prefetch_bytes(const T& object, std::size_t most = sizeof(T)) {
  constexpr std::size_t kLineBytes = 64;
  for (std::size_t at = 0; at < std::min(most, sizeof(T)); at += kLineBytes) {
    prefetch(reinterpret_cast<const char*>(&object)[at]);
  }
}

}  // namespace kirkwood::sim
