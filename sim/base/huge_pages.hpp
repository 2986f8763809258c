#pragma once

#include <cstddef>
#include <vector>

namespace kirkwood::sim {

/// Asks the system to back memory that has not been written yet with huge pages, if it is large
/// enough. Otherwise nearly every lookup in a large world waits for the page tables too.
void prefer_huge_pages(void* memory, std::size_t size_bytes);

template <class T>
std::vector<T> large_array(std::size_t size) {
  std::vector<T> array;
  array.reserve(size);
  prefer_huge_pages(array.data(), size * sizeof(T));
  array.resize(size);
  return array;
}

}  // namespace kirkwood::sim
