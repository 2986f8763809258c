#include "tests/support/allocation_counter.hpp"

#include <atomic>
#include <cerrno>
#include <cstddef>

namespace {

constinit std::atomic<std::uint64_t> on_all_threads = 0;
constinit thread_local std::uint64_t on_this_thread = 0;

void note_allocation() {
  on_all_threads.fetch_add(1, std::memory_order_relaxed);
  ++on_this_thread;
}

}  // namespace

#ifdef KIRKWOOD_SANITIZED

// A sanitizer has replaced malloc already, and offers hooks instead. GCC ships no header for them.
extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void*,
                                                                           std::size_t),
                                                         void (*on_free)(const volatile void*));

[[maybe_unused]] static const int hooks_installed = __sanitizer_install_malloc_and_free_hooks(
    [](const volatile void*, std::size_t) { note_allocation(); }, [](const volatile void*) {});

#else

// The program's own definitions come before glibc's, for shared libraries too.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);

void* malloc(std::size_t size) noexcept {
  note_allocation();
  return __libc_malloc(size);
}

void* calloc(std::size_t count, std::size_t size) noexcept {
  note_allocation();
  return __libc_calloc(count, size);
}

void* realloc(void* block, std::size_t size) noexcept {
  note_allocation();
  return __libc_realloc(block, size);
}

void* memalign(std::size_t alignment, std::size_t size) noexcept {
  note_allocation();
  return __libc_memalign(alignment, size);
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return memalign(alignment, size);
}

int posix_memalign(void** block, std::size_t alignment, std::size_t size) noexcept {
  if (alignment < sizeof(void*) || (alignment & (alignment - 1)) != 0) return EINVAL;
  void* made = memalign(alignment, size);
  if (made == nullptr) return ENOMEM;
  *block = made;
  return 0;
}

}  // extern "C"
   // NOLINTEND(readability-inconsistent-declaration-parameter-name)

#endif

namespace kirkwood::tests {
namespace {

std::uint64_t allocations_so_far(AllocationCounter::Threads threads) {
  return threads == AllocationCounter::Threads::All ? on_all_threads.load() : on_this_thread;
}

}  // namespace

AllocationCounter::AllocationCounter(Threads threads)
    : threads_(threads), start_(allocations_so_far(threads)) {}

std::uint64_t AllocationCounter::count() const {
  return allocations_so_far(threads_) - start_;
}

}  // namespace kirkwood::tests
