// Joining, each page and each of the operator's commands, on a quiet server and a busy one.

#include <nlohmann/json.hpp>

#include "tests/bench/page_timing.hpp"
#include "tests/bench/results.hpp"
#include "tests/bench/timing.hpp"
#include "tests/server/ops/running_server.hpp"

namespace kirkwood::tests {
namespace {

constexpr int kTurns = 5;

ProgramResult succeed(const Words& command, const Words& environment = {}) {
  const ProgramResult result = run_program(command, environment);
  if (result.exit_code != 0) throw std::runtime_error(command[1] + " failed: " + result.err);
  return result;
}

/// A server whose rooms have eight clients each.
class Venue {
 public:
  Venue(int rooms, int bans)
      : server_({"--data-dir", folder_.path(), "--publish-replays", "--web-port=0",
                 "--max-clients-per-address=0", "--max-rooms=200", "--mode=versus"}),
        bots_(server_.start_bots(8 * rooms, {"--rooms=" + std::to_string(rooms), "--blind"})) {
    for (int ban = 0; ban < bans; ++ban)
      admin({"ban", "10.0." + std::to_string(ban / 256) + "." + std::to_string(ban % 256)});
  }

  ProgramResult admin(Words words) const {
    words.insert(words.begin(), {KIRKWOOD_SERVER_PROGRAM, "admin"});
    return succeed(words, {"KIRKWOOD_DATA_DIR=" + folder_.path().string(),
                           "KIRKWOOD_HTTP_PORT=" + std::to_string(server_.http_port())});
  }

  /// In the last word, "#" stands for the turn, counted from 1, and "@" for that field of a player.
  double admin_ms(const Words& command) const {
    const nlohmann::json players =
        nlohmann::json::parse(admin({"players", "--json"}).out)["players"];
    return median_ms(kTurns, [&](int turn) {
      Words words = command;
      std::string& last = words.back();
      if (last.ends_with('#')) last.replace(last.size() - 1, 1, std::to_string(turn + 1));
      if (last == "@id") last = players.at(turn)["id"].dump();
      if (last == "@player_id") last = players.at(turn)["player_id"];
      if (words[0] == "backup") last = folder_ / last;
      admin(words);
    });
  }

  double page_ms(bool is_operators, const std::string& path) {
    const std::uint16_t port = is_operators ? server_.http_port() : server_.web_port();
    return median_ms(kTurns, [&](int) { time_page(port, path); });
  }

  /// From a client's start, through its first snapshot, until it has left.
  double join_ms(bool makes_room) const {
    return median_ms(kTurns, [&](int turn) {
      succeed({KIRKWOOD_BOTS_PROGRAM, "127.0.0.1:" + server_.port(), "--seconds=0.001", "--room",
               makes_room ? "new-" + std::to_string(turn) : "room-1"});
    });
  }

 private:
  TempFolder folder_;
  RunningServer server_;
  std::unique_ptr<Process> bots_;
};

using Rows = std::vector<std::pair<std::string, double>>;

Rows time_all(int rooms, int bans) {
  Venue venue(rooms, bans);
  Rows rows{{"Starting a program", median_ms(kTurns,
                                             [](int) {
                                               succeed({KIRKWOOD_SERVER_PROGRAM, "--version"});
                                             })},
            {"Joining a room", venue.join_ms(false)},
            {"Making a room", venue.join_ms(true)}};
  for (const char* path : {"/", "/play", "/api/rooms", "/api/replays"})
    rows.emplace_back(path, venue.page_ms(false, path));
  for (const char* path : {"/healthz", "/metrics", "/status", "/admin/"})
    rows.emplace_back(path, venue.page_ms(true, path));
  for (const Words& command : std::vector<Words>{{"status"},
                                                 {"players"},
                                                 {"seen"},
                                                 {"rooms"},
                                                 {"rounds"},
                                                 {"replays"},
                                                 {"bans"},
                                                 {"ban", "192.0.2.#"},
                                                 {"unban", "192.0.2.#"},
                                                 {"backup", "copy-#"},
                                                 {"say", "Hello"},
                                                 {"level", "room-1", "#"},
                                                 {"reload"},
                                                 {"forget", "@player_id"},
                                                 {"kick", "@id"},
                                                 {"close", "room-#"}})
    rows.emplace_back("admin " + command[0], venue.admin_ms(command));
  return rows;
}

void measure(Results& results) {
  const Rows quiet = time_all(kTurns, 0);
  const Rows busy = time_all(125, 1000);
  results.begin_table("The median of five, ms", {"What", "40 clients", "1,000 clients and bans"});
  for (std::size_t i = 0; i < quiet.size(); ++i)
    results.add_row({quiet[i].first, quiet[i].second, busy[i].second});
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  return kirkwood::tests::Results::run("admin", argc, argv, kirkwood::tests::measure);
}
