#include "tests/support/failing_allocations.hpp"

#include <cstdlib>
#include <new>
#include <utility>

#include "sim/math/random.hpp"

namespace kirkwood::tests {
namespace {

constinit thread_local FailingAllocations* innermost = nullptr;

}  // namespace

FailingAllocations::FailingAllocations(double rate, std::uint64_t& random_state)
    : rate_(rate), random_state_(random_state), outer_(std::exchange(innermost, this)) {}

FailingAllocations::~FailingAllocations() {
  innermost = outer_;
}

bool FailingAllocations::strikes() {
  return innermost != nullptr && innermost->rate_ > 0 &&
         sim::Random(innermost->random_state_).fraction() < innermost->rate_;
}

}  // namespace kirkwood::tests

// A sanitizer has its own of each form, and checks that they are used in pairs, so every form that
// can meet these is replaced.

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return kirkwood::tests::FailingAllocations::strikes() ? nullptr : std::malloc(size);
}

void* operator new(std::size_t size) {
  void* block = operator new(size, std::nothrow);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void operator delete(void* block) noexcept {
  std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
  std::free(block);
}
