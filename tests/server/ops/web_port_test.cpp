// The real server's web port. tests/server/web/ has its routes, and tests/web/ real browsers.

#include <gmock/gmock.h>

#include <csignal>
#include <deque>

#include "tests/server/ops/running_server.hpp"
#include "tests/support/raw_web_socket.hpp"

namespace kirkwood::tests {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string answer_to(std::uint16_t port, const std::string& request, std::uint8_t from = 1) {
  const RawConnection connection(port, from);
  connection.send(request);
  return connection.receive_until_closed();
}

std::string get(std::uint16_t port, const std::string& path, std::uint8_t from = 1) {
  return answer_to(port, "GET " + path + " HTTP/1.0\r\n\r\n", from);
}

Words web_bots(RunningServer& server, const std::string& seconds) {
  return {KIRKWOOD_BOTS_PROGRAM, "ws://127.0.0.1:" + std::to_string(server.web_port()),
          "--clients=2", "--json", "--seconds=" + seconds};
}

TEST(WebPort, BotsOnBothTransportsShareARoomWhoseReplayIsThenPublished) {
  const TempFolder folder;
  RunningServer server({"--web-port=0", "--record-dir", folder.path(), "--publish-replays"});
  const std::uint16_t port = server.web_port();
  const auto on_udp = server.start_bots(1);
  Process on_web(web_bots(server, "3"));
  EXPECT_TRUE(eventually(
      [&] { return get(port, "/api/rooms").find(R"("players":3)") != std::string::npos; }));
  EXPECT_EQ(server.metric("kirkwood_websockets"), 2);
  EXPECT_THAT(get(port, "/api/replays"), HasSubstr(R"("replays":[])"));
  EXPECT_EQ(on_web.wait().exit_code, 0);
  on_udp->signal(SIGTERM);

  const std::filesystem::path file = replays_in(folder.path()).at(0);
  std::string reply;
  const auto is_published = [&] {
    return (reply = get(port, "/replays/" + file.filename().string())).starts_with("HTTP/1.1 200");
  };
  // Seldom enough for the limit on an address's requests.
  ASSERT_TRUE(eventually(is_published, {.longest_pause = std::chrono::milliseconds(100)}));
  EXPECT_TRUE(reply.ends_with("\r\n\r\n" + read_file(file)));
  EXPECT_EQ(run_program({KIRKWOOD_REPLAY_PROGRAM, "verify", file}).exit_code, 0);
}

TEST(WebPort, BotsReturnAfterARestart) {
  const TempFolder folder;
  const ReservedPort web_port;
  const Words flags = {"--web-port=" + web_port.text(), "--record-dir", folder.path(), "--resume",
                       folder.path()};
  RunningServer first(flags);
  Process bots(web_bots(first, "6"));
  ASSERT_TRUE(eventually([&] { return first.metric("kirkwood_players") == 2; }));
  ASSERT_TRUE(first.runs_ticks(60));  // A bot that has yet to see the match would not wait for it.
  first.stop();
  const RunningServer second(flags);
  const ProgramResult result = bots.wait();
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_THAT(result.out, testing::ContainsRegex(R"("reconnections": ?2)"));
}

TEST(WebPort, GivesWayByDefaultButNotWhenItIsAskedFor) {
  const ReservedPort port;
  const std::string taken = port.text();
  const RunningServer first({"--no-record", "--web-port=" + taken});
  EXPECT_THAT(RunningServer({"--no-record", "--port=" + taken}).stop().err,
              HasSubstr("without the web port"));
  const ProgramResult asked = run_program({KIRKWOOD_SERVER_PROGRAM, "--bind=127.0.0.1", "--port=0",
                                           "--no-record", "--web-port=" + taken});
  EXPECT_EQ(asked.exit_code, 1);
  EXPECT_THAT(asked.err, HasSubstr("Address already in use"));
  EXPECT_THAT(RunningServer({"--no-record", "--no-web"}).stop().err, Not(HasSubstr("browsers")));
}

TEST(WebPort, BoundsRequestsHoweverTheyAreCutUp) {
  RunningServer server({"--no-record", "--web-port=0"});
  const std::uint16_t port = server.web_port();
  const RawConnection trickle(port);
  trickle.send("GET / HTTP/1.1\r\n");
  for (int i = 0; i < 20; ++i) {
    trickle.send("A: " + std::string(2000, 'a') + "\r\n");
    // The thread that answers this has had its turn to read that piece by itself.
    ASSERT_THAT(get(port, "/none", 2), StartsWith("HTTP/1.1 404"));
  }
  EXPECT_THAT(trickle.receive(), StartsWith("HTTP/1.1 431"));
  EXPECT_THAT(answer_to(port, "POST /sign-in HTTP/1.0\r\nContent-Length: 5000\r\n\r\n"),
              StartsWith("HTTP/1.1 413"));
  EXPECT_THAT(answer_to(port, "\x16\x03\x01 hello\r\n\r\n"), StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(get(port, "/ws"), StartsWith("HTTP/1.1 426"));
  EXPECT_THAT(get(port, "/metrics"), StartsWith("HTTP/1.1 404"));
  const std::string two = answer_to(port,
                                    "HEAD / HTTP/1.1\r\nHost: a\r\n\r\nGET /api/rooms "
                                    "HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n");
  EXPECT_THAT(two, HasSubstr("\r\n\r\nHTTP/1.1 200"));
  EXPECT_THAT(two, HasSubstr(R"("rooms":[])"));
}

TEST(WebPort, LimitsEachAddressAndClosesIdleConnections) {
  RunningServer server({"--no-record", "--web-port=0", "--max-clients-per-address=1"});
  const std::uint16_t port = server.web_port();
  const RawConnection silent(port, 2);
  std::deque<RawWebSocket> held;
  for (int i = 0; i < 7; ++i) EXPECT_TRUE(held.emplace_back(port, 2).accepted());
  EXPECT_FALSE(RawWebSocket(port, 2, "X-Forwarded-For: 192.0.2.1\r\n").accepted());
  EXPECT_THAT(get(port, "/", 3), StartsWith("HTTP/1.1 200"));

  std::string requests;
  for (int i = 0; i < 1000; ++i) requests += "HEAD /none HTTP/1.1\r\nHost: a\r\n\r\n";
  EXPECT_THAT(answer_to(port, requests, 4), HasSubstr("HTTP/1.1 429"));

  EXPECT_EQ(silent.receive(), "");
  for (const RawWebSocket& each : held)
    EXPECT_EQ(each.receive_until_closed(), RawWebSocket::closing(1008));
  EXPECT_TRUE(RawWebSocket(port, 2).accepted());
}

TEST(WebPort, BehindATrustedProxyEachClientCountsAsItself) {
  const TempFolder folder;
  write_file(folder / "config.toml", "trusted_proxy = ['10.0.0.0/8', '127.0.0.2']\n");
  for (const Words& trust : {Words{"--trusted-proxy=127.0.0.2/31", "--trusted-proxy=::1"},
                             Words{"--config", folder / "config.toml"}}) {
    RunningServer server(
        {"--no-record", "--web-port=0", "--max-clients-per-address=1", trust[0], trust[1]});
    std::deque<RawWebSocket> held;
    const auto accepts = [&](const std::string& client) {
      return held.emplace_back(server.web_port(), 2, "X-Forwarded-For: " + client + "\r\n")
          .accepted();
    };
    for (int i = 0; i < 8; ++i) EXPECT_TRUE(accepts("192.0.2.1"));
    EXPECT_FALSE(accepts("192.0.2.2, 192.0.2.1"));
    EXPECT_TRUE(accepts("192.0.2.2"));
  }
}

}  // namespace
}  // namespace kirkwood::tests
