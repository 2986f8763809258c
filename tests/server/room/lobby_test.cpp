// What the people in a lobby choose, say and are told.

#include "tests/server/room/den_fixture.hpp"

namespace kirkwood::tests::den {
namespace {

TEST_F(Den, ATypoMakesNoRoomAndATakenNameIsNotMadeAgain) {
  EXPECT_THAT(refusal_of(person("Bo")), HasSubstr("it has no room named \"den\""));
  EXPECT_EQ(cluster_.host().matches(), 0U);
  join(maker());
  SessionOptions twin = maker();
  twin.join.room = "DEN";
  EXPECT_THAT(refusal_of(twin), HasSubstr("it already has a room named"));
  SessionOptions to_main = person("Bo");
  to_main.join.room = "main";
  EXPECT_FALSE(join(to_main).replica().facts().owned);
}

TEST_F(Den, ItsOwnPasswordKeepsStrangersOutThroughARemakeAndARestart) {
  SessionOptions locker = maker();
  locker.join.room_password = "sesame";
  locker.join.unlisted = true;
  Client& ada = join(locker);
  SessionOptions by_proof = person("Di", Intent::EnterOrMake);
  by_proof.password = "sesame";
  join(by_proof);
  SessionOptions guest = person("Bo");
  guest.join.room_password = "barley";
  const auto expect_private = [&] {
    EXPECT_THAT(refusal_of(person("Cy")), HasSubstr("this room needs one"));
    EXPECT_THAT(refusal_of(guest), HasSubstr("it is not this room's"));
    EXPECT_THAT(server::listed_rooms(cluster_.host().status(), 4), IsEmpty());
    EXPECT_TRUE(ada.replica().facts().locked && ada.replica().facts().unlisted);
    EXPECT_TRUE(ada.replica().replay_link().empty());
  };
  expect_private();
  ask(ada, {.kind = Kind::SetUp, .spec = {.levels = sim::LevelChoice::from(2)}});
  expect_private();

  cluster_.shut_down();
  for (Client& client : cluster_.clients()) client.stalled = true;
  cluster_.restart();
  EXPECT_THAT(refusal_of(person("Cy")), HasSubstr("this room needs one"));
  ada.stalled = false;
  ASSERT_TRUE(cluster_.run_until([&] { return ada.session->stats().reconnections == 2; }, 20s));
  cluster_.run_for(1s);
  expect_private();
  guest.join.room_password = "sesame";
  join(guest);
}

TEST_F(Den, OnlyTheOwnerSetsItUpAnewAndEveryoneComesAlong) {
  Client& ada = join(maker());
  Client& bo = join(person("Bo"));
  Client& di = join(person("Di"));
  di.session->choose({.ready = {true}});
  const protocol::Request change{
      .kind = Kind::SetUp,
      .spec = {.mode = sim::Mode::Campaign,
               .levels = sim::LevelChoice::from(3),
               .bots = 2,
               .options = sim::MatchOptions{.difficulty = sim::Difficulty::Hard}}};
  ask(bo, change);
  EXPECT_THAT(heard_by(bo), ElementsAre(": Only the room's owner can do that."));
  ask(ada, {.kind = Kind::SetUp, .spec = {.bots = 9}});
  ask(ada, {.kind = Kind::SetUp, .spec = {.levels = sim::LevelChoice::from(13)}});
  cluster_.machine.free_memory = 0;
  ask(ada, change);
  cluster_.machine = {};
  EXPECT_THAT(heard_by(ada), ElementsAre(HasSubstr("at most 8 bots"), HasSubstr("no level 13"),
                                         HasSubstr("too little memory")));
  EXPECT_EQ(world().rules.mode, sim::Mode::Versus);

  // The others are back first, and one of them is ready.
  ada.link = {.latency = 400ms};
  ask(ada, change);
  cluster_.run_for(6s);
  for (const Client* client : std::array<const Client*, 3>{&ada, &bo, &di}) {
    ASSERT_TRUE(client->playing()) << client->session->explanation();
    EXPECT_EQ(client->replica().level().name, "Heavy Going");
  }
  EXPECT_EQ(world().match.phase(), Phase::WarmUp);
  EXPECT_EQ(world().ships.count(), 5U);
  EXPECT_EQ(bo.replica().facts().options.difficulty, sim::Difficulty::Hard);
  EXPECT_EQ(bo.replica().people().owner, ada.seat());
  EXPECT_EQ(ada.session->stats().remakes, 1U);
  expect_replays_to_verify(2);
}

TEST_F(Den, ARemovedPlayerIsToldAndStaysOutAndOwnershipPassesOn) {
  Client& ada = join(maker());
  const SessionOptions pest = person("Pest");
  const Client& removed = join(pest);
  Client& bo = join(person("Bo"));
  const Client& di = join(person("Di"));
  ask(bo, {Kind::Remove, ChatText("Pest")});
  EXPECT_TRUE(removed.playing());
  ask(ada, {Kind::Remove, ChatText("Pest")});
  EXPECT_EQ(removed.session->explanation(), "the room's owner removed you");
  EXPECT_EQ(refusal_of(pest), "the room's owner removed you");

  ada.stalled = true;
  cluster_.run_for(7s);
  EXPECT_EQ(bo.replica().people().owner, bo.seat());
  ada.stalled = false;
  cluster_.run_for(10s);
  EXPECT_EQ(bo.replica().people().owner, ada.seat());
  leave(ada);
  ask(bo, {Kind::Remove, ChatText("Di")});
  EXPECT_THAT(di.session->explanation(), HasSubstr("the room's owner removed you"));
  EXPECT_EQ(bo.replica().people().free_seats, 3);
}

TEST_F(Den, TwoWhoPickTheSameSideStillPlayEachOther) {
  Client& ada = join(maker({.teams = true}));
  Client& bo = join(person("Bo"));
  for (Client* client : {&ada, &bo})
    client->session->choose({.ready = {true}, .teams = {Team::Blue}});
  ASSERT_TRUE(reaches(ada, Phase::Playing));
  EXPECT_EQ(world().ships.team[ada.seat()], Team::Blue);
  EXPECT_EQ(world().ships.team[bo.seat()], Team::Orange);
  EXPECT_THAT(heard_by(bo), ElementsAre(HasSubstr("Each team needs a player")));
}

TEST_F(Den, AnIdlePlayerHoldsItUpForAMinuteAndOnlyOnceSomeoneIsReady) {
  join(maker());
  Client& bo = join(person("Bo"));
  cluster_.run_for(70s);
  EXPECT_EQ(world().match.phase(), Phase::WarmUp);
  Client& cy = join(person("Cy"));
  bo.session->choose({.ready = {true}});
  cluster_.run_for(40s);
  ask(cy, {Kind::Say, ChatText("one moment")});
  cluster_.run_for(50s);
  EXPECT_EQ(world().match.phase(), Phase::WarmUp);
  EXPECT_TRUE(reaches(bo, Phase::Countdown));
}

TEST_F(Den, TheArenaWithTheMostVotesComesNextAndATieGoesToTheRotation) {
  Client& ada = join(maker({.time_limit_s = 2}));
  Client& bo = join(person("Bo"));
  Client& cy = join(person("Cy"));
  bo.session->choose({.start = true});
  cluster_.run_for(3s);
  EXPECT_EQ(world().match.phase(), Phase::WarmUp);
  ada.session->choose({.start = true});
  ASSERT_TRUE(reaches(ada, Phase::RoundOver));
  ada.session->choose({.next_level = 1});
  bo.session->choose({.next_level = 2});
  cy.session->choose({.next_level = 2});
  ASSERT_TRUE(reaches(ada, Phase::Countdown));
  EXPECT_EQ(world().level().name, "The Belt");

  cy.session->choose({.next_level = 200});
  ASSERT_TRUE(reaches(ada, Phase::RoundOver));
  cluster_.run_for(2s);
  EXPECT_THAT(std::span(cy.replica().people().votes).first(3), ElementsAre(0, 1, 1));
  ASSERT_TRUE(reaches(ada, Phase::Countdown));
  EXPECT_EQ(world().level().name, "Heavy Going");
  expect_replays_to_verify(1);
}

TEST_F(Den, ChatReachesItsAudienceOnceAndInOrderWithoutAllocating) {
  Client& ada = join(maker({.teams = true}));
  Client& bo = join(person("Bo"));
  Client& cy = join(person("Cy"));
  SessionOptions watching = person("");
  watching.join.names.clear();
  Client& spectator = join(watching);
  ASSERT_EQ(std::pair(world().ships.team[bo.seat()], world().ships.team[cy.seat()]),
            std::pair(Team::Orange, Team::Blue));
  cluster_.reset_server_allocations();
  ada.session->request({Kind::Say, ChatText("<b>héllo</b> %s")});
  ada.session->request({Kind::SayToTeam, ChatText("go left")});
  ask(ada, {Kind::Say, ChatText("a\nb")});
  ask(spectator, {Kind::SayToTeam, ChatText("psst")});
  EXPECT_EQ(cluster_.server_allocations(), 0U);
  EXPECT_THAT(heard_by(cy), ElementsAre("Ada: <b>héllo</b> %s", "Ada: go left"));
  EXPECT_THAT(heard_by(bo), ElementsAre("Ada: <b>héllo</b> %s"));
  EXPECT_THAT(heard_by(spectator), ElementsAre("Ada: <b>héllo</b> %s", "Spectator: psst"));
  EXPECT_EQ(ada.replica().people().spectators, 1);

  bo.link = {};
  for (int i = 0; i < 7; ++i) bo.session->request({Kind::Say, ChatText(std::to_string(i))});
  cluster_.run_for(3s);
  EXPECT_EQ(heard_by(cy).size(), 2U + 5);
  EXPECT_THAT(heard_by(bo).back(), HasSubstr("That was not sent"));
}

TEST_F(Den, ChatThatIsTypedDuringARestartArrivesAfterIt) {
  Client& ada = join(maker());
  Client& bo = join(person("Bo"));
  ask(ada, {Kind::Say, ChatText("before")});
  cluster_.shut_down();
  ada.stalled = true;
  cluster_.restart();
  ada.session->request({Kind::Say, ChatText("after")});
  cluster_.run_for(10s);
  ada.stalled = false;
  cluster_.run_for(10s);
  EXPECT_THAT(heard_by(bo), ElementsAre("Ada: before", "Ada: after"));
  EXPECT_TRUE(bo.replica().facts().owned);
  expect_replays_to_verify(2);
}

TEST_F(Den, EveryoneSeesEachPingAndTheLinkToTheReplay) {
  Client& ada = join(maker());
  Client& bo = join(person("Bo"));
  bo.link = {.latency = 100ms};
  cluster_.run_for(10s);
  EXPECT_NEAR(ada.replica().people().ping_ms(ada.seat()), 80, 15);
  EXPECT_NEAR(ada.replica().people().ping_ms(bo.seat()), 200, 15);
  const std::string file = std::filesystem::directory_iterator(folder_.path())->path().filename();
  EXPECT_EQ(bo.replica().replay_link().view(), ":8080/watch?replay=" + file);
}

TEST_F(Den, ALobbyWhoseMakerNamesNoArenaGoesRoundThemAll) {
  SessionOptions by_link = person("Ada", Intent::EnterOrMake);
  by_link.join.spec.options = sim::MatchOptions{.warm_up = true};
  const protocol::RoomFacts& facts = join(by_link).replica().facts();
  ASSERT_EQ(facts.levels.size(), 12U);
  EXPECT_EQ(std::pair(facts.levels.front().number, facts.levels.back().number),
            (std::pair<std::uint8_t, std::uint8_t>(5, 4)));
}

TEST(Spectator, IsSentWhatIsAroundItsFreeCameraAndHearsTheMessageOfTheDay) {
  sim::Rules rules = field_rules(5000);
  rules.levels[0].tuning.world_view_range_m = 50;
  server::ServerSettings settings = settings_for(rules);
  settings.motd = ChatText("Be kind");
  Cluster cluster(settings);
  Client& spectator = cluster.add_client(players(0));
  ASSERT_TRUE(cluster.run_until_joined());
  const sim::Position eye(1U << 31);
  const auto sees_there = [&] {
    return std::ranges::any_of(spectator.view().asteroids, [&](const protocol::AsteroidView& each) {
      return spectator.view().space.within(eye, each.position_at(spectator.view().tick), 50);
    });
  };
  cluster.run_for(1s);
  EXPECT_FALSE(sees_there());
  spectator.session->watch(sim::kNoSeat, eye);
  EXPECT_TRUE(cluster.run_until(sees_there, 1s));
  EXPECT_THAT(heard_by(spectator), ElementsAre(": Be kind"));
}

}  // namespace
}  // namespace kirkwood::tests::den
