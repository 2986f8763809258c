// What rules version 2 needs of the wire, for today's clients and for those of protocol 1.
#include <gtest/gtest.h>

#include <algorithm>

#include "replays/verifier.hpp"
#include "sim/play/actors.hpp"
#include "tests/server/cluster/agreement.hpp"
#include "tests/server/cluster/cluster.hpp"
#include "tests/server/cluster/hostile.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using sim::Mode;
using sim::Objective;
using sim::Phase;
using sim::Team;

protocol::SessionOptions old_player() {
  protocol::SessionOptions options = players();
  options.highest_version = 1;
  return options;
}

/// Whether a protocol 1 client is shown something where that body is.
bool shows_something_at(const protocol::View& view, sim::Tick tick, sim::Position position,
                        float radius_m) {
  const auto near = [&](sim::Position shown) { return view.space.within(shown, position, 8); };
  return std::ranges::any_of(view.drones,
                             [&](const auto& drone) { return near(drone.position); }) ||
         std::ranges::any_of(view.shots,
                             [&](const auto& shot) {
                               return shot.owner == sim::kNoSeat && near(shot.position_at(tick));
                             }) ||
         std::ranges::any_of(view.asteroids, [&](const auto& rock) {
           return rock.kind == sim::AsteroidKind::Iron && rock.radius_m == radius_m &&
                  near(rock.position_at(tick));
         });
}

/// Each of the newer bodies that has lasted a fifth of a second must have a stand-in, and there
/// must be no drone left over. Returns how many it looked for.
int expect_stand_ins(Cluster& cluster, const Client& old, protocol::Time duration) {
  constexpr sim::Tick kNewsTicks = 12;
  int seen = 0;
  std::array<std::vector<std::pair<std::uint16_t, sim::Tick>>, 3> births;
  sim::Tick surplus_ticks = 0;
  for (const protocol::Time end = cluster.now() + duration; cluster.now() < end;) {
    cluster.run_for(protocol::duration_of_ticks(1));
    const sim::World& world = cluster.world();
    const protocol::View& view = old.view();
    const sim::Tick tick = protocol::widen(static_cast<std::uint32_t>(world.tick()), view.tick);
    const auto check = [&](auto& born, const sim::Bodies& pool, auto is_due, auto radius_of) {
      born.resize(pool.capacity());
      for (const sim::Slot slot : pool.live()) {
        if (std::exchange(born[slot].first, pool.id(slot).generation) != pool.id(slot).generation)
          born[slot].second = tick;
        if (tick - born[slot].second < kNewsTicks || !is_due(slot)) continue;
        ++seen;
        EXPECT_TRUE(shows_something_at(view, tick, pool.position[slot], radius_of(slot)))
            << pool.name() << slot << " at tick " << world.tick();
      }
    };
    const auto none = [](sim::Slot /*slot*/) { return 0.0F; };
    check(
        births[0], world.actors, [](sim::Slot /*slot*/) { return true; },
        [&](sim::Slot slot) { return sim::bounds_of(world, slot).radius_m; });
    check(
        births[1], world.bolts,
        [&](sim::Slot slot) { return world.bolts.life_ticks[slot] > kNewsTicks; }, none);
    check(
        births[2], world.missiles,
        [&](sim::Slot slot) { return world.missiles.life_ticks[slot] > kNewsTicks; }, none);
    const bool surplus =
        view.drones.size() > world.drones.count() + world.actors.count() + world.missiles.count() ||
        view.asteroids.size() > world.asteroids.count() + 1;
    surplus_ticks = surplus ? surplus_ticks + 1 : 0;
    EXPECT_LT(surplus_ticks, kNewsTicks);
    if (testing::Test::HasFailure()) break;
  }
  EXPECT_TRUE(old.view().actors.empty() && old.view().bolts.empty() && old.view().missiles.empty());
  return seen;
}

class EachObjective : public testing::TestWithParam<Objective> {
 protected:
  sim::Rules rules_ = rules_of(objective_level(GetParam()), Mode::Campaign);
};

INSTANTIATE_TEST_SUITE_P(Of, EachObjective, testing::ValuesIn(kObjectives),
                         [](const auto& each) { return std::string(word_for(each.param)); });

TEST_P(EachObjective, SurvivesAHostileNetwork) {
  for (const std::uint64_t seed : {1, 2})
    EXPECT_EQ(survive_hostile_network(seed, GetParam()), "") << "seed " << seed;
}

