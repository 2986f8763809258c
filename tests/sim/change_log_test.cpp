#include <gtest/gtest.h>

#include "sim/state/encoding.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace sim;
using Slots = std::vector<Slot>;

/// None if the reader has fallen too far behind.
std::optional<Slots> news(const ChangeLog& log, ChangeLog::Cursor& cursor) {
  Slots slots;
  if (!log.read(cursor, [&](Slot slot) { slots.push_back(slot); })) return std::nullopt;
  return slots;
}

TEST(ChangeLog, GivesEachReaderWhatItHasNotSeenOrSaysThatItMissedSome) {
  ChangeLog log(4);
  ChangeLog::Cursor prompt;
  ChangeLog::Cursor slow;
  EXPECT_EQ(news(log, prompt), std::nullopt);
  log.skip(slow);
  for (const Slot slot : {7, 8, 7, 9}) log.add(slot);
  EXPECT_EQ(news(log, prompt), (Slots{7, 8, 7, 9}));
  log.add(1);
  EXPECT_EQ(news(log, prompt), Slots{1});
  EXPECT_EQ(news(log, slow), std::nullopt);
  EXPECT_EQ(news(log, slow), Slots{});
}

TEST(ChangeLog, HasEveryAsteroidThatDidMoreThanDriftAndCool) {
  Simulation simulation(rules_of(crowded_level()));
  simulation.start();
  const World& world = simulation.world();
  const Asteroids& asteroids = world.asteroids;
  World before(world.rules);
  RandomPlayers players(world.rules.seats, 1);
  ChangeLog::Cursor cursor;
  asteroids.changes().skip(cursor);
  std::size_t changed = 0;
  std::size_t heated = 0;
  for (int tick = 0; tick < 300; ++tick) {
    ASSERT_FALSE(load_state(before, saved_state(world)));
    simulation.step(players.next());
    const Slots logged = news(asteroids.changes(), cursor).value_or(Slots{});
    const Asteroids& old = before.asteroids;
    for (Slot slot = 0; slot < asteroids.extent(); ++slot) {
      const bool hotter = asteroids.heat[slot] > old.heat[slot];
      if (asteroids.id(slot) == old.id(slot) && asteroids.velocity[slot] == old.velocity[slot] &&
          !hotter)
        continue;
      ASSERT_NE(std::ranges::count(logged, slot), 0) << "slot " << slot << " at tick " << tick;
      ++changed;
      heated += hotter ? 1 : 0;
    }
    ASSERT_LT(logged.size(), asteroids.count());
  }
  EXPECT_GE(changed, 500U);
  EXPECT_GE(heated, 20U);
}

TEST(ChangeLog, SaysThatALoadMayHaveChangedAnything) {
  Simulation simulation(field_rules(50));
  simulation.start();
  World& world = simulation.world();
  ChangeLog::Cursor cursor;
  world.asteroids.changes().skip(cursor);
  world.asteroids.velocity.set(3, world.asteroids.velocity[3]);
  EXPECT_EQ(news(world.asteroids.changes(), cursor), Slots{});
  ASSERT_FALSE(load_state(world, saved_state(world)));
  EXPECT_EQ(news(world.asteroids.changes(), cursor), std::nullopt);
}

}  // namespace
}  // namespace kirkwood::tests
