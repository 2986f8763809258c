#include "tests/server/people/seeded_secrets.hpp"

#include <sodium.h>

#include <span>

#include "protocol/secure/crypto.hpp"
#include "sim/math/random.hpp"

namespace kirkwood::tests::people {
namespace {

std::uint64_t secrets_state = 0;

std::uint32_t next_secret() {
  return static_cast<std::uint32_t>(sim::Random(secrets_state).next());
}

void fill_with_secrets(void* bytes, std::size_t size) {
  for (std::uint8_t& byte : std::span(static_cast<std::uint8_t*>(bytes), size))
    byte = static_cast<std::uint8_t>(next_secret());
}

randombytes_implementation seeded_source{.implementation_name = [] { return "seeded"; },
                                         .random = next_secret,
                                         .buf = fill_with_secrets};

}  // namespace

SeededSecrets::SeededSecrets(std::uint64_t seed) {
  protocol::random_u32();  // The library draws some for itself as it starts.
  secrets_state = ~seed;
  randombytes_set_implementation(&seeded_source);
}

SeededSecrets::~SeededSecrets() {
  randombytes_set_implementation(&randombytes_sysrandom_implementation);
}

}  // namespace kirkwood::tests::people
