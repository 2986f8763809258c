// What a failed save leaves of the server's files, against the real server with real bots.

#include <gmock/gmock.h>

#include <csignal>

#include "server/admin/ban_file.hpp"
#include "server/admin/typed_fields.hpp"
#include "tests/server/ops/running_server.hpp"

namespace kirkwood::tests {
namespace {

using testing::HasSubstr;

class Reload : public testing::Test {
 protected:
  void start(const std::string& config) {
    server_.reset();
    write_file(folder_ / "server.toml", config);
    server_.emplace(Words{"--config", folder_ / "server.toml", "--no-record", "--no-web"},
                    Words{token_variable_});
  }

  /// All that the command prints.
  std::string admin(Words words, int exit_code = 0) const {
    words.insert(words.begin(), {KIRKWOOD_SERVER_PROGRAM, "admin"});
    const ProgramResult result = run_program(
        words, {token_variable_, "KIRKWOOD_HTTP_PORT=" + std::to_string(server_->http_port())});
    EXPECT_EQ(result.exit_code, exit_code) << result.out << result.err;
    return result.out + result.err;
  }

  std::string reload_with(const char* file, const std::string& text, int exit_code) const {
    write_file(folder_ / file, text);
    return admin({"reload"}, exit_code);
  }

  ProgramResult visit(const std::string& password, const std::string& flag = "--room=main") const {
    return run_program({KIRKWOOD_BOTS_PROGRAM, "127.0.0.1:" + server_->port(), "--seconds=0", flag},
                       {"KIRKWOOD_PASSWORD=" + password});
  }

