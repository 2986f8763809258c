#include <gmock/gmock.h>

#include <random>

#include "client/env/remote.hpp"
#include "replays/file/framing.hpp"
#include "tests/client/env/games.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/file_size_limit.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::env {
namespace {

using testing::HasSubstr;
using Bytes = std::vector<std::uint8_t>;

/// A batch whose seats all attack.
class Flight {
 public:
  explicit Flight(const KirkwoodOptions& options, std::uint64_t seed = 1)
      : batch(setup_of(options)), arrays(batch.arrays()), actions_(arrays.worlds * arrays.seats) {
    EXPECT_EQ(message_of(batch.reset(seed)), "");
  }

  /// Returns a digest of all that the first `worlds` worlds showed on the way.
  std::uint64_t fly(int steps, std::size_t worlds = 1) {
    std::uint64_t digest = 0;
    const auto add = [&](const auto* first, std::size_t count) {
      digest = digest * 31 + replays::checksum({reinterpret_cast<const std::uint8_t*>(first),
                                                count * sizeof *first});
    };
    for (int step = 0; step < steps; ++step) {
      std::transform(arrays.observations, arrays.observations + actions_.size(), actions_.begin(),
                     attack);
      EXPECT_FALSE(batch.step(actions_));
      add(arrays.observations, worlds * arrays.seats);
      add(arrays.rewards, worlds * arrays.seats);
      add(arrays.ticks, worlds);
    }
    return digest;
  }

  Bytes save(sim::Count world = 0) {
    const std::span<const std::uint8_t> bytes = *batch.save(world);
    return {bytes.begin(), bytes.end()};
  }

  Batch batch;
  const KirkwoodArrays arrays;

 private:
  std::vector<KirkwoodAction> actions_;
};

class EveryGame : public testing::TestWithParam<Game> {};

INSTANTIATE_TEST_SUITE_P(
    Batch, EveryGame,
    testing::Values(kSmallField,
                    Game{.name = "LargeField", .mode = "field", .asteroids = 3000, .bots = 2},
                    Game{.name = "Versus", .mode = "versus", .level = "5", .bots = 3},
                    Game{"Teams", "versus", "8", -1, 2, 2, true},
                    Game{.name = "Raiders", .mode = "campaign", .level = "10", .bots = 1},
                    Game{.name = "Boss", .mode = "campaign", .level = "6", .seats = 2}),
    testing::PrintToStringParamName());

TEST_P(EveryGame, IsTheSameOnAnyNumberOfThreadsAndAllocatesNothing) {
  KirkwoodOptions options = GetParam().options(5);
  options.repeat = 3;
  options.delay = 2;
  options.max_ticks = 700;  // so that worlds are reset on the way
  const std::uint64_t alone = Flight(options).fly(300, 5);
  for (const std::uint32_t threads : {1, 2, 3}) {
    options.threads = threads;
    Flight flight(options);
    const tests::AllocationCounter allocations;
    const std::uint64_t digest = flight.fly(300, 5);
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_EQ(digest, alone);
    EXPECT_LT(flight.arrays.ticks[0], 300U);
  }
  EXPECT_NE(Flight(options, 2).fly(300, 5), alone);
}

TEST_P(EveryGame, ASeedGivesTheSameEpisodeWhateverCameBefore) {
  Flight used(GetParam().options(), 9);
  used.fly(900);
  ASSERT_FALSE(used.batch.reset_world(0, 1));
  EXPECT_EQ(used.fly(900), Flight(GetParam().options(3), 1).fly(900));
}

TEST_P(EveryGame, ARestoredWorldHasTheSameFuture) {
  KirkwoodOptions options = GetParam().options(2);
  options.delay = 5;
  Flight first(options, 1);
  Flight second(options, 77);
  for (const int steps : {0, 251, 413}) {
    first.fly(steps);
    const Bytes state = first.save();
    const std::uint64_t future = first.fly(400);
    second.fly(123);
    ASSERT_EQ(message_of(second.batch.restore(0, state)), "");
    EXPECT_EQ(second.save(), state);
    EXPECT_EQ(second.fly(400), future) << steps;
  }
}

TEST_P(EveryGame, RecordingChangesNothing) {
  const tests::TempFolder folder;
  KirkwoodOptions options = GetParam().options();
  options.max_ticks = 400;
  const std::uint64_t unrecorded = Flight(options).fly(600);
  options.record_dir = folder.path().c_str();
  EXPECT_EQ(Flight(options).fly(600), unrecorded);
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder.path())), 2);
}

