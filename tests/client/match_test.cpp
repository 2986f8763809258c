// The real programs, over loopback.

#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <deque>
#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "client/bots/bot.hpp"
#include "sim/os/clock.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/process.hpp"
#include "tests/support/reserved_port.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::client {
namespace {

using namespace std::chrono_literals;
using Args = std::vector<std::string>;
using Json = nlohmann::json;
using tests::ProgramResult;
namespace fs = std::filesystem;

Args operator+(Args first, const Args& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

testing::AssertionResult has(const std::string& text, const std::string& part) {
  return testing::AssertionResult(text.find(part) != std::string::npos) << text;
}

class Match : public testing::Test {
 protected:
  static Args server_command(const std::string& port, const fs::path& records) {
    return {KIRKWOOD_SERVER_PROGRAM,
            "--bind=127.0.0.1",
            "--port=" + port,
            "--http-port=0",
            "--mode=field",
            "--asteroids=1000",
            "--seed=1",
            "--record-dir",
            records};
  }

  void start(const Args& flags = {}) {
    port_ = reserved_ports_.emplace_back().text();
    server_ = std::make_unique<tests::Process>(server_command(port_, folder_ / "records") + flags);
    word_after("listening on 127.0.0.1:");
  }

  std::string word_after(const std::string& text) {
    const std::optional<std::string> line = server_->wait_for_line(text);
    if (!line) throw std::runtime_error("the server never said " + text + "\n" + server_->err());
    const std::string rest = line->substr(line->find(text) + text.size());
    return rest.substr(0, rest.find(' '));
  }

  Args bots(const Args& flags) const {
    return Args{KIRKWOOD_BOTS_PROGRAM, "127.0.0.1:" + port_, "--json"} + flags;
  }

  Json play(const Args& flags) {
    const ProgramResult result = tests::run_program(bots(flags));
    EXPECT_EQ(result.exit_code, 0) << result.err << server_->err();
    return Json::parse(result.out);
  }

  /// What `kirkwood-replay` prints. It has no fields if the file cannot be read yet.
  static Json inspect(const Args& words) {
    return Json::parse(tests::run_program(Args{KIRKWOOD_REPLAY_PROGRAM} + words).out, nullptr,
                       false);
  }

  /// Waits until the replay shows that many ships in motion, so their bots have begun to play.
  bool ships_move(std::ptrdiff_t count) const {
    const auto moves = [](const Json& ship) { return ship.at("velocity_mps") != Json{0, 0, 0}; };
    const auto recorded = [&] {
      const fs::directory_iterator file(folder_ / "records");
      if (file == fs::directory_iterator()) return false;
      const Json info = inspect({"info", "--json", file->path()});
      if (!info.contains("last_tick")) return false;
      const Json state = inspect({"dump", file->path(), "--tick", info["last_tick"].dump()});
      return state.contains("ships") && std::ranges::count_if(state["ships"], moves) == count;
    };
    return tests::eventually(recorded, {.longest_pause = 200ms});
  }

  /// Stops the server, verifies its replays, and gives the `info` of each by room.
  Json finish() {
    server_->signal(SIGTERM);
    EXPECT_EQ(server_->wait(5s).exit_code, 0) << server_->err();
    const fs::path records = folder_ / "records";
    const ProgramResult verified = tests::run_program({KIRKWOOD_REPLAY_PROGRAM, "verify", records});
    EXPECT_EQ(verified.exit_code, 0) << verified.out << verified.err;
    Json rooms = Json::object();
    for (const fs::directory_entry& file : fs::directory_iterator(records)) {
      const Json info = inspect({"info", file.path(), "--json"});
      rooms[info.at("room").get<std::string>()] = info;
    }
    return rooms;
  }

  tests::TempFolder folder_;
  std::deque<tests::ReservedPort> reserved_ports_;
  std::unique_ptr<tests::Process> server_;
  std::string port_;
};

int total_score(const Json& info) {
  int total = 0;
  for (const Json& player : info.at("players")) total += player.at("score").get<int>();
  return total;
}

TEST_F(Match, FourBotsScoreAndTheReplayVerifies) {
  start();
  const Json summary = play({"--clients", "4", "--seconds", "3"});
  EXPECT_EQ(summary.at("connected"), 4);
  EXPECT_EQ(summary.at("dropped"), 0);
  EXPECT_GT(summary.at("snapshots_per_client_per_s"), 15);
  EXPECT_LT(summary.at("snapshots_per_client_per_s"), 32);
  EXPECT_GT(summary.at("down_kbps_per_client"), 10);
  EXPECT_GT(summary.at("up_kbps_per_client"), 10);
  EXPECT_GT(summary.at("max_datagram_bytes"), 100);
  EXPECT_LE(summary.at("max_datagram_bytes"), 1200);
  const Json info = finish().at("main");
  EXPECT_EQ(info.at("players").size(), 4U);
  EXPECT_GT(total_score(info), 0) << info;
}

TEST_F(Match, ClientsOfFourSeatsSpreadOverRoomsOfTheirChosenMode) {
  start();
  play({"--clients", "4", "--seats", "4", "--rooms", "2", "--mode", "versus", "--seconds", "0.5"});
  const Json rooms = finish();
  for (const char* room : {"room-1", "room-2"}) {
    EXPECT_EQ(rooms.at(room).at("players").size(), 8U);
    EXPECT_EQ(rooms.at(room).at("mode"), "versus");
  }
  EXPECT_TRUE(has(rooms.at("room-2").dump(), "Pilot 16"));
}

TEST_F(Match, BlindBotsFlyAndFireWithoutAView) {
  start();
  const Json summary = play({"--clients", "16", "--seconds", "4", "--blind"});
  EXPECT_EQ(summary.at("connected"), 16);
  EXPECT_GT(summary.at("snapshots_per_client_per_s"), 15);
  EXPECT_GT(total_score(finish().at("main")), 0);
}

TEST_F(Match, BotsScoreOverABadLink) {
  start();
  const Json summary = play({"--clients", "4", "--seconds", "3", "--latency", "50", "--jitter",
                             "15", "--loss", "20", "--duplicate", "10"});
  EXPECT_GT(summary.at("snapshots_per_client_per_s"), 10);
  EXPECT_LT(summary.at("snapshots_per_client_per_s"), 28);
  EXPECT_GT(total_score(finish().at("main")), 0);
}

TEST_F(Match, ABotOnASlowLinkIsSentWhatFitsIt) {
  start();
  const Json summary =
      play({"--bandwidth", "64", "--mode", "versus", "--bots", "8", "--seconds", "6"});
  EXPECT_EQ(summary.at("reconnections"), 0);
  EXPECT_GT(summary.at("snapshots_per_client_per_s"), 3);
  EXPECT_LT(summary.at("down_kbps_per_client"), 96);
}

TEST_F(Match, PlayersAreToldThatTheServerIsShuttingDown) {
  start();
  tests::Process playing(bots({"--clients", "2"}));
  ASSERT_TRUE(ships_move(2));
  finish();
  const ProgramResult result = playing.wait(3s);
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_TRUE(has(result.err, "2 clients: the server is shutting down"));
  EXPECT_EQ(Json::parse(result.out).at("dropped"), 2);
}

TEST_F(Match, ABotThatLosesItsServerLooksTheNameUpAgain) {
  const auto address = [&] {
    return protocol::Address{protocol::ipv4({127, 0, 0, 1}),
                             static_cast<std::uint16_t>(std::stoi(port_))};
  };
  start();
  const std::unique_ptr<tests::Process> first = std::move(server_);
  const protocol::Address before = address();
  start();
  ServerAddresses server({before},
                         [after = address()] { return FoundAddresses(std::vector{after}); });
  SocketLoop loop;
  Bot bot(loop, server, {.join = {.names = {"Ann"}}}, {}, 1, os::steady_now());
  const auto play_until = [&](auto done) {
    while (!done() && bot.due() != protocol::kNever) {
      loop.wait(bot.due());
      bot.update(os::steady_now());
    }
    return done();
  };
  ASSERT_TRUE(play_until([&] { return bot.has_joined(); })) << bot.problem();
  first->signal(SIGKILL);
  ASSERT_TRUE(play_until([&] { return bot.session().stats().reconnections == 1; }))
      << bot.problem();
  EXPECT_TRUE(server_->wait_for_line("Ann")) << server_->err();
}

TEST_F(Match, InterruptedBotsLeaveAndPrintTheirSummary) {
  start();
  tests::Process playing(bots({"--latency", "20"}));
  ASSERT_TRUE(ships_move(1));
  playing.signal(SIGINT);
  const ProgramResult result = playing.wait(3s);
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_EQ(Json::parse(result.out).at("connected"), 1);
  EXPECT_TRUE(server_->wait_for_line("room \"main\": closed", 3s)) << server_->err();
}

TEST_F(Match, JoiningNeedsThePasswordAndThePinnedKey) {
  tests::write_file(folder_ / "right", "open sesame\n");
  tests::write_file(folder_ / "wrong", "open barley\n");
  start({"--password-file", folder_ / "right"});
  const std::string key = word_after("public key is ");
  play({"--password-file", folder_ / "right", "--server-key", key, "--seconds", "0"});
  const std::pair<Args, const char*> refusals[] = {
      {{"--password-file", folder_ / "wrong"}, "wrong password"},
      {{"--server-key", std::string(64, 'a')}, "not the pinned one"}};
  for (const auto& [flags, cause] : refusals) {
    const ProgramResult result = tests::run_program(bots(flags), {}, 5s);
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_TRUE(has(result.err, cause));
    EXPECT_EQ(Json::parse(result.out).at("connected"), 0);
  }
}

TEST_F(Match, APortInUseStopsASecondServer) {
  start();
  const ProgramResult result = tests::run_program(server_command(port_, folder_ / "b"), {}, 5s);
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_TRUE(has(result.err, port_));
  EXPECT_TRUE(has(result.err, "in use"));
}

TEST_F(Match, AnUnwritableRecordFolderStopsTheServer) {
  tests::write_file(folder_ / "file", "");
  const fs::path records = folder_ / "file" / "records";
  const ProgramResult result = tests::run_program(server_command("0", records), {}, 5s);
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_TRUE(has(result.err, records));
  EXPECT_TRUE(has(result.err, "Not a directory"));
}

/// Totals over a process's threads.
struct Activity {
  long cpu_clock_ticks = 0;
  long context_switches = 0;
  bool operator==(const Activity&) const = default;
};

Activity activity_of(pid_t pid) {
  Activity activity;
  const fs::path process = "/proc/" + std::to_string(pid);
  std::ifstream stat(process / "stat");
  std::string word;
  for (int field = 1; field <= 15 && stat >> word; ++field) {
    if (field >= 14) activity.cpu_clock_ticks += std::stol(word);  // utime and stime
  }
  for (const fs::directory_entry& task : fs::directory_iterator(process / "task")) {
    std::ifstream status(task.path() / "status");
    while (status >> word) {
      long count = 0;
      if (word.ends_with("ctxt_switches:") && status >> count) activity.context_switches += count;
    }
  }
  return activity;
}

TEST_F(Match, TheServerSleepsOnceItsLastPlayerHasLeft) {
  start();
  play({"--seconds", "0.2"});
  word_after("closed");
  // The server may tidy up for a while; then a whole window must pass without a wake-up.
  Activity before;
  Activity after = activity_of(server_->pid());
  ASSERT_GT(after.context_switches, 0);
  for (int window = 0; window < 4 && before != after; ++window) {
    before = after;
    std::this_thread::sleep_for(1500ms);
    after = activity_of(server_->pid());
  }
  EXPECT_EQ(after.context_switches, before.context_switches);
  EXPECT_EQ(after.cpu_clock_ticks, before.cpu_clock_ticks);
  play({"--seconds", "0"});
}

}  // namespace
}  // namespace kirkwood::client
