// The HTTP server against RFC 9110, 9112 and 6455, with clients and disks that are slow.

#include <gmock/gmock.h>

#include <latch>

#include "server/http/http_server.hpp"
#include "tests/support/raw_connection.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using server::HttpReply;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

struct HttpRules : testing::Test {
  void open(server::HttpOptions options = {.keep_alive = 60s}) {
    options.address = {protocol::ipv4({127, 0, 0, 1})};
    http = std::move(*server::HttpServer::open(options, [this](const server::HttpRequest& request) {
      return request.url.path == "/ws"        ? HttpReply{101}
             : request.url.path == "/special" ? special
                                              : HttpReply{200, "at " + request.url.path};
    }));
  }
  std::uint16_t port() {
    if (!http) open();
    return http->address().port;
  }
  /// `head` lacks the last line end.
  std::string ask(const std::string& head) {
    const RawConnection connection(port());
    connection.send(head + "\r\nConnection: close\r\n\r\n");
    return connection.receive_until_closed();
  }

  TempFolder folder;
  HttpReply special;
  std::unique_ptr<server::HttpServer> http;
};

TEST_F(HttpRules, EachRequestGetsTheStatusThatTheStandardsGiveIt) {
  const std::string get = "GET / HTTP/1.1\r\nHost: a\r\n";
  const std::string upgrade =
      "GET /ws HTTP/1.1\r\nHost: a\r\nConnection: upgrade\r\nUpgrade: websocket\r\n";
  for (const auto& [head, status] : std::vector<std::pair<std::string, int>>{
           {"GET / HTTP/1.0", 200},
           {"GET / HTTP/1.1", 400},
           {"GET http://a/ HTTP/1.1", 400},
           {"GET http://a/ HTTP/1.1\r\nHost: b", 200},
           {"GET ftp://a/ HTTP/1.1\r\nHost: a", 400},
           {get + "Host: a", 400},
           {"GET / HTTP/1.1\r\nHost: a b", 400},
           {"GET / HTTP/1.1\r\nHost : a", 400},
           {get + "A: b\rc", 400},
           {get + std::string("A: b\0c", 6), 400},
           {"\r\n" + get + "A: b", 200},
           {"GET / HTTP/2.0\r\nHost: a", 505},
           {"BREW / HTTP/1.1\r\nHost: a", 501},
           {"get / HTTP/1.1\r\nHost: a", 501},
           {"CONNECT a:80 HTTP/1.1\r\nHost: a:80", 501},
           {"OPTIONS * HTTP/1.1\r\nHost: a", 200},
           {"GET * HTTP/1.1\r\nHost: a", 400},
           {"GET /" + std::string(8000, 'a') + " HTTP/1.0", 200},
           {"GET /" + std::string(33'000, 'a') + " HTTP/1.0", 414},
           {get + "Cookie: " + std::string(32'000, 'a'), 200},
           {get + "Cookie: " + std::string(33'000, 'a'), 431},
           {get + "If-Match: *", 200},
           {get + "If-Match: \"a\"", 412},
           {get + "If-None-Match: *", 304},
           {get + "If-None-Match: \"a\"", 200},
           {"POST / HTTP/1.0\r\nIf-Match: *", 412},
           {get + "Range: bytes=0-0", 200},
           {"GET /ws HTTP/1.0", 426},
           {upgrade + "Sec-WebSocket-Version: 8\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
            426},
           {upgrade + "Sec-WebSocket-Version: 13", 400},
           {upgrade + "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAA", 400}}) {
    const std::string reply = ask(head);
    EXPECT_THAT(reply, StartsWith("HTTP/1.1 " + std::to_string(status))) << head.substr(0, 150);
    EXPECT_THAT(reply,
                testing::ContainsRegex(
                    "\r\nDate: [A-Z][a-z]{2}, [0-9]{2} [A-Z][a-z]{2} 2[0-9]{3} [0-9:]{8} GMT\r\n"));
  }
  EXPECT_THAT(ask("GET /ws HTTP/1.0"), testing::AllOf(HasSubstr("Connection: upgrade\r\n"),
                                                      HasSubstr("Sec-WebSocket-Version: 13\r\n")));
}

TEST_F(HttpRules, AHeadAndA304HaveNoBody) {
  write_file(folder / "file", "four");
  special = {.file = folder / "file"};
  EXPECT_THAT(ask("GET /special HTTP/1.0"), EndsWith("\r\n\r\nfour"));
  EXPECT_THAT(ask("HEAD /special HTTP/1.0"), HasSubstr("Content-Length: 4\r\n"));
  for (const char* head : {"HEAD /special HTTP/1.0", "HEAD / HTTP/1.0", "HEAD / HTTP/1.1",
                           "GET /special HTTP/1.0\r\nIf-None-Match: *"})
    EXPECT_THAT(ask(head), EndsWith("\r\n\r\n")) << head;
}

TEST_F(HttpRules, AConnectionStaysOpenForItsKeepAliveButARequestMustNotDawdle) {
  open({.patience = 100ms, .keep_alive = 2s});
  const RawConnection idle(port());
  const auto get = [&] {
    return idle.send("GET / HTTP/1.1\r\nHost: a\r\n\r\n") ? idle.receive() : "";
  };
  EXPECT_THAT(get(), HasSubstr("Keep-Alive: timeout=2\r\n"));
  EXPECT_EQ(RawConnection(port()).receive(), "");  // which takes that patience
  EXPECT_THAT(get(), StartsWith("HTTP/1.1 200"));
  EXPECT_EQ(idle.receive(), "");
}

TEST_F(HttpRules, ASlowReaderGetsTheWholeFileAndAStalledOneIsCutOff) {
  constexpr std::size_t kBytes = 20'000'000;
  write_file(folder / "file", std::string(kBytes, 'x'));
  special = {.file = folder / "file"};
  open({.reading_patience = 500ms});
  const RawConnection slow(port());
  const RawConnection stalled(port());
  for (const RawConnection* each : {&slow, &stalled}) each->send("GET /special HTTP/1.0\r\n\r\n");
  // The system asks the server for more only once a megabyte has gone, which here takes two
  // seconds.
  std::size_t received = 0;
  for (int i = 0; i < 300; ++i) {
    received += slow.receive(5000, MSG_WAITALL).size();
    std::this_thread::sleep_for(10ms);
  }
  EXPECT_GT(received + slow.receive_until_closed().size(), kBytes);
  EXPECT_LT(stalled.receive_until_closed().size(), kBytes);
}

TEST_F(HttpRules, AReplyThatWaitsHoldsUpNoOtherAndMayStandAsItIs) {
  std::latch disk(1);
  special = {.body = "meanwhile",
             .later =
                 [&] {
                   return disk.wait(), HttpReply{200, "whole"};
                 },
             .stands_after = 200ms};
  open({.helpers = 1});
  for (int i = 0; i < 2; ++i) {
    EXPECT_THAT(ask("GET /special HTTP/1.0"), EndsWith("meanwhile"));
    EXPECT_THAT(ask("GET /other HTTP/1.0"), EndsWith("at /other"));
  }
  disk.count_down();
  special.stands_after.reset();
  EXPECT_THAT(ask("GET /special HTTP/1.0"), EndsWith("whole"));
  http.reset();
}

}  // namespace
}  // namespace kirkwood::tests
