// The real server on one core, and the real bots on another. docs/performance.md has the method.

#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/bench/metrics_reading.hpp"
#include "tests/bench/pinning.hpp"
#include "tests/bench/results.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using Json = nlohmann::json;

constexpr int kTargetClients = 1000;
constexpr int kPerRoom = 8;
constexpr int kClientStep = 240;
/// A minute's keyframe falls within it.
constexpr auto kLongRun = 62s;
constexpr auto kShortRun = 20s;

struct Load {
  int clients = 0;
  int rooms = 0;
  bool blind = false;
  std::chrono::seconds length;
  Words match = {"--mode=versus", "--level=4"};
};

struct Outcome {
  double on_time = 0;  ///< The share of ticks that began less than 4 ms late.
  double refused = 0;  ///< Newcomers, since the server was short of time.
  /// Clients that were dropped or had to reconnect, skipped ticks, and gaps in recordings.
  double faults = 0;
  double bots_cpu = 0;

  double lost() const { return refused + faults; }
  bool holds() const { return lost() == 0 && on_time >= 0.99; }
};

double mean_asteroids(const RunningServer& server) {
  const Json rooms = Json::parse(server.get("/status").body).at("rooms");
  double total = 0;
  for (const Json& room : rooms) total += room.at("asteroids").get<double>();
  return total / static_cast<double>(rooms.size());
}

Outcome apply(Results& results, const Load& load) {
  const TempFolder folder;
  Words flags = {"--max-clients-per-address=0", "--max-rooms=" + std::to_string(load.rooms),
                 "--record-dir", folder.path()};
  flags.insert(flags.end(), load.match.begin(), load.match.end());
  pin_to(0);
  RunningServer server(flags);
  pin_to(1);
  Words command = {KIRKWOOD_BOTS_PROGRAM, "127.0.0.1:" + server.port(), "--json",
                   "--clients=" + std::to_string(load.clients),
                   "--rooms=" + std::to_string(load.rooms)};
  if (load.blind) command.emplace_back("--blind");
  Process bots(command);
  // A server that is short of time refuses the last ones, and they count as lost.
  const auto answered = [&] {
    return server.metric("kirkwood_clients") + server.metric("kirkwood_overload_refusals_total");
  };
  if (!eventually([&] { return answered() >= load.clients; })) {
    throw std::runtime_error("the bots did not join: " + bots.err());
  }

  const MetricsReading before(server);
  std::this_thread::sleep_for(load.length);
  const MetricsReading after(server);
  const double asteroids = mean_asteroids(server);
  bots.signal(SIGTERM);
  const Json fleet = Json::parse(bots.wait().out);
  server.stop();

  const auto rise = [&](const std::string& series) { return after.rise(before, series); };
  const Outcome outcome{
      .on_time = rise("kirkwood_tick_lateness_seconds_bucket{le=\"0.004\"}") /
                 rise("kirkwood_tick_lateness_seconds_count"),
      .refused = after["kirkwood_overload_refusals_total"],
      .faults = fleet.at("dropped").get<double>() + fleet.at("reconnections").get<double>() +
                rise("kirkwood_ticks_skipped_total") + rise("kirkwood_recording_errors_total"),
      .bots_cpu = fleet.at("cpu_share")};
  results.add_row({cell(load.clients), cell(load.rooms), std::round(asteroids),
                   load.blind ? "blind" : "autopilot", cell(load.length.count()),
                   after.rate(before, "kirkwood_ticks_total") / load.rooms,
                   100 * (1 - outcome.on_time), outcome.refused, outcome.faults,
                   100 * after.rate(before, "process_cpu_seconds_total"), 100 * outcome.bots_cpu,
                   100 * after.stolen_since(before)});
  return outcome;
}

void measure(Results& results) {
  results.begin_table("Under load", {"Clients", "Rooms", "Asteroids at the end", "Bots", "Seconds",
                                     "Ticks/s", "Over 4 ms late, %", "Refused", "Faults",
                                     "Server CPU, %", "Bots' CPU, %", "Stolen, %"});
  // The bots burst about 8,000 in the minute, so this keeps 10,000 to the end.
  const Outcome crowd =
      apply(results,
            {128, 1, false, kLongRun, {"--mode=field", "--asteroids=19000", "--max-players=128"}});
  results.require_at_most("Lost in one room of 128", crowd.lost(), 0);

  apply(results, {kTargetClients, kTargetClients / kPerRoom, false, kLongRun});
  const Outcome target =
      apply(results, {kTargetClients, kTargetClients / kPerRoom, true, kLongRun});
  results.require_at_most("Lost with 1000 clients", target.lost(), 0);
  results.require_at_most("Ticks over 4 ms late with 1000 clients, %", 100 * (1 - target.on_time),
                          1);
  results.require_at_most("The bots' CPU with 1000 clients, %", 100 * target.bots_cpu, 90);

  // Up until a count fails, or down until one holds.
  const int step = target.holds() ? kClientStep : -kClientStep;
  int highest = target.holds() ? kTargetClients : 0;
  for (int clients = kTargetClients + step; clients > 0; clients += step) {
    const bool holds = apply(results, {clients, clients / kPerRoom, true, kShortRun}).holds();
    if (holds) highest = clients;
    if (holds != target.holds()) break;
  }
  results.require_at_least("The most clients that held", highest, 2500);
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  return kirkwood::tests::Results::run("load", argc, argv, kirkwood::tests::measure);
}
