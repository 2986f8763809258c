#include "replays/inspection/memory_budget.hpp"

#include <gtest/gtest.h>

#include <future>
#include <optional>

namespace kirkwood::tests {
namespace {

using replays::MemoryBudget;

TEST(MemoryBudget, GivesAsManyThreadsAsFitAndAlwaysOne) {
  MemoryBudget budget(100);
  EXPECT_EQ(MemoryBudget::Share(budget, 30, 2).threads(), 2U);
  EXPECT_EQ(MemoryBudget::Share(budget, 30, 8).threads(), 3U);
  EXPECT_EQ(MemoryBudget::Share(budget, 500, 8).threads(), 1U);
  const MemoryBudget::Share other(budget, 30, 1);
  EXPECT_EQ(MemoryBudget::Share(budget, 30, 8).threads(), 2U);
}

TEST(MemoryBudget, MakesAFileWaitUntilItFits) {
  MemoryBudget budget(100);
  std::optional<MemoryBudget::Share> first(std::in_place, budget, 60, 1);
  auto second =
      std::async(std::launch::async, [&] { return MemoryBudget::Share(budget, 60, 1).threads(); });
  EXPECT_EQ(second.wait_for(std::chrono::milliseconds(50)), std::future_status::timeout);
  first.reset();
  EXPECT_EQ(second.get(), 1U);
}

}  // namespace
}  // namespace kirkwood::tests
