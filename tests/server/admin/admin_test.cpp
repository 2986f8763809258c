// `kirkwood-server admin` and its HTTP API, against the real server with real bots.

#include <gmock/gmock.h>

#include <csignal>
#include <sstream>

#include "server/admin/commands.hpp"
#include "tests/server/admin/admin_fixture.hpp"

namespace kirkwood::tests {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST_F(Admin, ListsPlayersOnBothTransportsAndKicksOneWhoIsToldWhy) {
  const std::string room = "a \"b\" <é>";
  const Process on_udp(bot(false));
  Process on_web(bot(true, {"--room", room}));
  const json list = players(2);
  EXPECT_EQ(list[0]["room"], room);
  EXPECT_EQ(list[0]["transport"], "websocket");
  EXPECT_EQ(list[1]["transport"], "udp");
  EXPECT_EQ(list[1]["address"], "127.0.0.1");
  EXPECT_THAT(admin({"players"}).out, HasSubstr(room + "  127.0.0.1  websocket"));
  EXPECT_TRUE(eventually([&] { return server_->metric("kirkwood_round_trip_seconds_count") > 0; }));
  for (const char* transport : {"udp", "websocket"}) {
    for (const std::string way : {"sent", "received"})
      EXPECT_GT(
          server_->metric("kirkwood_" + way + "_bytes_total{transport=\"" + transport + "\"}"),
          1000);
  }

  const std::string id = list[0]["id"].dump();
  succeeding({"kick", id, "--reason", "too \"good\"\nby far"});
  const ProgramResult kicked = on_web.wait();
  EXPECT_EQ(kicked.exit_code, 1);
  EXPECT_THAT(kicked.err, HasSubstr("the operator removed you (too \"good\" by far)"));
  EXPECT_EQ(players(1)[0]["id"], list[1]["id"]);
  EXPECT_THAT(failing({"kick", id}), HasSubstr("no player has the id"));
  for (const char* event : {"admin_kick", "left"}) {
    json line = logged(event);
    EXPECT_EQ(line["id"], list[0]["id"]);
    EXPECT_EQ(line["player"], list[0]["name"]);
    EXPECT_EQ(line["room"], room);
    EXPECT_EQ(line["address"], "127.0.0.1");
  }
  EXPECT_EQ(logged("left")["reason"], "kicked");
}

TEST_F(Admin, WithoutTheTokenNothingIsShownOrDoneAndGuessingIsLimited) {
  const std::uint16_t port = server_->http_port();
  const std::string right = bearer();
  const std::string token = right.substr(right.rfind(' ') + 1, 64);
  for (const server::AdminCommand& command : server::kAdminCommands) {
    // All that a page on another site could send.
    const std::string reply = answer_to(
        port, command.only_reads ? "GET" : "POST",
        "/admin/" + std::string(command.name) + "?token=" + token,
        "Origin: http://example.org\r\nCookie: token=" + token + "\r\n", R"({"target":"::2"})");
    EXPECT_THAT(reply, HasSubstr(" 401 "));
  }
  EXPECT_THAT(answer_to(port, "GET", "/admin/overview"), HasSubstr(" 401 "));
  EXPECT_THAT(answer_to(port, "OPTIONS", "/admin/drain", "Origin: http://example.org\r\n"),
              Not(HasSubstr("Access-Control")));
  EXPECT_THAT(answer_to(port, "GET", "/admin/"), HasSubstr("frame-ancestors 'none'"));
  EXPECT_THAT(answer_to(port, "GET", "/admin/drain", right), HasSubstr(" 405 "));
  EXPECT_THAT(answer_to(server_->web_port(), "GET", "/admin/players", right), HasSubstr(" 404 "));
  for (int i = 0; i < 5; ++i)
    EXPECT_THAT(answer_to(port, "GET", "/admin/bans", "Authorization: Bearer no\r\n", "", 2),
                HasSubstr(" 401 "));
  EXPECT_THAT(answer_to(port, "GET", "/admin/bans", right, "", 2), HasSubstr(" 429 "));
  EXPECT_EQ(logged("admin_denied")["address"], "127.0.0.2");
  EXPECT_EQ(admin({"bans"}).out, "no bans\n");
  EXPECT_EQ(server_->get("/readyz").status, 200);

  std::filesystem::remove(folder_ / "token");
  server_->process().signal(SIGHUP);
  ASSERT_TRUE(logged("reloaded").contains("message"));
  EXPECT_THAT(answer_to(port, "GET", "/admin/bans", right), HasSubstr(" 401 "));
  EXPECT_THAT(answer_to(port, "GET", "/admin/bans", bearer()), HasSubstr(" 200 "));
  EXPECT_THAT(server_->stop().err, Not(HasSubstr(token)));
  EXPECT_EQ(RunningServer({"--no-record"}).get("/admin/").status, 404);
}

TEST_F(Admin, ListsAnIdleStandingRoomAsPlayersSeeIt) {
  configure(
      "password = 'outer'\n[[rooms]]\nname = 'a'\nbots = 2\nmax_players = 5\n"
      "[[rooms]]\nname = 'b'\npassword = 'inner'\n");
  start();
  const json rooms = succeeding({"rooms"}).at("rooms");
  const json listed =
      json::parse(run_program(bot(false, {"--list", "--json"}), {"KIRKWOOD_PASSWORD=outer"}).out)
          .at("rooms");
  ASSERT_EQ(rooms.size(), 2U);
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    for (const char* field :
         {"name", "mode", "level_name", "players", "max_players", "bots", "locked"})
      EXPECT_EQ(rooms[i].at(field), listed.at(i).at(field)) << field;
    EXPECT_EQ(rooms[i].at("own_password"), i == 1);
  }
  EXPECT_EQ(rooms[0].at("bots"), 2);
  EXPECT_EQ(rooms[0].at("max_players"), 5);
  EXPECT_EQ(rooms[0].at("locked"), true);
}

