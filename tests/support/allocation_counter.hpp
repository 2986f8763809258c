#pragma once

#include <cstdint>

namespace kirkwood::tests {

/// Counts heap allocations from its construction on: calls of malloc, calloc, realloc and the
/// aligned forms, and so of `new` too. Counters may overlap, and do not allocate.
class AllocationCounter {
 public:
  enum class Threads { All, This };

  explicit AllocationCounter(Threads threads = Threads::All);

  /// With `Threads::This`, call it on the thread that made the counter.
  std::uint64_t count() const;

 private:
  Threads threads_;
  std::uint64_t start_;
};

}  // namespace kirkwood::tests
