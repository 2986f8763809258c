#pragma once

namespace kirkwood::sim {

/// Starts to fetch the cache line that `object` begins in.
template <class T>
void prefetch(const T& object) {
  __builtin_prefetch(&object);
  // GCC takes a function that only prefetches for one without effect, and drops the calls to it.
  asm volatile("");
}

}  // namespace kirkwood::sim
