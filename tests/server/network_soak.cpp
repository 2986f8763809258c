// Plays many seeded matches on a hostile simulated network, and as many on a machine that keeps
// breaking.

#include <charconv>
#include <cstring>
#include <iostream>

#include "tests/server/cluster/breakdowns.hpp"
#include "tests/server/cluster/hostile.hpp"
#include "tests/support/scenes.hpp"

int main(int argc, char** argv) {
  std::uint64_t count = 2000;
  std::uint64_t first = 1;
  const auto read = [&](int index, std::uint64_t& value) {
    if (index >= argc) return true;
    const char* end = argv[index] + std::strlen(argv[index]);
    return std::from_chars(argv[index], end, value).ptr == end;
  };
  if (argc > 3 || !read(1, count) || !read(2, first)) {
    std::cerr << "usage: kirkwood-network-soak [SEEDS [FIRST_SEED]]\n";
    return 2;
  }
  std::uint64_t failures = 0;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    std::string fault = kirkwood::tests::survive_hostile_network(
        seed,
        seed % 4 == 0 ? std::optional(kirkwood::tests::kObjectives[seed / 4 % 5]) : std::nullopt);
    if (fault.empty()) fault = kirkwood::tests::survive_breakdowns(seed);
    if (fault.empty()) continue;
    ++failures;
    std::cout << "seed " << seed << ": " << fault << std::endl;
  }
  std::cout << count - failures << " passed, " << failures << " failed\n";
  return failures == 0 ? 0 : 1;
}