TEST_P(EachObjective, IsShownToAProtocol1ClientInARoomThatAllocatesNothing) {
  const TempFolder folder;
  server::HostSettings settings = settings_for(rules_);
  settings.record_folder = folder.path();
  Cluster cluster(settings);
  Client& old = cluster.add_client(old_player());
  old.on_event = [](const sim::Event& event) { EXPECT_LE(event.kind, sim::EventKind::RoundOver); };
  const Client& current = cluster.add_client(players(2));
  ASSERT_TRUE(cluster.run_until_joined());
  cluster.run_for(1s);
  cluster.reset_server_allocations();
  EXPECT_GT(expect_stand_ins(cluster, old, 20s), 100);
  EXPECT_EQ(cluster.server_allocations(), 0U);
  EXPECT_GT(cluster.world().match.round(), 2U);
  EXPECT_EQ(await_agreement(cluster, std::array{&current}, 10s), "");

  // It sees any objective as its level's quota.
  ASSERT_TRUE(cluster.run_until([&] { return old.view().match.phase == Phase::Victory; }, 120s));
  EXPECT_GE(old.view().match.done, old.view().tuning.campaign_quota);
  cluster.shut_down();
  EXPECT_EQ(replays::verify_replay(*std::filesystem::directory_iterator(folder.path())).status,
            replays::VerifyStatus::Ok);
}

TEST(Protocol1, IsShownARivalsMissilesAndPredictsItsOwnShip) {
  sim::Level level = objective_level(Objective::Burst);
  level.tuning.raider_count = 0;
  level.tuning.missile_speed_mps = 30;
  Cluster cluster(settings_for(rules_of(level, Mode::Versus)));
  const Client& old = cluster.add_client(old_player());
  cluster.add_client().pilot = [](auto&&...) {
    return sim::Input{.buttons = sim::Input::kMissile};
  };
  ASSERT_TRUE(cluster.run_until_joined());
  EXPECT_GT(expect_stand_ins(cluster, old, 20s), 20);
  const protocol::Corrections& own = old.replica().prediction().own_corrections();
  EXPECT_GT(own.exact, own.count / 2);
}

TEST(Landmarks, AreSentFromBeyondTheViewRangeAndOwnMissilesAreCounted) {
  sim::Level level = objective_level(Objective::Hunt);
  level.tuning.world_size_m = sim::Vec3(3000);
  level.tuning.world_view_range_m = 50;
  Cluster cluster(settings_for(rules_of(level, Mode::Campaign)));
  Client& client = cluster.add_client(players(2));
  client.pilot = [](auto&&, sim::SeatId, std::size_t index) {
    return sim::Input{.buttons = index == 1 ? sim::Input::kMissile : std::uint8_t{0}};
  };
  ASSERT_TRUE(cluster.run_until_joined());
  cluster.run_for(2s);
  EXPECT_EQ(client.view().actors.size(), 2U);
  EXPECT_EQ(client.view().ship(client.seat(0))->missiles, 3);
  EXPECT_EQ(client.view().ship(client.seat(1))->missiles, 0);
}

class Choosing : public testing::Test {
 protected:
  static server::HostSettings settings(const TempFolder& folder) {
    sim::Rules rules = rules_of(objective_level(Objective::Burst), Mode::Versus);
    rules.levels[0].tuning.match_results_s = 3;
    rules.levels.resize(3, rules.levels[0]);
    rules.options = {.teams = true, .score_limit = 1'000'000, .warm_up = true};
    server::HostSettings result = settings_for(rules);
    result.record_folder = folder.path();
    return result;
  }

  Client& join(protocol::SessionOptions options) {
    Client& client = cluster_.add_client(std::move(options), {.latency = 40ms, .loss = 0.2});
    EXPECT_TRUE(cluster_.run_until_joined());
    return client;
  }

  TempFolder folder_;
  Cluster cluster_{settings(folder_)};
};

TEST_F(Choosing, TheWarmUpWaitsForEverySeatButThoseOfProtocol1) {
  Client& pair = join(players(2));
  const Client& old = join(old_player());
  pair.session->choose({.ready = {true, false}, .teams = {Team::Orange, Team::Orange}});
  cluster_.run_for(3s);
  EXPECT_EQ(pair.view().match.phase, Phase::WarmUp);
  EXPECT_EQ(old.view().match.phase, Phase::Playing);
  EXPECT_EQ(old.view().match.goal, 1'000'000U);
  const protocol::Roster& roster = pair.replica().roster();
  EXPECT_EQ(std::tuple(roster[0].ready, roster[1].ready, roster[2].ready),
            std::tuple(true, false, true));
  EXPECT_EQ(std::tuple(roster[0].team, roster[1].team, roster[2].team),
            std::tuple(Team::Orange, Team::Orange, Team::Blue));
  pair.session->choose({.ready = {true, true}});
  EXPECT_TRUE(cluster_.run_until([&] { return pair.view().match.phase == Phase::Playing; }, 3s));
}

TEST_F(Choosing, TheResultsBringEachPlayersTally) {
  Client& owner = join(players());
  owner.session->choose({.start = true});
  ASSERT_TRUE(
      cluster_.run_until([&] { return owner.view().match.phase == Phase::RoundOver; }, 15s));
  cluster_.run_for(1s);
  EXPECT_GT(owner.replica().roster()[owner.seat()].tally.shots_fired, 0U);
}

}  // namespace
}  // namespace kirkwood::tests
