// The list of rooms, from a real host to a real lister.
#include <gmock/gmock.h>

#include "protocol/session/lister.hpp"
#include "tests/server/cluster/cluster.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using protocol::Bytes;
using testing::ElementsAre;
using testing::HasSubstr;

const protocol::Address kAsker{protocol::ipv4({198, 51, 100, 7}), 4000};

struct Answer {
  std::optional<protocol::ServerReport> report;
  std::string trouble;
  std::vector<std::size_t> sent;  ///< The sizes of the datagrams.
  std::vector<std::size_t> heard;
};

/// Every `lose_every`th answer is lost.
Answer ask(Cluster& cluster, protocol::SessionOptions options = {}, std::size_t lose_every = 1000) {
  Answer answer;
  protocol::Lister lister(std::move(options), cluster.now());
  std::vector<std::vector<std::uint8_t>> inbox;
  cluster.tap = [&](bool to_server, const protocol::Address& client, Bytes datagram) {
    if (to_server || client != kAsker) return;
    answer.heard.push_back(datagram.size());
    if (answer.heard.size() % lose_every != 0) inbox.emplace_back(datagram.begin(), datagram.end());
  };
  const auto send = [&](Bytes datagram) {
    answer.sent.push_back(datagram.size());
    cluster.inject(datagram, kAsker);
  };
  const auto is_over = [&] {
    for (const auto& datagram : std::exchange(inbox, {})) lister.receive(datagram, cluster.now());
    lister.update(cluster.now(), send);
    if (!answer.report) answer.report = lister.take_report();
    return answer.report || lister.closure();
  };
  EXPECT_TRUE(cluster.run_until(is_over, 60s));
  if (lister.closure()) answer.trouble = lister.closure()->explanation;
  lister.leave(send);
  cluster.tap = nullptr;
  return answer;
}

TEST(Listing, ComesWholeInPagesOverALossyLinkAndOnlyAfterTheAddressIsProved) {
  server::ServerSettings settings = settings_for(field_rules(0));
  settings.name = std::string(64, 'N');
  settings.motd = protocol::ChatText(std::string(160, 'm'));
  settings.max_players = 128;
  settings.max_rooms = 40;
  Cluster cluster(settings);
  for (int i = 0; i < 60; ++i) {
    protocol::SessionOptions options =
        players(4, i < 30 ? "crowd" : std::string(30, 'r') + std::to_string(i));
    for (std::size_t seat = 0; seat < 4; ++seat)
      options.join.names[seat] = std::string(29, 'p') + std::to_string(100 + 4 * i + seat);
    options.join.unlisted = i == 59;
    options.blind = true;
    hold(cluster.add_client(options), {});
  }
  ASSERT_TRUE(cluster.run_until_joined());
  cluster.run_for(1s);

  const Answer answer = ask(cluster, {}, 4);
  ASSERT_TRUE(answer.report) << answer.trouble;
  const protocol::Listing& listing = answer.report->listing;
  EXPECT_EQ(listing.rooms, server::listed_rooms(cluster.host().status(), 128));
  ASSERT_EQ(listing.rooms.size(), 30U);
  EXPECT_EQ(listing.rooms[0].player_names.size(), 120U);
  EXPECT_EQ(listing.motd, settings.motd.view());
  EXPECT_LE(answer.heard[0], answer.sent[0]);
  EXPECT_LE(std::ranges::max(answer.heard), protocol::kMaxDatagramBytes);
  EXPECT_EQ(cluster.counters().refusals, 0U);
  cluster.run_for(4s);
  EXPECT_EQ(cluster.host().connections(), 60U);
}

TEST(Listing, OfAServerWithAPasswordHasOnlyItsNameWithoutThat) {
  server::ServerSettings settings = settings_for(field_rules(0));
  settings.password = "sesame";
  settings.motd = protocol::ChatText("Members only");
  Cluster cluster(settings);
  protocol::SessionOptions member = players();
  member.password = "sesame";
  cluster.add_client(member);
  ASSERT_TRUE(cluster.run_until_joined());

  EXPECT_EQ(ask(cluster).report.value().listing,
            (protocol::Listing{.server_name = "Kirkwood", .locked = true}));
  EXPECT_EQ(ask(cluster, {.password = "barley"}).trouble, "wrong password");
  EXPECT_THAT(ask(cluster, {.password = "sesame"}).report.value().listing.rooms.at(0).player_names,
              ElementsAre("Pilot"));
  for (int i = 0; i < 5; ++i) ask(cluster, {.password = "barley"});
  EXPECT_THAT(ask(cluster, {.password = "sesame"}).trouble, HasSubstr("too many attempts"));
}

}  // namespace
}  // namespace kirkwood::tests
