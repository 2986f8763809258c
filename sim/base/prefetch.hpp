#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

namespace kirkwood::sim {

/// Starts to fetch the cache line that `object` begins in.
template <class T>
void prefetch(const T& object) {
  __builtin_prefetch(&object);
  // GCC takes a function that only prefetches for one without effect, and drops the calls to it.
  asm volatile("");
}

/// The same for all of `items`.
template <class T>
void prefetch_all(std::span<const T> items) {
  constexpr std::size_t kLineBytes = 64;
  const std::span bytes = std::as_bytes(items);
  for (std::size_t at = 0; at < bytes.size(); at += kLineBytes) prefetch(bytes[at]);
}

/// The same for all of `object`, or its first `most` bytes.
template <class T>
void prefetch_bytes(const T& object, std::size_t most = sizeof(T)) {
  prefetch_all(std::as_bytes(std::span(&object, 1)).first(std::min(most, sizeof(T))));
}

/// The same for the members of `object` that come before `member`.
template <class T, class Member>
void prefetch_before(const T& object, const Member& member) {
  prefetch_bytes(object, reinterpret_cast<const std::byte*>(&member) -
                             reinterpret_cast<const std::byte*>(&object));
}

}  // namespace kirkwood::sim
