// What a database at its limits costs a real server's start, and an operator's commands.

#include "server/room/directory.hpp"
#include "server/storage/database.hpp"
#include "tests/bench/results.hpp"
#include "tests/bench/timing.hpp"
#include "tests/server/ops/running_server.hpp"

namespace kirkwood::tests {
namespace {

using namespace server;
using namespace std::chrono_literals;

constexpr std::uint32_t kNamesEach = 2;
constexpr std::uint32_t kMembersEach = 8;

PlayerId player_id(std::uint32_t number) {
  return protocol::player_id_of(protocol::sha256(protocol::bytes_of(std::to_string(number))));
}

std::string name_of_player(std::uint32_t number) {
  return "Pilot " + std::to_string(number);
}

void require(bool condition, const char* what) {
  if (!condition) throw std::runtime_error(what);
}

void fill(Database& database) {
  const WallTime now = wall_now();
  for (std::uint32_t i = 0; i < kMaxVisits; ++i) {
    const std::uint32_t who = i % kMaxKnownPlayers;
    const WallTime joined = now - 1h - 6s * (kMaxVisits - i);
    PlayerRecord player{.id = player_id(who), .first_seen = joined, .last_seen = joined};
    for (std::uint32_t n = 0; n < kNamesEach; ++n) {
      const std::string name = name_of_player(who + n * kMaxKnownPlayers);
      player.names.push_back({name, name, joined});
    }
    database.save(player);
    database.save(VisitRecord{.id = i,
                              .player = player.id,
                              .name = name_of_player(who),
                              .room = "main",
                              .joined = joined,
                              .left = joined + 30min});
    if (i % 5000 == 0) database.flush();
  }
  for (std::uint32_t i = 0; i < kMaxSleepingRooms; ++i) {
    RoomRecord room{.name = "room " + std::to_string(i),
                    .spec = sim::MatchSpec{.options = sim::MatchOptions()},
                    .has_lobby = true,
                    .last_used = now};
    for (std::uint32_t n = 0; n < kMembersEach; ++n) {
      room.members.push_back({player_id(i * kMembersEach + n)});
    }
    database.save(room);
  }
  database.flush();
  require(database.errors() == 0, "the database could not be filled");
}

void measure_start(Results& results, const char* title, const std::filesystem::path& file) {
  double resident_mb = 0;
  const double ms = median_ms(5, [&](std::uint32_t) {
    RunningServer server({"--no-record", "--database", file});
    const auto bots = server.start_bots(1);
    resident_mb = server.metric("process_resident_memory_bytes") / 1e6;
    require(server.metric("kirkwood_database_errors_total") == 0, "the database was not read");
  });
  results.add_row({title, ms, resident_mb});
}

void measure(Results& results) {
  const TempFolder folder;
  const std::filesystem::path file = folder / "full.db";
  const auto database = *Database::open(file, protocol::random_key());
  fill(*database);

  results.begin_table(
      "A database of " + std::to_string(std::filesystem::file_size(file) / 1'000'000) + " MB",
      {"Command", "ms"});
  const auto add = [&](const char* title, auto works) {
    results.add_row({title, median_ms(5, [&](std::uint32_t i) { require(works(i), title); })});
  };
  add("The newest 1,000 visits",
      [&](std::uint32_t) { return database->visits({})->size() == 1000; });
  add("Visits by name", [&](std::uint32_t) {
    return database->visits({.name = name_of_player(kMaxKnownPlayers - 1)})->size() ==
           kMaxVisits / kMaxKnownPlayers;
  });
  add("Backup", [&](std::uint32_t i) { return !database->backup(folder / std::to_string(i)); });
  add("Forget", [&](std::uint32_t i) { return *database->forget(player_id(i)); });

  results.begin_table("From the start until a player is in", {"Database", "ms", "Resident MB"});
  measure_start(results, "Empty", folder / "empty.db");
  measure_start(results, "Full", file);
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  return kirkwood::tests::Results::run("database", argc, argv, kirkwood::tests::measure);
}
