#pragma once

// A room that people make, own and talk in, over links that lose a fifth of their datagrams.

#include <gmock/gmock.h>

#include "replays/verifier.hpp"
#include "sim/levels/builtin.hpp"
#include "tests/server/cluster/cluster.hpp"
#include "tests/server/whole_replays.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests::den {

using namespace std::chrono_literals;
using protocol::ChatText;
using protocol::Intent;
using protocol::SessionOptions;
using protocol::SessionState;
using sim::Phase;
using sim::Team;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Kind = protocol::Request::Kind;

constexpr LinkQuality kLossy{.latency = 40ms, .jitter = 5ms, .loss = 0.2, .duplication = 0.05};

/// Each call gives a new tab of the player of that name.
inline SessionOptions person(const std::string& name, Intent intent = Intent::Enter) {
  SessionOptions options{
      .join = {.room = "den", .names = {name}, .token = protocol::random_key(), .intent = intent},
      .secret = protocol::Key()};
  std::ranges::copy(name, options.secret->begin());
  return options;
}

inline SessionOptions maker(sim::MatchOptions options = {}) {
  SessionOptions session = person("Ada", Intent::Make);
  options.warm_up = true;
  session.join.spec = {.mode = sim::Mode::Versus,
                       .levels = *sim::parse_levels("5,3,8"),
                       .bots = 0,
                       .options = options};
  return session;
}

/// As "NAME: text", with no name for a notice.
inline std::vector<std::string> heard_by(const Client& client) {
  std::vector<std::string> lines;
  const protocol::ChatLog& log = client.session->chat();
  for (std::uint64_t i = log.begin(); i < log.end(); ++i)
    lines.push_back(std::string(log[i].name.view()) + ": " + std::string(log[i].text.view()));
  return lines;
}

class Den : public testing::Test {
 protected:
  static server::ServerSettings settings(const TempFolder& folder) {
    server::ServerSettings result =
        settings_for(rules_of(sim::builtin_levels()[4], sim::Mode::Versus));
    result.record_folder = folder.path();
    result.restarts = true;
    result.max_players = 4;
    result.replay_site = ":8080";
    return result;
  }

  Client& add(SessionOptions options) {
    Client& client = cluster_.add_client(std::move(options), kLossy);
    hold(client, {});
    const auto settled = [&] { return client.session->state() != SessionState::Connecting; };
    EXPECT_TRUE(cluster_.run_until(settled, 20s));
    cluster_.run_for(1s);
    return client;
  }

  Client& join(SessionOptions options) {
    Client& client = add(std::move(options));
    EXPECT_TRUE(client.playing()) << client.session->explanation();
    return client;
  }

  std::string refusal_of(SessionOptions options) {
    return add(std::move(options)).session->explanation();
  }

  void ask(Client& client, const protocol::Request& request) {
    EXPECT_TRUE(client.session->request(request));
    cluster_.run_for(3s);
  }

  bool reaches(const Client& client, Phase phase, protocol::Time limit = 15s) {
    return cluster_.run_until(
        [&] { return client.playing() && client.view().match.phase == phase; }, limit);
  }

  /// Once every client that has not ended has had time to come back.
  void restart(bool crashes = false) {
    if (!crashes) cluster_.shut_down();
    cluster_.restart();
    cluster_.run_for(15s);
  }

  /// Surely, unlike over a lossy link.
  void leave(Client& client) {
    client.link = {};
    cluster_.leave(client);
    cluster_.run_for(2s);
  }

  static bool owns(const Client& client) {
    return client.playing() && client.replica().people().owner == client.seat();
  }

  const sim::World& world() { return cluster_.world("den"); }

  void expect_replays_to_verify(std::size_t least) {
    cluster_.shut_down();
    EXPECT_GE(expect_whole_replays(folder_.path()), least);
  }

  TempFolder folder_;
  Cluster cluster_{settings(folder_)};
};

}  // namespace kirkwood::tests::den
