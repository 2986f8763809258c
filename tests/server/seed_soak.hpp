#pragma once

#include <iostream>
#include <span>

#include "sim/base/function_ref.hpp"
#include "sim/typed/values.hpp"

namespace kirkwood::tests {

/// The `main` of a program that takes [SEEDS [FIRST_SEED]]. `play` returns a seed's fault, if any.
inline int soak_seeds(std::span<char*> arguments, std::uint64_t usual_count,
                      sim::FunctionRef<std::string(std::uint64_t)> play) {
  const auto number = [&](std::size_t index, std::uint64_t usual) {
    return index < arguments.size() ? sim::typed_whole(arguments[index], 0, UINT32_MAX) : usual;
  };
  const std::optional<std::uint64_t> count = number(1, usual_count);
  const std::optional<std::uint64_t> first = number(2, 1);
  if (arguments.size() > 3 || !count || !first) {
    std::cerr << "usage: " << arguments[0] << " [SEEDS [FIRST_SEED]]\n";
    return 2;
  }
  std::uint64_t failures = 0;
  for (std::uint64_t seed = *first; seed < *first + *count; ++seed) {
    const std::string fault = play(seed);
    if (fault.empty()) continue;
    ++failures;
    std::cout << "seed " << seed << ": " << fault << '\n' << std::flush;
  }
  std::cout << *count - failures << " passed, " << failures << " failed\n";
  return failures == 0 ? 0 : 1;
}

}  // namespace kirkwood::tests
