#include <gtest/gtest.h>

#include "client/hud/contacts.hpp"
#include "client/hud/placement.hpp"
#include "client/hud/recent.hpp"
#include "client/hud/standings.hpp"
#include "client/scene/camera_rig.hpp"

namespace kirkwood::client {
namespace {

using sim::AsteroidKind;
using sim::Vec3;

/// A ship at rest in the world's corner, so that half of all around it is across a seam.
class Surroundings : public testing::Test {
 protected:
  Surroundings() {
    view.space = sim::Space(Vec3(400));
    own.seat = 0;
    view.ships.push(own);
  }

  sim::Position at(Vec3 offset) const { return view.space.moved({}, offset); }

  protocol::AsteroidView& rock(Vec3 offset, Vec3 velocity = {},
                               AsteroidKind kind = AsteroidKind::Rock) {
    protocol::AsteroidView asteroid;
    asteroid.id.slot = view.asteroids.size();
    asteroid.position = at(offset);
    asteroid.velocity = velocity;
    asteroid.radius_m = 2;
    asteroid.kind = kind;
    view.asteroids.push(asteroid);
    return view.asteroids[asteroid.id.slot];
  }

  Target target(const std::optional<Target>& previous = {}) const {
    return find_contacts(view, own, previous).target.value_or(Target{});
  }

