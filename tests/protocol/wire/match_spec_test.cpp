// A MatchSpec on its way from a client to the server.

#include <gtest/gtest.h>

#include "protocol/wire/entities.hpp"
#include "protocol/wire/report.hpp"
#include "sim/levels/match_rules.hpp"
#include "tests/support/allocation_counter.hpp"

namespace kirkwood::protocol {
namespace {

sim::MatchSpec after_a_join(const sim::MatchSpec& spec) {
  Builder builder;
  const auto* packed = verified_root<wire::Report>(write_join(builder, {.spec = spec}));
  return read_join(*packed->join())->spec;
}

sim::MatchSpec lobby_with(const char* levels) {
  return {.mode = sim::Mode::Campaign,
          .levels = *sim::parse_levels(levels),
          .bots = 0,
          .options = sim::MatchOptions{.warm_up = true}};
}

TEST(MatchSpecOnTheWire, ArrivesAsItWasAskedFor) {
  for (const sim::MatchSpec& spec : {sim::MatchSpec{}, lobby_with("3"), lobby_with("5,3,5"),
                                     sim::MatchSpec{.levels = sim::LevelChoice::from(200)}}) {
    EXPECT_EQ(after_a_join(spec), spec);
  }
  EXPECT_EQ(after_a_join(lobby_with("1,2,3,4,5,6,7,8,9,10,11,12,1,2,3,4,5")),
            lobby_with("1,2,3,4,5,6,7,8,9,10,11,12,1,2,3,4"));
}

TEST(MatchSpecOnTheWire, NamesNoFileSeedOrAsteroids) {
  EXPECT_EQ(
      after_a_join({.levels = sim::LevelChoice::in_file("cave.toml"), .asteroids = 5, .seed = 7}),
      sim::MatchSpec{});
}

TEST(MatchSpecOnTheWire, IsWrittenReadAndCopiedWithoutAllocating) {
  const Report sent{.request_number = 1,
                    .request = {.kind = Request::Kind::SetUp, .spec = lobby_with("5,3,8")}};
  const sim::MatchSpec from_file = lobby_with("a folder with a long name/cave.toml");
  Builder builder;
  Report read;
  Report queued;
  sim::MatchSpec copy;
  const tests::AllocationCounter allocations(tests::AllocationCounter::Threads::This);
  read_report(*verified_root<wire::Report>(write_report(builder, sent)), read);
  queued = read;
  copy = from_file;
  EXPECT_EQ(allocations.count(), 0U);
  EXPECT_EQ(queued.request.spec, sent.request.spec);
  EXPECT_EQ(copy, from_file);
}

}  // namespace
}  // namespace kirkwood::protocol
