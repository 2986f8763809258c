// Who owns a room and who is kept out of it, through dropouts, new matches and restarts.

#include "tests/server/room/den_fixture.hpp"

namespace kirkwood::tests::den {
namespace {

const protocol::Request kOtherMatch{
    .kind = Kind::SetUp,
    .spec = {.levels = sim::LevelChoice::from(2), .options = sim::MatchOptions{.teams = true}}};

TEST_F(Den, ItsMakerOwnsItAgainAfterAStandInHasChangedTheMatch) {
  Client& ada = join(maker());
  Client& bo = join(person("Bo"));
  ada.stalled = true;
  cluster_.run_for(7s);
  ask(bo, {Kind::Remove, ChatText("Ada")});
  EXPECT_THAT(heard_by(bo), ElementsAre(HasSubstr("You are standing in")));
  ask(bo, kOtherMatch);
  cluster_.run_for(6s);
  EXPECT_TRUE(owns(bo));
  ada.stalled = false;
  cluster_.run_for(12s);
  EXPECT_EQ(world().level().number, 2U);
  EXPECT_TRUE(owns(ada));
}

TEST_F(Den, ItsHeirKeepsItThroughAReconnectionAndItsMakerTakesItBackFromAnyTab) {
  Client& ada = join(maker());
  Client& bo = join(person("Bo"));
  join(person("Cy"));
  leave(ada);
  leave(bo);
  EXPECT_TRUE(owns(join(person("Bo"))));
  restart(true);
  EXPECT_TRUE(owns(cluster_.clients().back()));
  EXPECT_TRUE(owns(join(person("Ada"))));
}

TEST_F(Den, ARemovedPlayerLosesEveryTabAndStaysOutAfterACrash) {
  Client& ada = join(maker());
  const Client& first = join(person("Pest"));
  const Client& second = join(person("Pest"));
  ask(ada, {Kind::Remove, ChatText("Pest")});
  for (const Client* tab : {&first, &second})
    EXPECT_EQ(tab->session->ending().cause, protocol::EndCause::Removed);
  ada.stalled = true;
  restart(true);
  EXPECT_EQ(refusal_of(person("Pest")), "the room's owner removed you");
  ada.stalled = false;
  cluster_.run_for(12s);
  EXPECT_TRUE(owns(ada));
}

TEST_F(Den, ADropoutAndASpectatorCanBeRemoved) {
  Client& ada = join(maker());
  Client& dropout = join(person("Bo"));
  SessionOptions watching = person("Cy");
  watching.join.spectator_name = "Cy";
  watching.join.names.clear();
  const Client& spectator = join(watching);
  EXPECT_EQ(ada.replica().people().spectator_names[0].view(), "Cy");
  dropout.stalled = true;
  cluster_.run_for(7s);
  ask(ada, {Kind::Remove, ChatText("Bo")});
  ask(ada, {Kind::Remove, ChatText("Cy")});
  EXPECT_EQ(world().ships.count(), 1U);
  dropout.stalled = false;
  cluster_.run_for(12s);
  EXPECT_EQ(dropout.session->ending().cause, protocol::EndCause::Removed);
  EXPECT_EQ(spectator.session->ending().cause, protocol::EndCause::Removed);
}

TEST_F(Den, TeamsStayThroughANewMatchARestartAndANight) {
  Client& ada = join(maker({.teams = true}));
  Client& bo = join(person("Bo"));
  Client& cy = join(person("Cy"));
  cy.session->choose({.teams = {Team::Orange}});
  cluster_.run_for(2s);
  cy.session->choose({});
  const auto team_of = [&](const Client& client) { return world().ships.team[client.seat()]; };
  const auto teams = [&] { return std::array{team_of(ada), team_of(bo), team_of(cy)}; };
  ASSERT_THAT(teams(), ElementsAre(Team::Blue, Team::Orange, Team::Orange));
  ask(ada, kOtherMatch);
  cluster_.run_for(5s);
  EXPECT_THAT(teams(), ElementsAre(Team::Blue, Team::Orange, Team::Orange));
  restart();
  EXPECT_THAT(teams(), ElementsAre(Team::Blue, Team::Orange, Team::Orange));

  for (Client* client : {&cy, &bo, &ada}) leave(*client);
  cluster_.run_for(12h);
  EXPECT_EQ(team_of(join(person("Cy"))), Team::Orange);
  EXPECT_EQ(world().level().number, 2U);
}

TEST_F(Den, AResumedLockedRoomAdmitsWhoeverHasItsPassword) {
  SessionOptions locker = maker();
  locker.join.room_password = "sesame";
  join(locker).stalled = true;
  restart(true);
  SessionOptions with_file = person("Bo");
  with_file.password = "sesame";
  join(with_file);
  SessionOptions guest = person("Cy");
  guest.join.room_password = "barley";
  EXPECT_EQ(add(guest).session->ending().cause, protocol::EndCause::RoomPassword);
  guest.join.room_password = "sesame";
  join(guest);
}

TEST_F(Den, WithoutItsRecordAResumedLockedRoomAdmitsOnlyItsPlayersUntilOneIsBack) {
  SessionOptions locker = maker();
  locker.join.room_password = "sesame";
  Client& ada = join(locker);
  ada.stalled = true;
  cluster_.data.database->damage();
  restart();
  SessionOptions guest = person("Bo");
  guest.join.room_password = "sesame";
  EXPECT_THAT(refusal_of(guest), HasSubstr("locked until one of its players is back"));
  EXPECT_NE(add(guest).session->ending().cause, protocol::EndCause::RoomFull);  // No use watching.
  ada.stalled = false;
  cluster_.run_for(12s);
  EXPECT_TRUE(owns(ada));
  EXPECT_THAT(refusal_of(person("Cy")), HasSubstr("this room needs one"));
  join(guest);
}

TEST_F(Den, AMemberWhoComesBackDuringARoundHasTheirOldTeamInTheNext) {
  Client& ada = join(maker({.teams = true, .time_limit_s = 20}));
  join(person("Bo"));
  Client& cy = join(person("Cy"));
  cy.session->choose({.teams = {Team::Orange}});
  cluster_.run_for(2s);
  ada.session->choose({.start = true});
  ASSERT_TRUE(reaches(ada, Phase::Playing));
  leave(cy);
  const Client& back = join(person("Cy"));
  ASSERT_TRUE(reaches(back, Phase::Countdown, 60s));
  EXPECT_EQ(world().ships.team[back.seat()], Team::Orange);
}

TEST_F(Den, AChoiceOfSideDoesNotMoveADropout) {
  Client& ada = join(maker({.teams = true}));
  Client& bo = join(person("Bo"));
  const sim::SeatId held = ada.seat();
  ada.stalled = true;
  cluster_.run_for(7s);
  bo.session->choose({.teams = {Team::Blue}});
  cluster_.run_for(2s);
  EXPECT_EQ(world().ships.team[held], Team::Blue);
  EXPECT_EQ(world().ships.team[bo.seat()], Team::Orange);
}

TEST(Roll, TakesTheTeamsOfAResumedMatchOverThoseThatWereStored) {
  const server::SeatRecord stored{.token = protocol::token_hash({1}, 0), .team = Team::Blue};
  server::RoomRecord record{.places = {{.token = stored.token, .seats = {stored}}}};
  server::Roll(record).hold_seats({{{.token = stored.token, .team = Team::Orange}}});
  ASSERT_EQ(record.places.size(), 1U);
  EXPECT_EQ(record.places[0].seats[0].team, Team::Orange);
}

TEST_F(Den, AfterARestartThoseWhoWereReadyWaitForTheOthers) {
  Client& ada = join(maker());
  Client& bo = join(person("Bo"));
  bo.session->choose({.ready = {true}});
  cluster_.run_for(2s);
  ada.link = {.latency = 500ms};
  restart();
  EXPECT_TRUE(ada.playing());
  EXPECT_EQ(world().match.phase(), Phase::WarmUp);
  EXPECT_EQ(world().ships.ready[bo.seat()], 1);
}

TEST_F(Den, AStrangerWhoComesFirstToARoomThatIsResumedWithoutItsRecordDoesNotKeepIt) {
  Client& ada = join(maker());
  ada.stalled = true;
  cluster_.data.database->damage();
  restart();
  Client& stranger = join(person("Eve"));
  ask(stranger, {Kind::Remove, ChatText("Ada")});
  ada.stalled = false;
  cluster_.run_for(12s);
  EXPECT_TRUE(owns(ada));
}

TEST_F(Den, BeingTurnedAwayFromAFullRoomGivesNoSeniority) {
  Client& ada = join(maker());
  SessionOptions three = person("Bo");
  three.join.names.resize(3, "Guest");
  Client& bo = join(three);
  EXPECT_THAT(refusal_of(person("Eve")), HasSubstr("too few free seats"));
  leave(bo);
  const Client& cy = join(person("Cy"));
  join(person("Eve"));
  leave(ada);
  EXPECT_TRUE(owns(cy));
}

TEST_F(Den, ANewMatchWithFewerSeatsHoldsThemForThoseWhoAreThere) {
  Client& ada = join(maker());
  Client& dropout = join(person("Bo"));
  const Client& cy = join(person("Cy"));
  dropout.stalled = true;
  cluster_.run_for(7s);
  server::ServerSettings smaller = settings(folder_);
  smaller.max_players = 2;
  cluster_.reload(smaller);
  cluster_.run_for(10s);
  EXPECT_EQ(ada.session->stats().remakes, 1U);
  EXPECT_TRUE(ada.playing() && cy.playing());
}

TEST_F(Den, ItsOwnerRemovesNobodyOnceTheOperatorHasTakenItOver) {
  Client& ada = join(maker());
  const Client& bo = join(person("Bo"));
  ada.session->choose({.start = true});
  ASSERT_TRUE(reaches(ada, Phase::Playing));
  server::ServerSettings with_den = settings(folder_);
  with_den.standing_rooms = {{"den", U"den", with_den.rules}};
  cluster_.reload(with_den);
  ask(ada, {Kind::Remove, ChatText("Bo")});
  EXPECT_TRUE(bo.playing());
}

TEST_F(Den, AnEarlierRoomsMatchWhoseEndWasNeverWrittenDoesNotTakeItsPlace) {
  Client& earlier = join(maker());
  cluster_.run_for(3s);
  cluster_.disk_stalled = true;
  leave(earlier);
  SessionOptions locker = maker();
  locker.join.room_password = "sesame";
  const Client& ada = join(locker);
  restart(true);
  cluster_.disk_stalled = false;
  EXPECT_EQ(cluster_.counters().failed_resumptions, 1U);
  EXPECT_TRUE(owns(ada));
  EXPECT_THAT(refusal_of(person("Cy")), HasSubstr("this room needs one"));
}

// The server's rooms all have one seed, so that cannot tell them apart.
TEST_F(Den, ThePasswordOfAnEarlierRoomOfItsNameDoesNotOpenAResumedOne) {
  SessionOptions locker = maker();
  locker.join.room_password = "old";
  leave(join(locker));
  // Both matches begin within one real instant, so the server could not tell which is the later.
  std::filesystem::remove(*std::filesystem::directory_iterator(folder_.path()));
  cluster_.data.database->set_failing(true);
  locker = maker();
  locker.join.room_password = "new";
  join(locker).stalled = true;
  restart();
  SessionOptions guest = person("Bo");
  guest.join.room_password = "old";
  EXPECT_THAT(refusal_of(guest), HasSubstr("locked until"));
}

}  // namespace
}  // namespace kirkwood::tests::den