  protocol::View view{{.asteroids = 64, .ships = 4, .drones = 4}};
  protocol::ShipView own;
};

TEST_F(Surroundings, TargetIsTheFirstThingInTheLineOfFireAcrossTheSeam) {
  rock({0, 0, -90});
  rock({0, 0, -40}).heat = 0.5F;
  rock({6, 0, -30});
  rock({0, 0, 20});
  EXPECT_EQ(target().contact.id.slot, 1U);
  EXPECT_TRUE(target().lined_up);
  EXPECT_FLOAT_EQ(target().contact.wear, 0.5F);
}

TEST_F(Surroundings, NothingBehindAsideOrOutOfRangeIsATarget) {
  rock({0, 0, 30});
  rock({30, 0, -50});
  rock({0, 0, -190});
  EXPECT_FALSE(find_contacts(view, own).target);
}

TEST_F(Surroundings, AMovingTargetIsLinedUpOnlyWhenLed) {
  rock({0, 0, -90}, {20, 0, 0});
  const Target found = target();
  EXPECT_FALSE(found.lined_up);
  EXPECT_NEAR(found.lead.aim.x * view.tuning.gun_speed_mps, 20, 0.01);
  view.asteroids[0].position = at({-10, 0, -90});
  EXPECT_TRUE(target().lined_up);
}

TEST_F(Surroundings, IronIsATargetOnlyWhenItIsInTheWay) {
  rock({5, 0, -30}, {}, AsteroidKind::Iron);
  EXPECT_FALSE(find_contacts(view, own).target);
  rock({0, 0, -100});
  rock({0, 0, -30}, {}, AsteroidKind::Iron);
  EXPECT_EQ(target().contact.kind, ContactKind::Iron);
}

TEST_F(Surroundings, TheTargetIsKeptAgainstASlightlyBetterOne) {
  rock({5, 0, -60});
  const Target first = target();
  rock({-4.7F, 0, -60});
  EXPECT_EQ(target().contact.id.slot, 1U);
  EXPECT_EQ(target(first).contact.id.slot, 0U);
  rock({0, 0, -60});
  EXPECT_EQ(target(first).contact.id.slot, 2U);
}

TEST_F(Surroundings, AShipIsATargetOnlyInVersusWhereItBeatsARock) {
  rock({0, 0, -80});
  protocol::ShipView other;
  other.seat = 3;
  other.flight.position = at({5, 0, -70});
  view.ships.push(other);
  EXPECT_EQ(target().contact.id.slot, 0U);
  view.mode = sim::Mode::Versus;
  EXPECT_EQ(target().contact.id.slot, 3U);
}

TEST_F(Surroundings, ThreatsAreWhatWillStrikeSoonTheSoonestFirst) {
  rock({-40, 0, 0}, {20, 0, 0});
  rock({0, -20, 0}, {0, 20, 0});
  rock({-20, 10, 0}, {20, 0, 0});  // passes by
  rock({10, 0, 0}, {20, 0, 0});    // recedes
  rock({0, 0, 150}, {0, 0, -20});  // far off
  view.drones.push({.id = {9, 1}, .position = at({0, 0, 100})});
  std::vector<sim::Slot> slots;
  const Contacts found = find_contacts(view, own);
  for (const Contact& threat : found.threats) slots.push_back(threat.id.slot);
  EXPECT_EQ(slots, (std::vector<sim::Slot>{1, 0, 9}));
}

TEST_F(Surroundings, TheLastTargetsAreSingledOutWhenFewAreLeftOrNeeded) {
  view.match.goal = 20;
  view.mode = sim::Mode::Campaign;
  for (int i = 0; i < 10; ++i) rock({10 + i, 0, 0}, {}, AsteroidKind::Iron);
  rock({0, 150, 0});
  const Contacts found = find_contacts(view, own);
  EXPECT_TRUE(found.last_targets);
  EXPECT_EQ(found.burstable.begin()->id.slot, 10U);
  for (int i = 0; i < 10; ++i) rock({0, 50 + i, 0});
  EXPECT_FALSE(find_contacts(view, own).last_targets);
  view.match.done = 18;
  EXPECT_TRUE(find_contacts(view, own).last_targets);
}

TEST_F(Surroundings, TheObjectiveIsPointedOutAndAMissileLocksOnAnEnemyFirst) {
  view.mode = sim::Mode::Campaign;
  view.tuning.campaign_objective = sim::Objective::Defend;
  view.actors = sim::BoundedList<protocol::ActorView>(2);
  const auto add = [&](sim::ActorKind kind, sim::Vec3 offset_m, float radius_m) {
    view.actors.push({{{static_cast<sim::Slot>(view.actors.size()), 1},
                       view.tick,
                       view.space.moved(own.flight.position, offset_m)},
                      kind,
                      radius_m,
                      1});
  };
  add(sim::ActorKind::Station, {0, 0, 40}, 10);
  rock({0, 0, -50});
  rock({60, 0, 40}, {-8, 0, 0}, AsteroidKind::Iron);
  own.missiles = 1;
  Contacts found = find_contacts(view, own);
  ASSERT_EQ(found.goals.end() - found.goals.begin(), 1);
  EXPECT_TRUE(found.goals.begin()->falling && found.goals.begin()->kind == ContactKind::Iron);
  EXPECT_TRUE(found.station && found.burstable.empty());
  EXPECT_EQ(found.lock.value().kind, ContactKind::Rock);

  add(sim::ActorKind::Raider, {15, 0, -90}, 2);
  EXPECT_EQ(find_contacts(view, own).lock.value().kind, ContactKind::Raider);
  EXPECT_TRUE(find_contacts(view, own).threats.empty());
  view.actors[1].charge = 0.1F;
  view.actors[1].quarry = own.seat;
  own.missiles = 0;
  found = find_contacts(view, own);
  EXPECT_FALSE(found.lock || found.threats.empty());
}

TEST_F(Surroundings, ArrowAndRadarPointTheShortWayAcrossTheSeam) {
  rock({-50, 20, 30}, {25, -10, -15});  // to the left, above and behind
  const Contacts found = find_contacts(view, own);
  ASSERT_FALSE(found.threats.empty());
  ASSERT_FALSE(found.asteroids.empty());

  const Pane pane{.area = {640, 360, 640, 360}};
  const Projection seen = project(pane, found.threats.begin()->offset_m);
  const Point arrow = arrow_place(pane.area, seen.bearing);
  EXPECT_FALSE(seen.on_screen);
  EXPECT_TRUE(arrow.x > 640 && arrow.x < 860) << arrow.x;
  EXPECT_TRUE(arrow.y > 360 && arrow.y < 540) << arrow.y;

  const RadarPlot plot = radar_plot(sim::kUnrotated, found.asteroids.begin()->offset_m, 100);
  EXPECT_TRUE(plot.foot.x > -1 && plot.foot.x < -0.5F) << plot.foot.x;
  EXPECT_NEAR(plot.foot.y / plot.foot.x, kRadarTilt * 30 / -50, 1e-4);
  EXPECT_LT(plot.head.y, plot.foot.y);
}

TEST(Radar, TurnsWithTheShipAndPinsWhatIsFarToItsRim) {
  const sim::Quat facing_left = sim::normalized({1, 0, 1, 0});
  const RadarPlot plot = radar_plot(facing_left, {-500, 0, 0}, 100);
  EXPECT_NEAR(plot.head.x, 0, 1e-4);
  EXPECT_NEAR(plot.head.y, -kRadarTilt, 1e-4);
}

TEST(HudUnit, KeepsSmallPanesReadableAndAlwaysLeavesRoomForTheLayout) {
  EXPECT_GT(hud_unit({0, 0, 639, 359}), 0.99F);
  EXPECT_GT(hud_unit({0, 0, 3840, 2160}), 3);
  for (const Rect area :
       {Rect{0, 0, 320, 200}, {0, 0, 1280, 359}, {0, 0, 900, 900}, {0, 0, 3840, 2160}}) {
    EXPECT_GE(area.width / hud_unit(area), 639.9F);
    EXPECT_GE(area.height / hud_unit(area), 359.9F);
  }
  EXPECT_GE(hud_unit({0, 0, 390, 720}), 1);
  for (const Rect upright : {Rect{0, 0, 320, 400}, {0, 0, 390, 720}, {0, 0, 900, 1600}}) {
    EXPECT_GE(upright.width / hud_unit(upright), 389.9F);
    EXPECT_GE(upright.height / hud_unit(upright), 559.9F);
  }
}

TEST(Standings, EqualScoresShareAPlaceAndAShortListKeepsTheLocalPlayers) {
  protocol::Roster roster{};
  for (std::uint32_t seat = 0; seat < 128; ++seat) {
    roster[seat] = {.present = true, .score = {.points = seat / 2}};
  }
  const Standings all(roster);
  EXPECT_EQ(all.place_of(127), 1U);
  EXPECT_EQ(all.place_of(126), 1U);
  EXPECT_EQ(all.place_of(125), 3U);
  const std::array<sim::SeatId, 3> local{0, 127, sim::kNoSeat};
  const Standings few = all.shortened(4, local);
  std::vector<int> seats;
  for (const Standing& row : few.rows()) seats.push_back(row.seat);
  EXPECT_EQ(seats, (std::vector<int>{126, 127, 124, 0}));
  EXPECT_EQ(few.place_of(0), 127U);
}

TEST(RecentEvents, NamesWhoLeftIgnoresUnknownSeatsAndForgetsAtANewEpoch) {
  Frame frame;
  frame.view.tick = 100;
  frame.roster[2] = {.present = true, .name = sim::Name::from("Zoë")};
  RecentEvents recent;
  recent.take(frame, {});
  frame.roster[2] = {};
  const std::array<sim::Event, 3> events{{
      {.kind = sim::EventKind::PlayerLeft, .seat = 2},
      {.kind = sim::EventKind::ShipKilled, .seat = 200, .victim = 201},
      {.kind = sim::EventKind::ShipHit, .seat = 4, .victim = 5, .size = 14},
  }};
  recent.take(frame, events);
  EXPECT_EQ(recent.kill_feed().front().name.view(), "Zoë");
  EXPECT_EQ(recent.of(5).attacker, 4);
  EXPECT_FLOAT_EQ(recent.of(4).hit.age_s(160, 0), 1);
  ++frame.epoch;
  recent.take(frame, {});
  EXPECT_GT(recent.of(4).hit.age_s(160, 0), 1000);
}

}  // namespace
}  // namespace kirkwood::client