TEST(Batch, ADamagedStateIsRefusedAndChangesNothing) {
  Flight flight(Game{.mode = "versus", .bots = 1}.options());
  flight.fly(300);
  const Bytes state = flight.save();
  flight.fly(10);
  const Bytes later = flight.save();
  for (std::size_t place = 0; place < state.size(); place += 7) {
    Bytes flipped = state;
    flipped[place] ^= 0x10U;
    EXPECT_TRUE(flight.batch.restore(0, flipped)) << place;
    EXPECT_TRUE(flight.batch.restore(0, std::span(state).first(place))) << place;
  }
  EXPECT_EQ(flight.save(), later);
}

TEST(Batch, AnEditedStateWithARightChecksumIsRefusedOrPlaysOn) {
  Flight flight(Game{.mode = "campaign", .level = "6", .bots = 1}.options());
  flight.fly(500);
  const Bytes state = flight.save();
  std::mt19937 random(state.size());
  int refused = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    Bytes edited = state;
    const std::size_t checked = edited.size() - sizeof(std::uint64_t);
    edited[random() % (trial % 2 == 0 ? 400 : checked)] = static_cast<std::uint8_t>(random());
    const std::uint64_t checksum = replays::checksum(std::span(edited).first(checked));
    std::memcpy(&edited[checked], &checksum, sizeof checksum);
    const Bytes before = flight.save();
    if (!flight.batch.restore(0, edited)) {
      for (int step = 0; step < 3; ++step)
        ASSERT_FALSE(flight.batch.step(std::array{KirkwoodAction{.fire = 1}}));
      continue;
    }
    ++refused;
    ASSERT_EQ(flight.save(), before);
  }
  EXPECT_GT(refused, 50);
}

TEST(Batch, AStateOfAnotherMatchIsRefused) {
  const Game game{.mode = "versus", .level = "5", .bots = 1};
  const Bytes state = Flight(game.options()).save();
  const std::vector<std::function<void(KirkwoodOptions&)>> changes{
      [](auto& options) { options.level = "8"; },  [](auto& options) { options.bots = 2; },
      [](auto& options) { options.delay = 1; },    [](auto& options) { options.skill = "easy"; },
      [](auto& options) { options.teams = true; }, [](auto& options) { options.time_limit_s = 9; }};
  for (const auto& change : changes) {
    KirkwoodOptions options = game.options();
    change(options);
    EXPECT_THAT(message_of(Flight(options).batch.restore(0, state)), HasSubstr("another mode"));
  }
}

TEST(Batch, AnOptionOfALaterReleaseIsRefused) {
  KirkwoodOptions options = default_options();
  ASSERT_TRUE(env::Setup::from(options));
  options.reserved[15] = 1;
  EXPECT_THAT(env::Setup::from(options).error().message, HasSubstr("newer release"));
  EXPECT_THAT(Remote::connect({.reserved = {1}}).error().message, HasSubstr("newer release"));
}

TEST(Batch, RepeatIsThatManyStepsWithTheirRewardsAdded) {
  KirkwoodOptions options = Game{.mode = "field", .asteroids = 200}.options();
  Flight single(options);
  options.repeat = 4;
  Flight repeated(options);
  for (int step = 0; step < 300; ++step) {
    const std::array actions{attack(single.arrays.observations[0])};
    float reward = 0;
    for (int tick = 0; tick < 4; ++tick) {
      ASSERT_FALSE(single.batch.step(actions));
      reward += single.arrays.rewards[0];
    }
    ASSERT_FALSE(repeated.batch.step(actions));
    ASSERT_NEAR(repeated.arrays.rewards[0], reward, 1e-4);
  }
  EXPECT_EQ(repeated.save(), single.save());
  EXPECT_GT(single.arrays.scores[0], 0U);
}

TEST(Batch, ADelayedActionTakesEffectThatManyTicksLater) {
  for (const std::uint32_t delay : {0, 1, 7, 60}) {
    KirkwoodOptions options = Game{.mode = "field", .asteroids = 0}.options();
    options.delay = delay;
    Flight flight(options);
    std::uint32_t steps_at_rest = 0;
    for (; steps_at_rest < 99; ++steps_at_rest) {
      ASSERT_FALSE(flight.batch.step(std::array{KirkwoodAction{.thrust = {0, 0, -1}}}));
      if (flight.arrays.observations[0].ship.velocity[2] < 0) break;
    }
    EXPECT_EQ(steps_at_rest, delay);
  }
}

TEST(Batch, AReplayThatCannotBeWrittenIsAnError) {
  const tests::TempFolder folder;
  KirkwoodOptions options = kSmallField.options();
  options.record_dir = folder.path().c_str();
  const tests::FileSizeLimit limit(100);
  Flight flight(options);
  EXPECT_THAT(message_of(flight.batch.close()), HasSubstr("world-0-seed-1.kwr"));
}

}  // namespace
}  // namespace kirkwood::env