  TempFolder folder_;
  std::string token_variable_ = "KIRKWOOD_ADMIN_TOKEN_FILE=" + (folder_ / "token").string();
  std::optional<RunningServer> server_;
};

TEST_F(Reload, OnlyARestartTakesTheServersPasswordAway) {
  const std::string config = "# Ours\nbots = 1\npassword = 'sesame'\n";
  start(config);
  for (std::size_t kept = 0; kept < config.size() - 1; ++kept)
    reload_with("server.toml", config.substr(0, kept), 1);
  EXPECT_THAT(reload_with("server.toml", " \r\n", 1), HasSubstr("the config file is now empty"));
  EXPECT_THAT(reload_with("server.toml", "bots = 1", 1),
              HasSubstr("would lose its password. If you mean that, restart"));
  EXPECT_THAT(visit("").err, HasSubstr("wrong password"));
  EXPECT_EQ(visit("sesame").exit_code, 0);

  reload_with("server.toml", "password = 'other'", 0);
  EXPECT_EQ(visit("other").exit_code, 0);
  write_file(folder_ / "server.toml", "");
  server_->process().signal(SIGHUP);
  EXPECT_TRUE(eventually([&] { return server_->metric("kirkwood_last_reload_successful") == 0; }));
  EXPECT_THAT(visit("").err, HasSubstr("wrong password"));

  start("bots = 1");
  EXPECT_EQ(visit("").exit_code, 0);
}

TEST_F(Reload, AConfigFileMayStayEmptyButNotBecomeSo) {
  start("# Nothing yet\n");
  admin({"reload"});
  reload_with("server.toml", "[[rooms]]\nname = 'ours'", 0);
  EXPECT_THAT(reload_with("server.toml", "# Nothing yet\n", 1), HasSubstr("is now empty"));
  EXPECT_THAT(admin({"rooms"}), HasSubstr("ours"));
}

TEST_F(Reload, AnEmptiedOrMissingPasswordFileChangesNothing) {
  write_file(folder_ / "password", "sesame\n");
  start("password_file = 'password'");
  for (const char* text : {"", "\r\n", " \n", "\uFEFF"})
    EXPECT_THAT(reload_with("password", text, 1), HasSubstr("password"));
  std::filesystem::remove(folder_ / "password");
  EXPECT_THAT(admin({"reload"}, 1), HasSubstr("No such file"));
  EXPECT_THAT(visit("").err, HasSubstr("wrong password"));
  EXPECT_EQ(visit("sesame").exit_code, 0);
}

TEST_F(Reload, APrivateRoomStaysLockedAndUnlisted) {
  const std::string rooms =
      "bots = 1\n[[rooms]]\nname = 'club'\npassword = 'sesame'\n[[rooms]]\nname = 'den'\n"
      "listed = false\n";
  start("bots = 1");
  reload_with("server.toml", rooms + "[[rooms]]\nname = 'open'", 0);
  for (std::size_t end = 0; (end = rooms.find('\n', end + 1)) < rooms.size() - 1;)
    reload_with("server.toml", rooms.substr(0, end), 1);
  EXPECT_THAT(reload_with("server.toml", rooms.substr(0, rooms.find("password")), 1),
              HasSubstr("the room \"club\" would lose its password"));
  EXPECT_THAT(reload_with("server.toml", rooms.substr(0, rooms.find("listed")), 1),
              HasSubstr("the room \"den\" would no longer be unlisted"));
  EXPECT_THAT(visit("", "--room=club").err, HasSubstr("password"));
  EXPECT_THAT(visit("", "--list").out,
              testing::AllOf(HasSubstr("club"), testing::Not(HasSubstr("den"))));
  reload_with("server.toml", rooms, 0);  // A public room may go.
}

TEST_F(Reload, AnEmptiedTokenFileLeavesTheTokenAsItWas) {
  start("bots = 1");
  const std::string token = read_file(folder_ / "token");
  write_file(folder_ / "token", "");
  server_->process().signal(SIGHUP);
  EXPECT_THAT(server_->process().wait_for_line("not reloaded").value_or(""), HasSubstr("is empty"));
  EXPECT_EQ(server_->get("/admin/players").status, 401);
  write_file(folder_ / "token", token);
  admin({"players"});
}

TEST_F(Reload, AnEmptiedOrMissingBanFileLiftsNoBanButAnEditDoes) {
  start("bots = 1");
  admin({"ban", "127.0.0.1"});
  const std::string saved = read_file(folder_ / "bans.toml");
  for (const char* text : {"", " \r\n"})
    EXPECT_THAT(reload_with("bans.toml", text, 1), HasSubstr("is now empty or missing"));
  std::filesystem::remove(folder_ / "bans.toml");
  admin({"reload"}, 1);
  admin({"ban", "192.0.2.1"});
  start("bots = 1");
  EXPECT_THAT(visit("").err, HasSubstr("you are banned"));

  EXPECT_THAT(reload_with("bans.toml", saved.substr(0, saved.find("[[bans]]")), 0),
              HasSubstr("lifted 2 bans"));
  EXPECT_EQ(visit("").exit_code, 0);
}

TEST_F(Reload, AServerRestartsWithTheMostBansOfTheLongestKind) {
  for (const auto& [address, letter] :
       {std::pair("1111:2222:3333:4444:5555:6666:7777:8888/127", '"'), {"192.0.2.0/24", '.'}}) {
    const server::Ban longest{server::typed_range(address),
                              server::wall_now(),
                              protocol::PlayerId{{255, 1}},
                              sim::TokenHash{{255, 1}},
                              UINT32_MAX,
                              std::string(sim::Name::kMaxBytes, letter),
                              std::string(server::kMaxReasonBytes, letter),
                              server::wall_now() + std::chrono::hours(24)};
    ASSERT_FALSE(
        server::write_ban_file(folder_ / "bans.toml", std::vector(server::kMaxBans - 1, longest)));
    start("bots = 1");
    admin({"ban", "127.0.0.1"});
    start("bots = 1");
    EXPECT_THAT(visit("").err, HasSubstr("you are banned"));
    EXPECT_THAT(admin({"bans"}), HasSubstr("127.0.0.1"));
    EXPECT_THAT(admin({"ban", "127.0.0.2"}, 1), HasSubstr("2000 bans already"));
  }
}

}  // namespace
}  // namespace kirkwood::tests