TEST_F(Admin, WrongUsageExitsWith2AndEveryFailureIsOneJsonObject) {
  const std::vector<std::pair<Words, int>> cases = {
      {{"players", "--http-port=many"}, 2},
      {{"players", "--http-bind=127.0.0.1:1", "--http-port=2"}, 2},
      {{"players", "--colour"}, 2},
      {{"kick"}, 2},
      {{"backup"}, 2},
      {{"drain", "--cancel", "--within=1m"}, 2},
      {{}, 2},
      {{"players", "--config", folder_ / "absent.toml"}, 1},
      {{"kick", "99"}, 1}};
  for (auto [words, exit_code] : cases) {
    EXPECT_EQ(admin(words).out, "");
    words.emplace_back("--json");
    const ProgramResult result = admin(words);
    EXPECT_EQ(result.exit_code, exit_code) << result.err;
    EXPECT_THAT(result.err, HasSubstr(json::parse(result.out).at("error").get<std::string>()));
  }
}

TEST_F(Admin, BadInputGetsItsCause) {
  for (const auto& [words, cause] : std::vector<std::pair<Words, std::string>>{
           {{"ban", "Ann"}, "is not a player's id"},
           {{"ban", "::2", "--for", "30"}, "like 30m"},
           {{"unban", "::2"}, "no ban has"},
           {{"seen", "--before", "noon"}, "like 2031-05-17 20:00"},
           {{"seen", "--player", "Ann"}, "20 hexadecimal digits"},
           {{"forget", "482113"}, "is not a player_id"},
           {{"drain", "--within", "30"}, "like 30m"},
           {{"drain", "--cancel"}, "not draining"},
           {{"say", " "}, "empty"},
           {{"say", std::string(161, 'a')}, "160 bytes"},
           {{"say", "\x1b[2J"}, "plain"},
           {{"say", "\xff"}, "UTF-8"},
           {{"say", "hi", "--room", "none"}, "no room named"},
           {{"level", "main", "13"}, "1 to 12"},
           {{"level", "main", "missing.toml"}, "missing.toml"},
           {{"close", std::string(99, 'x')}, "no room named"}}) {
    EXPECT_THAT(failing(words), HasSubstr(cause));
  }
  for (const Words& words : std::vector<Words>{{}, {"kick"}, {"dance"}, {"say", "two", "words"}})
    EXPECT_EQ(admin(words).exit_code, 2);
  const std::string right = bearer();
  for (const char* body : {"[", "[]", "{}", R"({"id":[1]})", R"({"id":1,"why":"x"})"}) {
    EXPECT_THAT(answer_to(server_->http_port(), "POST", "/admin/kick", right, body),
                HasSubstr(" 400 "))
        << body;
  }
  server_->stop();
  EXPECT_THAT(json::parse(admin({"players", "--json"}).out)["error"],
              HasSubstr("is the server running"));
}

