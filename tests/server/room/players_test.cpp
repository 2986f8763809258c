// What the server knows of a player, and what it holds against those who share their address.

#include "server/room/players.hpp"

#include <malloc.h>

#include "tests/server/crowd.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

constexpr std::uint8_t kSchool = 1;

protocol::SessionOptions pupil(std::uint8_t number, const std::string& password = "") {
  return {.join = {.names = {"Pupil"}}, .password = password, .secret = protocol::Key{number}};
}

server::PlayerStatus status_of(Crowd& crowd, const Client& client) {
  crowd.run_for(1s);
  for (const server::PlayerStatus& player : crowd.host().players()) {
    if (player.name == client.replica().roster()[client.seat()].name.view()) return player;
  }
  throw std::runtime_error("the operator does not see that client");
}

TEST(KnownPlayers, AreOnePlayerFromAnyTabOrAddressAndAnotherOnAnotherServer) {
  Crowd crowd(settings_for(field_rules(10)));
  const auto id_of = [](Crowd& where, std::uint8_t address, std::uint8_t number) {
    return status_of(where, where.join(address, pupil(number))).player_id;
  };
  const server::PlayerId id = id_of(crowd, 1, 1);
  EXPECT_EQ(id_of(crowd, 2, 1), id);
  EXPECT_EQ(crowd.playing(), 2U);
  EXPECT_NE(id_of(crowd, 1, 2), id);
  Crowd elsewhere(settings_for(field_rules(10)));
  EXPECT_NE(id_of(elsewhere, 1, 1), id);
}

TEST(KnownPlayers, ABanOfOneOfTenTakesThatOneAnywhereAndNewcomersAtTheirAddress) {
  Crowd crowd(settings_for(field_rules(10)));
  for (std::uint8_t number = 1; number <= 10; ++number) crowd.join(kSchool, pupil(number));
  crowd.ban(status_of(crowd, crowd.clients()[0]));
  crowd.run_for(1s);
  EXPECT_THAT(crowd.clients()[0], WasTold("you are banned"));
  EXPECT_EQ(crowd.playing(), 9U);
  crowd.restart();
  EXPECT_THAT(crowd.join(2, pupil(1)), WasTold("you are banned"));
  EXPECT_THAT(crowd.join(kSchool, pupil(11)), WasTold("you are banned"));
  EXPECT_THAT(crowd.join(kSchool, pupil(2)), Plays());
}

TEST(KnownPlayers, GetInThoughOthersAtTheirAddressKeepMistypingThePassword) {
  server::ServerSettings settings = settings_for(field_rules(10));
  settings.password = "sesame";
  Crowd crowd(settings);
  crowd.join(kSchool, pupil(1, "sesame"));
  for (std::uint8_t number = 2; number <= 6; ++number)
    EXPECT_THAT(crowd.join(kSchool, pupil(number, "sesamy")), WasTold("wrong password"));
  EXPECT_THAT(crowd.join(kSchool, pupil(7, "sesame")), WasTold("wait 10 seconds"));
  EXPECT_THAT(crowd.join(kSchool, pupil(1, "sesame")), Plays());

  for (int i = 0; i < 5; ++i) crowd.join(2, pupil(1, "guess"));
  EXPECT_THAT(crowd.join(3, pupil(1, "sesame")), WasTold("wait 10 seconds"));
}

TEST(KnownPlayers, GetNoMoreGuessesWithANewIdentityForEach) {
  server::ServerSettings settings = settings_for(field_rules(10));
  Crowd crowd(settings);
  crowd.leave(crowd.join(1, with_token(players(), 7)));
  crowd.run_for(1s);
  settings.password = "sesame";
  crowd.reload(settings);
  for (std::uint8_t number = 1; number <= 5; ++number)
    crowd.join(number, with_token(pupil(number, "guess"), 7));
  EXPECT_THAT(crowd.join(6, with_token(pupil(6, "sesame"), 7)), WasTold("wait 10 seconds"));
}

TEST(KnownPlayers, HaveTheirVisitsNotedUntilTheOperatorForgetsThem) {
  Crowd crowd(settings_for(field_rules(10)));
  Client& client = crowd.join(kSchool, pupil(1));
  const server::PlayerStatus player = status_of(crowd, client);
  crowd.run_for(89s);
  crowd.leave(client);
  crowd.run_for(1s);
  const server::VisitRecord& visit = crowd.data.database->visits().at(player.id);
  EXPECT_EQ(std::tie(visit.player, visit.name, visit.room, visit.ip),
            std::tie(player.player_id, player.name, player.room, client.address.ip));
  EXPECT_EQ(*visit.left - visit.joined, 90s);

  const Client& again = crowd.join(kSchool, pupil(1));
  EXPECT_TRUE(crowd.host().forget(player.player_id));
  crowd.run_for(1s);
  EXPECT_THAT(again, WasTold("erased"));
  EXPECT_FALSE(crowd.host().forget(player.player_id));
  EXPECT_EQ(status_of(crowd, crowd.join(2, pupil(2))).name, "Pupil");
}

server::Person numbered_person(std::size_t number) {
  server::Person made;
  std::memcpy(made.id.bytes.data(), &number, sizeof number);
  made.token.bytes.fill(0xFF);
  return made;
}

#ifndef KIRKWOOD_SANITIZED  // whose allocator keeps no such count
TEST(KnownPlayers, TakeNoMoreMemoryThanIsStated) {
  server::Store store;
  server::Players players(store);
  const auto in_use = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  const std::size_t before = in_use();
  constexpr std::size_t kPlayers = 1000;
  for (std::size_t i = 0; i < kPlayers * 10; ++i) {
    std::string name = std::to_string(i);
    name.resize(sim::Name::kMaxBytes, 'x');
    players.arrive(numbered_person(i % kPlayers), {&name, 1},
                   [](std::size_t /*hash*/) { return false; }, {});
  }
  EXPECT_LE(in_use() - before, kPlayers * server::kBytesOfAPlayer);
  EXPECT_GE(in_use() - before, kPlayers * server::kBytesOfAPlayer / 2);
}
#endif

TEST(KnownPlayers, AreBoundedByForgettingWhoWasHereLongestAgo) {
  server::Store store;
  server::Players players(store);
  const auto arrive = [&](std::size_t number) {
    const std::array names{std::string("Player")};
    players.arrive(numbered_person(number), names, [](std::size_t /*hash*/) { return false; }, {});
  };
  for (std::size_t number = 0; number < server::kMaxKnownPlayers; ++number) arrive(number);
  arrive(0);
  arrive(server::kMaxKnownPlayers);
  EXPECT_TRUE(players.known_since(numbered_person(0)));
  EXPECT_FALSE(players.known_since(numbered_person(1)));
  EXPECT_TRUE(players.known_since(numbered_person(2)));
}

}  // namespace
}  // namespace kirkwood::tests
