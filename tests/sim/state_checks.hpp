#pragma once

#include <gtest/gtest.h>

#include <cstring>

#include "sim/state/invariants.hpp"

namespace kirkwood::tests {

inline testing::AssertionResult holds_invariants(const sim::World& world) {
  const std::optional<sim::Error> error = sim::check_invariants(world);
  if (!error) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "at tick " << world.tick() << ", " << error->message;
}

/// Compares bit for bit, without relying on the encoding or the hash, and names what differs.
inline testing::AssertionResult same_state(const sim::World& a, const sim::World& b) {
  for (std::size_t p = 0; p < a.pools().size(); ++p) {
    const sim::Pool& ours = *a.pools()[p];
    const sim::Pool& theirs = *b.pools()[p];
    if (ours.extent() != theirs.extent() || ours.count() != theirs.count()) {
      return testing::AssertionFailure()
             << "at tick " << a.tick() << ", the number of " << ours.name() << " differs";
    }
    for (std::size_t c = 0; c < ours.columns().size(); ++c) {
      const sim::ColumnData& column = ours.columns()[c];
      for (std::uint32_t lane = 0; lane < column.lanes(); ++lane) {
        if (std::memcmp(column.lane(lane), theirs.columns()[c].lane(lane),
                        column.value_bytes() * ours.capacity()) != 0) {
          return testing::AssertionFailure() << "at tick " << a.tick() << ", " << ours.name() << "."
                                             << column.spec().name << " differs";
        }
      }
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace kirkwood::tests
