#pragma once

#include <cstdint>

namespace kirkwood::tests {

/// While one lives, `new` on its thread throws `std::bad_alloc` at random. They nest, so one with a
/// rate of 0 exempts a stretch of code. Linking this replaces the program's `operator new`.
class FailingAllocations {
 public:
  /// `rate` is the share that fail. `random_state` must outlive it.
  FailingAllocations(double rate, std::uint64_t& random_state);
  ~FailingAllocations();
  FailingAllocations(const FailingAllocations&) = delete;
  FailingAllocations& operator=(const FailingAllocations&) = delete;

  /// Whether the calling thread's next allocation must fail.
  static bool strikes();

 private:
  double rate_;
  std::uint64_t& random_state_;
  FailingAllocations* outer_;
};

}  // namespace kirkwood::tests
