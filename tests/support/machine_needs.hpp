#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string_view>

namespace kirkwood::tests {

inline bool runs_in_ci() {
  const char* const value = std::getenv("CI");
  return value != nullptr && std::string_view(value) == "true";
}

}  // namespace kirkwood::tests

/// The only way to skip a test, for what no package can give a machine, such as root or IPv6.
/// Unless it is `available`, the test ends here: CTest lists it as skipped, or with CI=true it
/// fails.
#define KIRKWOOD_TEST_NEEDS(available, what)                              \
  do {                                                                    \
    if (available) break;                                                 \
    if (kirkwood::tests::runs_in_ci()) FAIL() << "this test needs " what; \
    GTEST_SKIP() << "this test needs " what;                              \
  } while (false)
