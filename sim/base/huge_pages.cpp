#include "sim/base/huge_pages.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <memory>

namespace kirkwood::sim {

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size_bytes) {
#ifdef __linux__
  constexpr std::size_t kHugePageBytes = 2 << 20;
  if (std::align(kHugePageBytes, kHugePageBytes, memory, size_bytes) == nullptr) return;
  // A refusal costs only speed.
  madvise(memory, size_bytes / kHugePageBytes * kHugePageBytes, MADV_HUGEPAGE);
#endif
}

}  // namespace kirkwood::sim
