#include "server/web/links.hpp"

#include <gmock/gmock.h>

#include "tests/server/ops/running_server.hpp"

namespace kirkwood::server {
namespace {

using testing::ElementsAre;

Links links_when(const PublicAddress& told, std::uint16_t web_port = 7777,
                 protocol::Ip bound = {}) {
  const std::array own = {protocol::ipv4({172, 18, 0, 2}),
                          protocol::parse_ip("2001:db8::2").value()};
  return links_for(told, {bound, 7777}, {bound, web_port}, own);
}

TEST(Links, NameTheMachinesOwnAddressesUnlessItIsBoundToOne) {
  EXPECT_THAT(links_when({}).front_pages,
              ElementsAre("http://localhost:7777/", "http://172.18.0.2:7777/",
                          "http://[2001:db8::2]:7777/"));
  EXPECT_EQ(links_when({}).site_on_network, "http://172.18.0.2:7777");
  const Links local = links_when({}, 8080, protocol::ipv4({127, 0, 0, 1}));
  EXPECT_THAT(local.front_pages, ElementsAre("http://127.0.0.1:8080/?udp=7777"));
  EXPECT_EQ(local.site_on_network, "");
}

TEST(Links, InAContainerNameOnlyPublishedPorts) {
  EXPECT_THAT(links_when({.in_container = true}).front_pages, testing::IsEmpty());
  const Links alike = links_when({.game_port = 9000, .in_container = true});
  EXPECT_THAT(alike.front_pages, ElementsAre("http://localhost:9000/"));
  EXPECT_EQ(alike.game_port, 9000);
  EXPECT_EQ(alike.replay_site, ":9000");
  EXPECT_EQ(alike.site_on_network, "");
  const Links apart =
      links_when({.host = "::5", .game_port = 9000, .web_port = 80, .in_container = true});
  EXPECT_THAT(apart.front_pages, ElementsAre("http://[::5]:80/?udp=9000"));
  EXPECT_EQ(apart.replay_site, ":80");
  EXPECT_EQ(links_when({.game_port = 9000}, 8080).replay_site, ":8080");
}

TEST(Links, StartWithThePublicUrl) {
  const Links links = links_when({.url = "https://example.org/kirkwood", .game_port = 9000});
  EXPECT_EQ(links.front_pages.at(0), "https://example.org/kirkwood/?udp=9000");
  EXPECT_EQ(links.site, "https://example.org/kirkwood");
  EXPECT_EQ(links.replay_site, links.site);
}

TEST(Links, TakeAPortAsDockerIsGivenIt) {
  const auto log_with = [](const char* variable) {
    return tests::RunningServer({"--no-record"}, {"KIRKWOOD_IN_CONTAINER=1", variable}).stop().err;
  };
  EXPECT_THAT(log_with("KIRKWOOD_PUBLIC_PORT=0.0.0.0:9000"),
              testing::HasSubstr("open http://localhost:9000/\n"));
  EXPECT_THAT(log_with("KIRKWOOD_PUBLIC_PORT=192.0.2.1:9000"),
              testing::HasSubstr("open http://192.0.2.1:9000/\n"));
  EXPECT_THAT(log_with("KIRKWOOD_PUBLIC_PORT="), testing::Not(testing::HasSubstr("http://")));
  const tests::ProgramResult wrong =
      tests::run_program({KIRKWOOD_SERVER_PROGRAM, "--public-port=70000"});
  EXPECT_EQ(wrong.exit_code, 2);
  EXPECT_THAT(wrong.err, testing::HasSubstr("a port such as 9000"));
}

}  // namespace
}  // namespace kirkwood::server
