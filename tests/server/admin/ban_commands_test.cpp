// `admin ban` and `admin unban`, against the real server with real bots.

#include <csignal>

#include "protocol/net/sockets.hpp"
#include "tests/server/admin/admin_fixture.hpp"
#include "tests/support/machine_needs.hpp"

namespace kirkwood::tests {
namespace {

using testing::HasSubstr;

using BanCommands = Admin;

TEST_F(BanCommands, APlayersBanCoversBothTransportsAndOutlastsAKillButNotPages) {
  Process player(bot(false));
  const json listed = players(1)[0];
  const std::string reason(120, 'r');
  succeeding({"ban", listed["id"].dump(), "--for=1h", "--reason", reason});
  EXPECT_THAT(player.wait().err, HasSubstr(" UTC (" + reason + ')'));
  server_->process().signal(SIGKILL);
  server_->process().wait();
  write_file(folder_ / "bans.toml.new-123", "[[ba");
  start();
  EXPECT_FALSE(std::filesystem::exists(folder_ / "bans.toml.new-123"));
  for (const bool on_web : {false, true})
    EXPECT_THAT(run_program(bot(on_web)).err, HasSubstr("you are banned until"));
  EXPECT_EQ(run_program(bot(false, {"--list"})).exit_code, 0);
  EXPECT_THAT(web_page("/api/rooms"), HasSubstr(" 200 "));
  EXPECT_EQ(server_->metric(R"(kirkwood_refusals_by_reason_total{reason="banned"})"), 2);
  EXPECT_THAT(server_->get("/metrics").body,
              testing::Not(testing::ContainsRegex("kicked|replaced")));
  EXPECT_EQ(logged("refused")["reason"], "banned");
  EXPECT_EQ(bans()[0]["id"], listed["id"]);
  EXPECT_EQ(bans()[0]["player_id"], listed["player_id"]);
  succeeding({"unban", listed["player_id"]});
  EXPECT_EQ(run_program(bot(true, {"--seconds=1"})).exit_code, 0);
}

TEST_F(BanCommands, OneOfTenAtAnAddressIsRemovedAndTheRestMayComeAndGo) {
  const auto troll = start_player("Troll");
  auto others = start_player("Ann", {"--clients=9"});
  const json listed = players(10).back();
  ASSERT_EQ(listed["name"], "Troll");
  EXPECT_THAT(message_of({"ban", listed["id"].dump()}), HasSubstr("removed 1 player"));
  EXPECT_THAT(troll->wait().err, HasSubstr("you are banned"));
  players(9);
  EXPECT_THAT(start_player("Troll")->wait().err, HasSubstr("you are banned"));
  EXPECT_THAT(start_player("Troll anew")->wait().err, HasSubstr("you are banned"));

  others->signal(SIGTERM);
  EXPECT_EQ(others->wait().exit_code, 0);
  // Or their seats would still be held after the kill, and leave too few.
  ASSERT_TRUE(eventually([&] { return server_->metric("kirkwood_rooms") == 0; }));
  succeeding({"seen"});  // It sees them written.
  kill_and_start();
  others = start_player("Ann", {"--clients=9"});
  players(9);
  EXPECT_THAT(start_player("Troll")->wait().err, HasSubstr("you are banned"));
}

TEST_F(BanCommands, OneWhoHasLeftIsBannedByEitherIdEvenAfterARestart) {
  const json visit = visit_of("Troll");
  for (const bool restarts : {false, true}) {
    if (restarts) kill_and_start();
    for (const std::string& target : {visit["id"].dump(), visit["player_id"].get<std::string>()}) {
      EXPECT_THAT(message_of({"ban", target}), HasSubstr(R"(banned "Troll")"));
      EXPECT_EQ(bans().at(0)["address"], "127.0.0.1");
      EXPECT_THAT(start_player("Troll")->wait().err, HasSubstr("you are banned"));
      succeeding({"unban", target});
    }
  }
  EXPECT_EQ(visit_of("Troll")["player_id"], visit["player_id"]);
  EXPECT_THAT(failing({"ban", std::string(20, 'a')}), HasSubstr("no player has the id"));
  EXPECT_THAT(failing({"ban", "7"}), HasSubstr("no player has the id"));
}

TEST_F(BanCommands, APlayerAtIpv6LoopbackIsBannedAlone) {
  KIRKWOOD_TEST_NEEDS(protocol::UdpSocket::open("::1", 0), "the IPv6 loopback address");
  const ReservedPort port;
  Process server({KIRKWOOD_SERVER_PROGRAM, "--data-dir", folder_ / "six", "--http-port=0",
                  "--no-web", "--bind=[::1]:" + port.text()});
  ASSERT_TRUE(server.wait_for_line("listening on"));
  Process player({KIRKWOOD_BOTS_PROGRAM, "[::1]:" + port.text()});
  ASSERT_TRUE(server.wait_for_line(" joined"));
  const auto ask = [&](Words words) {
    words.insert(words.begin(),
                 {KIRKWOOD_SERVER_PROGRAM, "--data-dir", folder_ / "six", "admin", "--json"});
    return json::parse(run_program(words).out);
  };
  ask({"ban", ask({"players"})["players"].at(0)["id"].dump()});
  EXPECT_THAT(player.wait().err, HasSubstr("you are banned"));
  EXPECT_EQ(ask({"bans"})["bans"].at(0)["address"], "::1");
}

TEST_F(BanCommands, AnAddressesBanCoversPagesAndListsUntilItExpires) {
  succeeding({"ban", "127.0.0.1"});
  EXPECT_THAT(run_program(bot(false, {"--list"})).err, HasSubstr("you are banned"));
  EXPECT_THAT(web_page("/api/rooms"), HasSubstr(" 403 "));
  EXPECT_THAT(web_page("/api/rooms", 2), HasSubstr(" 200 "));
  succeeding({"unban", "127.0.0.1"});

  succeeding({"ban", "127.0.0.0/8", "--for", "3s"});
  EXPECT_THAT(web_page("/", 2), HasSubstr("you are banned until"));
  EXPECT_TRUE(eventually([&] { return admin({"bans"}).out == "no bans\n"; }));
  EXPECT_THAT(web_page("/", 2), HasSubstr(" 200 "));
}

TEST_F(BanCommands, TheLongerOfTwoBansStands) {
  succeeding({"ban", "192.0.2.1", "--for=1h"});
  succeeding({"ban", "192.0.2.1"});
  EXPECT_THAT(message_of({"ban", "192.0.2.1", "--for=1s"}),
              HasSubstr("a longer ban stands, on 192.0.2.1 for good"));
  ASSERT_EQ(bans().size(), 1U);
  EXPECT_TRUE(bans()[0].at("until").is_null());
}

TEST_F(BanCommands, EachEntryAtAnAddressCanBeLiftedByItself) {
  const Process player(bot(false));
  const std::string id = players(1)[0]["id"].dump();
  succeeding({"ban", id});
  succeeding({"ban", "127.0.0.1"});
  EXPECT_THAT(message_of({"unban", bans()[1]["entry"]}), HasSubstr("another ban still applies"));
  succeeding({"ban", "127.0.0.1"});
  succeeding({"unban", "127.0.0.1"});
  ASSERT_EQ(bans().size(), 1U);
  EXPECT_EQ(bans()[0]["id"].dump(), id);
  succeeding({"unban", "127.0.0.1"});

  EXPECT_THAT(message_of({"ban", "[2001:db8::1]:5000"}), HasSubstr("banned 2001:db8::/64"));
  succeeding({"unban", "2001:db8::1"});
  EXPECT_THAT(failing({"ban", "127.0.0.3/0"}), HasSubstr("would ban all of 0.0.0.0/0"));
  EXPECT_TRUE(bans().empty());
}

TEST_F(BanCommands, OneThatCannotBeSavedFailsButHoldsAndAReloadSavesIt) {
  std::filesystem::create_symlink(folder_ / "missing", folder_ / "state");
  configure("ban_file = 'state/bans.toml'\n");
  start();
  EXPECT_THAT(failing({"ban", "127.0.0.2"}), HasSubstr("not saved"));
  EXPECT_THAT(web_page("/", 2), HasSubstr(" 403 "));
  EXPECT_THAT(succeeding({"reload"})["warnings"].dump(), HasSubstr("not saved"));

  std::filesystem::create_directory(folder_ / "missing");
  write_file(folder_ / "state/bans.toml", "[[bans]]\naddress = '127.0.0.3'\n");
  EXPECT_TRUE(succeeding({"reload"}).at("warnings").empty());
  EXPECT_THAT(web_page("/", 3), HasSubstr(" 403 "));
  kill_and_start();
  EXPECT_EQ(bans().size(), 2U);
}

}  // namespace
}  // namespace kirkwood::tests
