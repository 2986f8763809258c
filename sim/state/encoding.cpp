#include "sim/state/encoding.hpp"

#define XXH_INLINE_ALL  // for a hash state on the stack
#include <hwy/targets.h>
#include <xxhash.h>

#include <bit>
#include <cstring>

#include "sim/state/hash_avx2.hpp"
#include "sim/state/invariants.hpp"

namespace kirkwood::sim {
namespace {

static_assert(std::endian::native == std::endian::little,
              "Columns are encoded straight from memory; a big-endian port must swap them.");

/// Calls `use(bytes, size)` for each lane of the pool that `version` has.
template <class F>
void for_each_lane(const Pool& pool, RulesVersion version, Slot extent, F use) {
  for (const Pool::Lane& lane : pool.lanes()) {
    if (has_feature(version, lane.feature))
      use(lane.values, std::size_t{lane.value_bytes} * extent);
  }
}

template <class F>
void encode(const World& world, F write) {
  for (const Pool* pool : world.pools()) {
    if (!world.rules.has(pool->feature())) continue;
    const Slot extent = pool->extent();
    write(&extent, sizeof extent);
    if (extent > 0) for_each_lane(*pool, world.rules.version, extent, write);
  }
}

std::size_t pool_bytes(const Pool& pool, RulesVersion version, Slot extent) {
  std::size_t total = sizeof extent;
  for_each_lane(pool, version, extent, [&](const void*, std::size_t size) { total += size; });
  return total;
}

void update_hash(XXH3_state_t& state, const void* data, std::size_t size) {
#ifdef KIRKWOOD_HASH_AVX2
  static const bool has_avx2 = (hwy::SupportedTargets() & HWY_AVX2) != 0;
  if (has_avx2) return update_hash_with_avx2(&state, data, size);
#endif
  XXH3_64bits_update(&state, data, size);
}

}  // namespace

std::uint64_t hash_state(const World& world) {
  XXH3_state_t state;
  XXH3_INITSTATE(&state);
  XXH3_64bits_reset(&state);
  encode(world, [&](const void* data, std::size_t size) { update_hash(state, data, size); });
  return XXH3_64bits_digest(&state);
}

std::size_t max_state_bytes(const World& world) {
  std::size_t total = 0;
  for (const Pool* pool : world.pools()) {
    if (!world.rules.has(pool->feature())) continue;
    total += pool_bytes(*pool, world.rules.version, pool->capacity());
  }
  return total;
}

std::size_t save_state(const World& world, std::span<std::uint8_t> out) {
  std::size_t used = 0;
  encode(world, [&](const void* data, std::size_t size) {
    KIRKWOOD_ASSERT(size <= out.size() - used);
    std::memcpy(out.data() + used, data, size);
    used += size;
  });
  return used;
}

std::optional<Error> load_state(World& world, std::span<const std::uint8_t> bytes) {
  const auto read = [&](void* data, std::size_t size) {
    std::memcpy(data, bytes.data(), size);
    bytes = bytes.subspan(size);
  };
  for (Pool* pool : world.pools()) {
    if (!world.rules.has(pool->feature())) continue;
    Slot extent = 0;
    if (bytes.size() >= sizeof extent) std::memcpy(&extent, bytes.data(), sizeof extent);
    if (extent > pool->capacity()) {
      return Error{"the state has more " + std::string(pool->name()) + " than its rules allow"};
    }
    if (bytes.size() < pool_bytes(*pool, world.rules.version, extent)) {
      return Error{"the state ends within its " + std::string(pool->name())};
    }
    read(&extent, sizeof extent);
    for_each_lane(*pool, world.rules.version, extent, read);
    pool->restore(extent);
  }
  if (!bytes.empty()) return Error{"the state has bytes beyond its last pool"};
  return check_invariants(world);
}

}  // namespace kirkwood::sim
