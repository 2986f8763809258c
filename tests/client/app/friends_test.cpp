// Two friends in real windows, from an empty menu to their second round. The server is on another
// machine of a network of namespaces, so the search for it reaches nothing else.

#include <sched.h>

#include <csignal>

#include "replays/verifier.hpp"
#include "tests/client/app/desktop.hpp"
#include "tests/client/app/observer.hpp"
#include "tests/support/machine_needs.hpp"

namespace kirkwood::client {
namespace {

constexpr const char* kServer = "10.77.0.2:7777";

void run_ip(const Args& command) {
  const tests::ProgramResult result = tests::run_program(command);
  ASSERT_EQ(result.exit_code, 0) << result.err;
}

/// A cable from this process's network, where it is 10.77.0.1, to that one's.
void connect_to(pid_t server) {
  const std::string pid = std::to_string(server);
  run_ip({"ip", "link", "add", "near", "type", "veth", "peer", "name", "far", "netns", pid});
  run_ip({"ip", "address", "add", "10.77.0.1/24", "dev", "near"});
  run_ip({"ip", "link", "set", "near", "up"});
  run_ip({"nsenter", "-n", "-t", pid, "ip", "address", "add", "10.77.0.2/24", "dev", "far"});
  run_ip({"nsenter", "-n", "-t", pid, "ip", "link", "set", "far", "up"});
}

/// Without typing an address.
void find_server(Computer& computer, const std::string& name) {
  // Nothing here looks at the picture, and drawing two in software would keep both cores busy.
  std::filesystem::create_directories(computer.settings_file().parent_path());
  tests::write_file(computer.settings_file(), "[display]\nframe_cap = 10\nrender_scale = 0.25\n");
  computer.launch({"--name", name});
  computer.press({"Down", "Down", "Down", "Return"});
  ASSERT_TRUE(computer.shows("Join a game"));
  // Until the server is listed, this opens the field for an address.
  ASSERT_TRUE(eventually([&] {
    computer.press({"Down", "Return"});
    eventually([&] { return !has(computer.title(), "Join a game"); });
    if (has(computer.title(), "Orbit")) return true;
    computer.press({"Escape"});
    EXPECT_TRUE(computer.shows("Join a game"));
    return false;
  }));
}

TEST(Friends, FindAServerMakeARoomPickTeamsChatGetReadyPlayAndVote) {
  KIRKWOOD_TEST_NEEDS(unshare(CLONE_NEWNET) == 0, "root, to make a network namespace");
  Computer ada;
  Computer bo;
  tests::Process server({"unshare", "-n", KIRKWOOD_SERVER_PROGRAM, "--server-name", "Orbit",
                         "--http-bind", "0.0.0.0", "--seed", "1", "--record-dir",
                         ada.server_records()});
  ASSERT_TRUE(server.wait_for_line("listening on"));
  ASSERT_NO_FATAL_FAILURE(connect_to(server.pid()));

  ASSERT_NO_FATAL_FAILURE(find_server(ada, "Ada"));
  ada.press({"Down", "Return"});
  ASSERT_TRUE(ada.shows("Make a room"));
  // Four bots, teams, and a score limit of 1,000.
  ada.press({"Up",     "Up",    "Up",   "Up",     "Right",  "Right", "Right",
             "Right",  "Right", "Down", "Return", "Right",  "Down",  "Right",
             "Escape", "Down",  "Down", "Down",   "Return", "space", "Return"});
  ASSERT_TRUE(ada.shows("Lobby"));
  const Observer room(kServer, "Ada's room");
  const auto comes = [&](const std::function<bool(const Frame&)>& holds) {
    return eventually([&] { return room.sees(holds); });
  };

  ASSERT_NO_FATAL_FAILURE(find_server(bo, "Bo"));
  bo.press({"Down", "Return"});
  ASSERT_TRUE(bo.shows("Ada's room"));
  bo.press({"Return", "space", "Return"});
  ASSERT_TRUE(bo.shows("Lobby"));
  ASSERT_TRUE(comes([](const Frame& frame) { return frame.roster[1].team == sim::Team::Orange; }));
  ada.press({"Down", "Right"});
  bo.press({"Down", "Right"});
  ASSERT_TRUE(comes([](const Frame& frame) {
    return frame.roster[0].team == sim::Team::Orange && frame.roster[1].team == sim::Team::Blue;
  }));

  bo.press({"Escape", "t"});
  ASSERT_TRUE(bo.shows("To everyone"));
  bo.xdotool({"type", "good luck"});
  bo.press({"Return"});
  ASSERT_TRUE(eventually([&] { return room.has_heard("Bo", "good luck"); }));
  bo.press({"Return"});
  ASSERT_TRUE(
      comes([](const Frame& frame) { return frame.roster[1].ready && !frame.roster[0].ready; }));
  ada.press({"Up", "Return"});
  ASSERT_TRUE(ada.shows("Scrapyard"));

  const auto is_over = [](const Frame& frame) {
    return frame.view.match.phase == sim::Phase::RoundOver;
  };
  ASSERT_TRUE(comes(is_over));
  // Each press moves one's vote on to the next arena on offer. A slow window may be a moment
  // behind.
  sim::Tick since = 0;
  room.sees([&](const Frame& frame) { return (since = frame.view.tick) > 0; });
  ASSERT_TRUE(comes([&](const Frame& frame) { return frame.view.tick > since + 120; }));
  ada.press({"Return", "Return"});
  bo.press({"Return", "Return"});
  EXPECT_TRUE(comes([](const Frame& frame) { return frame.people.votes[2] == 2; }));
  ASSERT_TRUE(comes([&](const Frame& frame) { return !is_over(frame); }));
  EXPECT_TRUE(bo.shows("Flatland"));

  server.signal(SIGTERM);
  ASSERT_EQ(server.wait().exit_code, 0);
  EXPECT_EQ(
      replays::verify_replay(*std::filesystem::directory_iterator(ada.server_records())).status,
      replays::VerifyStatus::Ok);
}

}  // namespace
}  // namespace kirkwood::client
