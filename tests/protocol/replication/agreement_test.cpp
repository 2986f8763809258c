// The checks of a client's view, and the bound on staleness that they hold the server to.

#include "tests/server/cluster/agreement.hpp"

#include <gtest/gtest.h>

#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

TEST(Agreement, NamesAMissingBodyOfEveryKind) {
  sim::Level level = crowded_level();
  level.tuning.drone_count = 4;
  level.tuning.drone_interval_s = 0.2F;
  level.tuning.pickup_chance = 1;
  server::ServerSettings settings = settings_for(rules_of(level));
  settings.bots = 2;
  Cluster cluster(settings);
  const Client& client = cluster.add_client();
  ASSERT_TRUE(cluster.run_until_joined());
  const protocol::View& view = client.view();
  const auto has_everything = [&] {
    const auto confirmed = [](const protocol::ShotView& shot) {
      return shot.id.slot != sim::kNoSlot;
    };
    return !view.drones.empty() && !view.pickups.empty() && view.ships.size() > 1 &&
           std::ranges::any_of(view.shots, confirmed) &&
           disagreement(client, cluster.world()).empty();
  };
  ASSERT_TRUE(cluster.run_until(has_everything, 30s));

  const auto expect_missed = [&](auto protocol::View::*list, const std::string& kind) {
    protocol::View lacking = view;
    (lacking.*list).clear();
    const std::string fault = disagreement(lacking, client.replica().seats(), cluster.world());
    EXPECT_TRUE(fault.starts_with(kind) && fault.ends_with(" is missing")) << kind << ": " << fault;
  };
  expect_missed(&protocol::View::asteroids, "asteroid");
  expect_missed(&protocol::View::ships, "ship");
  expect_missed(&protocol::View::shots, "shot");
  expect_missed(&protocol::View::drones, "drone");
  expect_missed(&protocol::View::pickups, "pickup");
}

TEST(Staleness, OfAClientThatHearsNothingIsFound) {
  Cluster cluster(settings_for(rules_of(crowded_level())));
  Client& client = cluster.add_client();
  cluster.run_for(2s);
  client.link.loss = 1;
  const std::array<const Client*, 1> clients{&client};
  EXPECT_GT(watch_near_staleness(cluster, clients, 3s).overdue, 2 * kNearStalenessBound);
}

TEST(Staleness, NearAShipIsBoundedFarOverTheBudgetAndTheClientKnowsThatUpdatesWait) {
  // Thousands of pebbles in sight, each of which bounces about once a second.
  sim::Level level{.name = "Hail", .groups = {{.count = 6000, .rank = 0, .speed_mps = 25}}};
  level.tuning.world_size_m = sim::Vec3(160);
  level.tuning.asteroid_radius_m = 1.5F;
  level.tuning.ship_clearance_m = 1;
  server::ServerSettings settings = settings_for(rules_of(level));
  settings.bots = 8;
  Cluster cluster(settings);
  const Client& client = cluster.add_client();
  cluster.run_for(3s);
  EXPECT_LE(watch_near_staleness(cluster, std::array{&client}, 5s).longest, kNearStalenessBound);
  EXPECT_GT(client.replica().updates_waiting(), 1000U);
}

}  // namespace
}  // namespace kirkwood::tests
