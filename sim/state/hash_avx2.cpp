// xxHash picks its instruction set when it is compiled, and this file is compiled for AVX2. It must
// use no inline function of ours or of the C++ library, or the linker might pick its copy for all.

#include "sim/state/hash_avx2.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace kirkwood::sim {

void update_hash_with_avx2(void* state, const void* data, std::size_t size) {
  XXH3_64bits_update(static_cast<XXH3_state_t*>(state), data, size);
}

}  // namespace kirkwood::sim
