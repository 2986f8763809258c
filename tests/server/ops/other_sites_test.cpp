// What another site's page, or a request that hides a second one, can get from the real server.

#include <gmock/gmock.h>

#include "tests/server/ops/running_server.hpp"
#include "tests/support/raw_web_socket.hpp"

namespace kirkwood::tests {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// `head` is a request line and any fields, each with its line end.
std::string reply_to(std::uint16_t port, const std::string& head, const std::string& body = "") {
  const RawConnection connection(port);
  connection.send(head + "Connection: close\r\n\r\n" + body);
  return connection.receive_until_closed();
}

std::string get_as(const std::string& host, std::uint16_t port, const std::string& path,
                   const std::string& fields = "") {
  return reply_to(port, "GET " + path + " HTTP/1.1\r\nHost: " + host + "\r\n" + fields);
}

TEST(OtherSites, AReboundNameIsShownNothingAndItsTokensAreNotCounted) {
  const TempFolder folder;
  RunningServer server({"--no-record", "--admin-token-file", folder / "token"});
  const auto bots = server.start_bots(1, {"--room=hideout"});
  const std::uint16_t port = server.http_port();
  for (const std::string host : {"other.example", "other.example:7778", "OTHER.example.",
                                 "localhost.example", "127.0.0.1.example", "a.local.example"}) {
    for (const char* path : {"/status", "/metrics", "/healthz", "/admin/", "/admin/rooms"}) {
      const std::string reply = get_as(host, port, path, "Authorization: Bearer wrong\r\n");
      EXPECT_THAT(reply, StartsWith("HTTP/1.1 403")) << host << path;
      EXPECT_THAT(reply, HasSubstr("allow_host"));
      EXPECT_THAT(reply, Not(HasSubstr("hideout")));
    }
  }
  EXPECT_THAT(get_as("localhost", port, "http://other.example/status"), StartsWith("HTTP/1.1 403"));
  EXPECT_THAT(get_as("localhost", port, "/status", "Host: other.example\r\n"),
              StartsWith("HTTP/1.1 400"));

  const std::string token = read_file(folder / "token");
  EXPECT_THAT(get_as("localhost", port, "/admin/rooms",
                     "Authorization: bearer  " + token.substr(0, token.find('\n')) + "\r\n"),
              HasSubstr("hideout"));
}

TEST(OtherSites, TheOperatorsPortAnswersToAddressesPrivateNamesAndAllowedOnes) {
  const RunningServer server({"--no-record", "--allow-host=Metrics.example.org:443",
                              "--allow-host=https://a.example/, b.example."});
  for (const char* host : {"127.0.0.1:7778", "[::1]:7778", "192.0.2.1", "", "localhost",
                           "server:7778", "kirkwood-server-1", "kirkwood.games.svc:7778",
                           "host.docker.internal", "kirkwood.games.svc.cluster.local.",
                           "metrics.example.org", "a.example:8443", "B.example"}) {
    EXPECT_THAT(get_as(host, server.http_port(), "/metrics"), StartsWith("HTTP/1.1 200")) << host;
  }
  EXPECT_THAT(get_as("example.org", server.http_port(), "/metrics"), StartsWith("HTTP/1.1 403"));
}

/// Asks for a WebSocket as a browser would for a page from `origin`.
bool opens(std::uint16_t port, const std::string& host, const std::string& origin,
           const std::string& fields = "", std::uint8_t from = 1) {
  const RawConnection connection(port, from);
  connection.send("GET /ws HTTP/1.1\r\nHost: " + host + "\r\nOrigin: " + origin +
                  "\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                  "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n" +
                  fields + "\r\n");
  const std::string status = connection.receive(12, MSG_WAITALL);
  EXPECT_THAT(status, testing::AnyOf("HTTP/1.1 101", "HTTP/1.1 403"));
  return status == "HTTP/1.1 101";
}

TEST(OtherSites, OnlyOurOwnPagesAndAllowedOnesOpenAWebSocket) {
  RunningServer server({"--no-record", "--web-port=0", "--allow-origin=HTTPS://Friend.example:443/",
                        "--public-url=https://example.org/kirkwood"});
  const std::uint16_t port = server.web_port();
  EXPECT_TRUE(RawWebSocket(port).accepted());  // A program names no origin.
  EXPECT_TRUE(opens(port, "192.0.2.1:7777", "http://192.0.2.1:7777"));
  EXPECT_TRUE(opens(port, "[::1]:7777", "http://[::1]:7777"));
  EXPECT_TRUE(opens(port, "Play.example", "https://play.example"));
  EXPECT_FALSE(opens(port, "play.example", "http://play.example:8080"));
  EXPECT_TRUE(opens(port, "play.example", "null", "Sec-Fetch-Site: same-origin\r\n"));
  for (const char* origin : {"https://friend.example", "https://example.org"})
    EXPECT_TRUE(opens(port, "localhost:7777", origin)) << origin;
  for (const char* origin :
       {"https://other.example", "null", "", "http://localhost:3000", "http://localhost",
        "http://localhost.example:7777", "http://friend.example", "https://friend.example:8443"}) {
    EXPECT_FALSE(opens(port, "localhost:7777", origin)) << origin;
  }
  EXPECT_THAT(get_as("localhost", port, "/play"),
              HasSubstr("frame-ancestors 'self' https://friend.example https://example.org\r\n"));
}

TEST(OtherSites, BehindAProxyThatReplacesTheHostACookieVouchesForOurPages) {
  RunningServer server({"--no-record", "--web-port=0", "--trusted-proxy=127.0.0.1"});
  const std::uint16_t port = server.web_port();
  EXPECT_THAT(get_as("127.0.0.1", port, "/"),
              HasSubstr("Set-Cookie: kirkwood-page=1; HttpOnly; SameSite=Strict\r\n"));
  const std::string cookie = "Cookie: a=b\r\nCookie: kirkwood-page=1\r\n";
  EXPECT_TRUE(opens(port, "127.0.0.1:7777", "https://play.example", cookie));
  EXPECT_FALSE(opens(port, "127.0.0.1:7777", "https://play.example"));
  EXPECT_FALSE(opens(port, "play.example", "https://blog.play.example", cookie));
  EXPECT_FALSE(opens(port, "127.0.0.1:7777", "http://127.0.0.1:3000", cookie, 2));
}

TEST(OtherSites, TheirFormsCannotUseUpAVisitorsTriesAtThePassword) {
  RunningServer server({"--no-record", "--web-port=0", "--password=sesame"});
  const auto sign_in = [port = server.web_port()](const std::string& origin, const char* password) {
    return reply_to(port,
                    "POST /sign-in HTTP/1.1\r\nHost: localhost\r\nContent-Length: 15\r\nOrigin: " +
                        origin + "\r\n",
                    std::string("password=") + password);
  };
  for (int i = 0; i < 10; ++i)
    EXPECT_THAT(sign_in("https://other.example", "barley"), StartsWith("HTTP/1.1 403"));
  EXPECT_THAT(sign_in("http://localhost", "sesame"), StartsWith("HTTP/1.1 303"));
}

TEST(OtherSites, AMalformedSiteStopsTheStart) {
  for (const char* flag : {"--allow-origin=example.org", "--allow-origin=https://*.example.org",
                           "--allow-origin=https://a;b", "--allow-host=*"}) {
    const ProgramResult result = run_program({KIRKWOOD_SERVER_PROGRAM, flag});
    EXPECT_EQ(result.exit_code, 2) << flag;
    EXPECT_THAT(result.err, HasSubstr("example.org")) << flag;
  }
}

TEST(RequestFraming, ABodyNeverRunsAsASecondRequest) {
  RunningServer server({"--no-record", "--web-port=0"});
  for (const std::uint16_t port : {server.web_port(), server.http_port()}) {
    for (const char* framing :
         {"1.1\r\nTransfer-Encoding: gzip", "1.1\r\nTransfer-Encoding: identity",
          "1.1\r\nTransfer-Encoding:", "1.1\r\nTransfer-Encoding: chunked, gzip",
          "1.1\r\nTransfer-Encoding: gzip, chunked",
          "1.1\r\nTransfer-Encoding: chunked\r\nTransfer-Encoding: gzip",
          "1.1\r\nTransfer-Encoding : chunked",
          "1.1\r\nTransfer-Encoding: chunked\r\nContent-Length: 5",
          "1.1\r\nContent-Length: 5\r\nTransfer-Encoding: gzip",
          "1.1\r\nContent-Length: 5\r\nContent-Length: 48", "1.1\r\nContent-Length: +5",
          "1.0\r\nConnection: keep-alive\r\nTransfer-Encoding: chunked"}) {
      const RawConnection connection(port);
      connection.send(std::string("POST /sign-in HTTP/") + framing + "\r\nHost: localhost\r\n\r\n" +
                      "0\r\n\r\nGET /api/rooms HTTP/1.1\r\nHost: localhost\r\n\r\n");
      const std::string replies = connection.receive_until_closed();
      EXPECT_THAT(replies, StartsWith("HTTP/1.1 400")) << framing;
      EXPECT_EQ(replies.rfind("HTTP/1.1 "), 0U) << framing;
    }
  }
}

TEST(RequestFraming, AChunkedBodyIsReadAfterConsentAndItsTrailerIsNoHeader) {
  RunningServer server({"--no-record", "--web-port=0", "--password=sesame"});
  const RawConnection connection(server.web_port());
  connection.send(
      "POST /sign-in HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: Chunked\r\n"
      "Expect: 100-continue\r\nConnection: close\r\n\r\n");
  EXPECT_EQ(connection.receive(), "HTTP/1.1 100 Continue\r\n\r\n");
  connection.send("9\r\npassword=\r\n6\r\nsesame\r\n0\r\nOrigin: https://other.example\r\n\r\n");
  EXPECT_THAT(connection.receive_until_closed(), StartsWith("HTTP/1.1 303"));
}

}  // namespace
}  // namespace kirkwood::tests
