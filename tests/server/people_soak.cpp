// Checks the promises about people and rooms over many seeded evenings.

#include "tests/server/people/evening.hpp"
#include "tests/server/seed_soak.hpp"

int main(int argc, char** argv) {
  using namespace kirkwood::tests;
  return soak_seeds({argv, argv + argc}, 10'000,
                    [](std::uint64_t seed) { return people::keep_promises(seed); });
}
