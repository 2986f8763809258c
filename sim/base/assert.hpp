#pragma once

namespace kirkwood::sim {

/// Reports a broken invariant and aborts.
[[noreturn]] void assertion_failed(const char* condition, const char* file, int line);

}  // namespace kirkwood::sim

/// Checks an invariant in every build type. Never use it on input from outside.
#define KIRKWOOD_ASSERT(condition) \
  ((condition) ? void() : ::kirkwood::sim::assertion_failed(#condition, __FILE__, __LINE__))
