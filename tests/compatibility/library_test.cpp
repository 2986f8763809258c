// A program that was written against release 1.2's header, with today's library.

#include <gmock/gmock.h>

#include <cstring>
#include <memory>
#include <sstream>

#include "tests/compatibility/release-1.2/library/env.h"
#include "tests/compatibility/samples.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

/// The file has a line of numbers for each observation.
void expect_observation(const KirkwoodObservation& observation, std::istream& file) {
  std::vector<float> today(sizeof observation / sizeof(float));
  std::memcpy(today.data(), &observation, sizeof observation);
  std::vector<float> then(today.size());
  for (float& value : then) ASSERT_TRUE(file >> value);
  EXPECT_THAT(today, testing::Pointwise(testing::FloatNear(1e-5F), then));
}

// Each state has two seats that take actions, with a delay of 2. The second is in a built-in arena
// with a bot, whose flying may change, so it is not played on.
TEST(Released1p2, SavedStatesGiveTheObservationsThatTheyDid) {
  const std::string level = kRelease1p2 / "every-key.toml";
  for (const auto& [mode, bots] : {std::pair("campaign", 0U), {"versus", 1U}}) {
    SCOPED_TRACE(mode);
    KirkwoodOptions options = kirkwood_default_options();
    options.mode = mode;
    options.level = bots > 0 ? "5" : level.c_str();
    options.seats = options.delay = 2;
    options.bots = bots;
    const std::unique_ptr<KirkwoodBatch, void (*)(KirkwoodBatch*)> batch(kirkwood_create(&options),
                                                                         kirkwood_destroy);
    ASSERT_NE(batch, nullptr) << kirkwood_error();
    const std::string stem = kRelease1p2 / "library" / mode;
    const std::string state = read_file(stem + ".state");
    ASSERT_EQ(kirkwood_restore(batch.get(), 0, state.data(), state.size()), 0) << kirkwood_error();

    std::istringstream observations(read_file(stem + ".txt"));
    const KirkwoodArrays arrays = kirkwood_arrays(batch.get());
    for (const int seat : {0, 1}) expect_observation(arrays.observations[seat], observations);
    if (bots > 0) continue;
    const std::array<KirkwoodAction, 2> actions{
        {{.thrust = {0.25F, 0.5F, -1}, .turn = {0.1F, 0.2F, 0.3F}, .fire = 1, .boost = 1},
         {.assist_off = 1, .missile = 1}}};
    for (int step = 0; step < 30; ++step)
      ASSERT_EQ(kirkwood_step(batch.get(), actions.data(), actions.size()), 0);
    for (const int seat : {0, 1}) expect_observation(arrays.observations[seat], observations);
  }
}

}  // namespace
}  // namespace kirkwood::tests
