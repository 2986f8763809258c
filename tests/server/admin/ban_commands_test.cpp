// `admin ban` and `admin unban`, against the real server with real bots.

#include <csignal>

#include "tests/server/admin/admin_fixture.hpp"

namespace kirkwood::tests {
namespace {

using testing::HasSubstr;

class BanCommands : public Admin {
 protected:
  json bans() const { return succeeding({"bans"})["bans"]; }
  std::string message_of(const Words& words) const { return succeeding(words)["message"]; }
};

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
  EXPECT_TRUE(bans()[0]["until"].is_null());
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
  EXPECT_TRUE(succeeding({"reload"})["warnings"].empty());
  EXPECT_THAT(web_page("/", 3), HasSubstr(" 403 "));
  server_->process().signal(SIGKILL);
  start();
  EXPECT_EQ(bans().size(), 2U);
}

}  // namespace
}  // namespace kirkwood::tests
