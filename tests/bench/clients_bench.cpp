// What the real server spends on its clients, beside the last release's and the least that their
// datagrams could cost. docs/performance.md has the method.

#include <fstream>
#include <thread>

#include "tests/bench/floor.hpp"
#include "tests/bench/metrics_reading.hpp"
#include "tests/bench/pinning.hpp"
#include "tests/bench/releases.hpp"
#include "tests/bench/results.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

constexpr int kClients = 1000;
constexpr int kRooms = 125;
constexpr int kTurns = 3;
constexpr auto kCountdown = 5s;
constexpr auto kRun = 12s;

/// A file, since two releases' built-in levels may differ.
constexpr const char* kArena = R"(format = 1
name = "River"
world = {size_m = [400, 140, 140]}
asteroids = [
  {count = 130, rank = 1, kind = "rock", speed_mps = 2, drift_mps = [20, 0, 0]},
  {count = 50, rank = 1, kind = "ice", speed_mps = 2, drift_mps = [20, 0, 0]},
  {count = 20, rank = 2, kind = "rock", speed_mps = 1, drift_mps = [20, 0, 0]},
]
)";

double server_cores(const Release& release) {
  const TempFolder folder;
  std::ofstream(folder / "arena.toml") << kArena;
  pin_to(0);
  const RunningServer server(
      {"--max-clients-per-address=0", "--max-rooms=" + std::to_string(kRooms), "--record-dir",
       folder.path(), "--mode=versus", "--level", folder / "arena.toml"},
      {}, release.program("server"));
  pin_to(1);
  const Process bots({release.program("bots"), "127.0.0.1:" + server.port(),
                      "--clients=" + std::to_string(kClients),
                      "--rooms=" + std::to_string(kRooms)});
  if (!eventually([&] { return server.metric("kirkwood_clients") == kClients; })) {
    throw std::runtime_error("the bots did not join: " + bots.err());
  }
  std::this_thread::sleep_for(kCountdown);
  const MetricsReading before(server);
  std::this_thread::sleep_for(kRun);
  const MetricsReading after(server);
  if (after["kirkwood_clients"] != kClients ||
      after.rate(before, "kirkwood_ticks_total") < 59 * kRooms) {
    throw std::runtime_error("the server did not keep up");
  }
  return after.rate(before, "process_cpu_seconds_total");
}

void measure(Results& results) {
  results.begin_table("1,000 clients in 125 versus rooms", {"Server", "Cores", "Over the floor"});
  const std::vector<Release> list = releases();
  double floors = 0;
  double ours = 0;
  double theirs = 0;
  for (int turn = 0; turn < kTurns; ++turn) {
    const double floor = floor_cores(kClients, kRun);
    results.add_row({"The floor", floor, 1.0});
    floors += floor;
    const double enet = enet_cores(kClients, kRun);
    results.add_row({"ENet alone", enet, enet / floor});
    for (const Release& release : list) {
      const double cores = server_cores(release);
      results.add_row({release.name, cores, cores / floor});
      (&release == list.data() ? ours : theirs) += cores;
    }
  }
  results.require_at_most("Today's server over the floor", ours / floors, 2);
  results.require_at_most("Today's server over the last release's", ours / theirs, 0.5);
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  return kirkwood::tests::Results::run("clients", argc, argv, kirkwood::tests::measure);
}
