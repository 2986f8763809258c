#pragma once

#include <cstddef>

namespace kirkwood::sim {

/// `XXH3_64bits_update` on an `XXH3_state_t`, with the same result. Only for a CPU with AVX2.
void update_hash_with_avx2(void* state, const void* data, std::size_t size);

}  // namespace kirkwood::sim
