#include <gtest/gtest.h>

#include "tests/server/people/evening.hpp"

namespace kirkwood::tests {
namespace {

class Evenings : public testing::TestWithParam<std::uint64_t> {};

TEST_P(Evenings, KeepEveryPromiseAboutPeopleAndRooms) {
  for (std::uint64_t seed = GetParam(); seed < GetParam() + 25; ++seed)
    EXPECT_EQ(people::keep_promises(seed), "") << "seed " << seed;
}

INSTANTIATE_TEST_SUITE_P(Seeds, Evenings, testing::Range<std::uint64_t>(1, 101, 25));

}  // namespace
}  // namespace kirkwood::tests
