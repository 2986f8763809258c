// The largest room there is, served and recorded by the real server, beside the last release's.
// docs/performance.md has the method.

#include <thread>

#include "replays/file/contents.hpp"
#include "tests/bench/metrics_reading.hpp"
#include "tests/bench/releases.hpp"
#include "tests/bench/results.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

constexpr double kSettlingTicks = 120;
constexpr int kTurns = 2;
/// Two runs of one program can differ by a tenth.
constexpr double kMostSlowdown = 1.15;

struct Speed {
  double ticks_per_s = 0;
  double tick_ms = 0;
};

Speed serve(Results& results, const Release& release) {
  const TempFolder folder;
  RunningServer server({"--mode=field", "--asteroids=" + std::to_string(sim::kMaxAsteroids),
                        "--record-dir", folder.path()},
                       {}, release.program("server"));
  const Process bots({release.program("bots"), "127.0.0.1:" + server.port(), "--clients=4"});
  const auto await_tick = [&](double tick) {
    while (server.metric("kirkwood_ticks_total") < tick) {
      if (!server.process().running()) throw std::runtime_error(server.process().err());
      std::this_thread::sleep_for(500ms);
    }
  };
  if (!eventually([&] { return server.metric("kirkwood_clients") == 4; })) {
    throw std::runtime_error("the bots did not join: " + bots.err());
  }
  await_tick(kSettlingTicks);
  const MetricsReading before(server);
  await_tick(before["kirkwood_ticks_total"] + replays::kKeyframeIntervalTicks);
  const MetricsReading after(server);
  if (after["kirkwood_clients"] != 4 || after["kirkwood_recording_errors_total"] != 0) {
    throw std::runtime_error("a player or a part of the recording was lost");
  }

  const Speed speed{after.rate(before, "kirkwood_ticks_total"),
                    1e3 * after.rise(before, "kirkwood_tick_duration_seconds_sum") /
                        after.rise(before, "kirkwood_tick_duration_seconds_count")};
  results.add_row({release.name, speed.ticks_per_s, speed.tick_ms,
                   after.rise(before, "kirkwood_ticks_skipped_total"),
                   after.rate(before, "process_cpu_seconds_total"),
                   100 * after.stolen_since(before)});
  return speed;
}

void measure(Results& results) {
  results.begin_table(
      "1,000,000 asteroids and four players",
      {"Server", "Ticks/s", "Mean tick, ms", "Ticks skipped", "Cores", "Stolen, %"});
  const std::vector<Release> list = releases();
  std::vector<Speed> means(list.size());
  for (int turn = 0; turn < kTurns; ++turn) {
    for (std::size_t i = 0; i < list.size(); ++i) {
      const Speed speed = serve(results, list[i]);
      means[i].ticks_per_s += speed.ticks_per_s / kTurns;
      means[i].tick_ms += speed.tick_ms / kTurns;
    }
  }
  results.require_at_least("Ticks a second, to the nearest", std::round(means[0].ticks_per_s), 60);
  // A room never runs faster than 60 Hz, so the rates would hide a slower tick.
  results.require_at_most("Our mean tick over the last release's",
                          means[0].tick_ms / means[1].tick_ms, kMostSlowdown);
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  return kirkwood::tests::Results::run("room", argc, argv, kirkwood::tests::measure);
}
