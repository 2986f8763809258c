// Plays many seeded matches on a hostile simulated network, and as many on a machine that keeps
// breaking.

#include "tests/server/cluster/breakdowns.hpp"
#include "tests/server/cluster/hostile.hpp"
#include "tests/server/seed_soak.hpp"
#include "tests/support/scenes.hpp"

int main(int argc, char** argv) {
  using namespace kirkwood::tests;
  return soak_seeds({argv, argv + argc}, 2000, [](std::uint64_t seed) {
    const std::string fault = survive_hostile_network(
        seed, seed % 4 == 0 ? std::optional(kObjectives[seed / 4 % 5]) : std::nullopt);
    return fault.empty() ? survive_breakdowns(seed) : fault;
  });
}