TEST_F(Admin, AReloadChangesWhatItCanListsTheRestAndABrokenFileChangesNothing) {
  const Process player(bot(false));
  players(1);
  write_file(folder_ / "own.toml", "format = 2\nname = 'Home'\n[[asteroids]]\ncount = 9\n");
  configure(
      "server_name = 'Belt'\nbots = 1\nthreads = 2\n[[rooms]]\nname = 'own'\nlevels = ['own.toml', "
      "3]\nmax_players = 2\n");
  const json outcome = succeeding({"reload"});
  EXPECT_EQ(outcome["changed"], json({"server_name", "bots", "rooms"}));
  EXPECT_EQ(outcome["needs_restart"], json({"threads"}));
  EXPECT_EQ(outcome["waiting_rooms"], json({"main"}));
  const auto listing = [&] {
    const std::string reply = web_page("/api/rooms");
    return reply.substr(reply.find("\r\n\r\n"));  // The headers have a nonce.
  };
  const std::string rooms = listing();
  EXPECT_THAT(rooms, HasSubstr(R"("level_name":"Home","players":0,"max_players":2)"));
  EXPECT_THAT(web_page("/"), HasSubstr("<h1>Belt"));

  configure("server_name = 'Other'\nbots = 'many'\n");
  EXPECT_THAT(failing({"reload"}), HasSubstr("server.toml:5: bots must be"));
  EXPECT_THAT(logged("reload_failed")["message"], HasSubstr("server.toml:5: bots must be"));
  EXPECT_EQ(server_->metric("kirkwood_last_reload_successful"), 0);
  EXPECT_EQ(listing(), rooms);
  players(1);

  configure("password = 'sesame'\n");
  server_->process().signal(SIGHUP);
  EXPECT_TRUE(eventually([&] { return server_->metric("kirkwood_last_reload_successful") == 1; }));
  EXPECT_THAT(web_page("/api/rooms"), HasSubstr(" 401 "));
  EXPECT_THAT(run_program(bot(false)).err, HasSubstr("wrong password"));
  players(1);
}

TEST_F(Admin, ChangesALevelPostsANoticeAndClosesARoomWhoseReplaysAreThenOffered) {
  Process player(bot(false));
  players(1);
  succeeding({"level", "MAIN", "7"});
  EXPECT_TRUE(
      eventually([&] { return admin({"rooms"}).out.find("Flatland") != std::string::npos; }));
  players(1);
  EXPECT_EQ(succeeding({"say", "Last round"})["message"], R"(said "Last round" in 1 room)");
  succeeding({"close", "main"});
  EXPECT_THAT(player.wait().err, HasSubstr("the operator closed the room"));
  for (const char* event : {"admin_level", "admin_say", "admin_close"})
    EXPECT_THAT(logged(event)["message"], StartsWith("admin "));
  const std::string right = bearer();
  for (const std::filesystem::path& file : replays_in(folder_ / "replays")) {
    const std::string path = "/admin/replays/" + file.filename().string();
    EXPECT_TRUE(eventually([&] {
      return answer_to(server_->http_port(), "GET", path, right).ends_with(read_file(file));
    }));
    EXPECT_EQ(server_->get(path).status, 401);
  }
  EXPECT_THAT(answer_to(server_->http_port(), "GET", "/admin/replays/..%2Ftoken", right),
              HasSubstr(" 404 "));
  EXPECT_EQ(run_program({KIRKWOOD_REPLAY_PROGRAM, "verify", folder_ / "replays"}).exit_code, 0);
}

TEST_F(Admin, ADrainShowsInReadinessLetsTheRoundEndAndExitsWithZero) {
  write_file(folder_ / "short.toml",
             "format = 2\n[match]\ncountdown_s = 1\nresults_s = 1\n[[asteroids]]\ncount = 9\n");
  configure("level = 'short.toml'\ntime_limit = 8\n");
  succeeding({"reload"});
  const Process player(bot(false));
  players(1);
  succeeding({"drain"});
  EXPECT_EQ(server_->get("/readyz").body, "draining\n");
  EXPECT_EQ(server_->get("/readyz").status, 503);
  EXPECT_EQ(server_->get("/healthz").status, 200);
  EXPECT_THAT(run_program(bot(false)).err, HasSubstr("nobody new"));
  EXPECT_EQ(server_->process().wait().exit_code, 0);
  EXPECT_GE(replays::verify_replay(replays_in(folder_ / "replays").at(0)).ticks_verified, 9U * 60);

  start();
  succeeding({"drain"});
  const ProgramResult empty = server_->process().wait();
  EXPECT_EQ(empty.exit_code, 0);
  std::istringstream lines(empty.err);
  for (std::string line; std::getline(lines, line);)
    EXPECT_TRUE(json::parse(line).contains("event")) << line;
}

}  // namespace
}  // namespace kirkwood::tests
