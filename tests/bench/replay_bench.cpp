// The size of an hour's replay, and the time and memory that the real kirkwood-replay takes to
// verify it and to answer questions about it.

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "replays/reader.hpp"
#include "tests/bench/releases.hpp"
#include "tests/bench/results.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

constexpr sim::Tick kHourTicks = sim::Tick{3600} * sim::kTicksPerSecond;
constexpr int kAsteroids = 1000;
constexpr int kSmallFieldAsteroids = 50;

struct Cost {
  double cpu_s = 0;
  long peak_kib = 0;
  double elapsed_s = 0;
};

double seconds_of(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

Cost run_replay(std::vector<std::string> args,
                const std::string& program = KIRKWOOD_REPLAY_PROGRAM) {
  args.insert(args.begin(), program);
  const auto start = std::chrono::steady_clock::now();
  std::vector<char*> argv(args.size() + 1);
  for (std::size_t i = 0; i < args.size(); ++i) argv[i] = args[i].data();
  // A child's peak counts what it held before exec, and after a fork that is very little.
  const pid_t child = ::fork();
  if (child == 0) {
    ::dup2(::open("/dev/null", O_WRONLY), STDOUT_FILENO);
    ::execv(argv[0], argv.data());
    ::_exit(127);
  }
  int status = 0;
  rusage usage{};
  if (child < 0 || ::wait4(child, &status, 0, &usage) != child || status != 0) {
    throw std::runtime_error("kirkwood-replay " + args[1] + " failed");
  }
  return {seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime), usage.ru_maxrss,
          std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()};
}

/// The share of all seats' inputs that ask for a turn. Idle bots would make a small file.
double steering_share(const std::filesystem::path& path) {
  auto reader = replays::Reader::open(path);
  double inputs = 0;
  double turning = 0;
  for (auto item = reader->next(); *item != replays::Reader::Item::End; item = reader->next()) {
    if (*item != replays::Reader::Item::Ticks) continue;
    for (const sim::Input& input : reader->ticks().inputs) {
      ++inputs;
      if (input.turn != sim::Input{}.turn) ++turning;
    }
  }
  return turning / inputs;
}

struct Row {
  double megabytes = 0;
  double steering = 0;
  double speed = 0;
  long peak_kib = 0;
  long analysis_peak_kib = 0;  ///< The most that `events`, `stats` or a series of `dump` takes.
};

Row record_and_verify(Results& results, int hours, int asteroids) {
  const TempFolder folder;
  const std::string path = folder / "match.kwr";
  run_replay({"record", "-o", path, "--ticks", std::to_string(hours * kHourTicks), "--mode",
              "field", "--asteroids", std::to_string(asteroids), "--bots", "4"});
  const Cost cost = run_replay({"verify", path});
  const long analysis_peak_kib =
      std::max({run_replay({"events", path, "--json"}).peak_kib,
                run_replay({"stats", path, "--json"}).peak_kib,
                run_replay({"dump", path, "--every", "60", "--csv"}).peak_kib});
  const Row row{static_cast<double>(std::filesystem::file_size(path)) / 1e6, steering_share(path),
                3600 * hours / cost.cpu_s, cost.peak_kib, analysis_peak_kib};
  results.add_row({cell(hours), cell(asteroids), row.megabytes, cost.cpu_s, row.speed,
                   cell(row.peak_kib), cell(analysis_peak_kib)});
  return row;
}

/// An hour of four autopilots among 200 asteroids, at its best of three turns.
void compare_releases(Results& results) {
  results.begin_table("An hour of 200 asteroids, in seconds",
                      {"Release", "Record", "Verify on one thread", "On two"});
  const std::vector<Release> list = releases();
  std::vector<std::array<double, 3>> best(list.size(), {1e9, 1e9, 1e9});
  for (std::size_t turn = 0; turn < 3 * list.size(); ++turn) {
    const TempFolder folder;
    const std::string path = folder / "match.kwr";
    const std::array<std::vector<std::string>, 3> commands{
        {{"record", "-o", path, "--ticks", std::to_string(kHourTicks), "--mode=field",
          "--asteroids=200", "--bots=4"},
         {"verify", path, "--jobs=1"},
         {"verify", path, "--jobs=2"}}};
    const std::size_t which = turn % list.size();
    for (std::size_t i = 0; i < commands.size(); ++i) {
      const Cost cost = run_replay(commands[i], list[which].program("replay"));
      best[which][i] = std::min(best[which][i], cost.elapsed_s);
    }
  }
  for (std::size_t i = 0; i < list.size(); ++i)
    results.add_row({list[i].name, best[i][0], best[i][1], best[i][2]});
  results.require_at_least("Recording, over the last release", best[1][0] / best[0][0], 3);
  results.require_at_least("Verifying on two threads, over one", best[0][1] / best[0][2], 1.7);
}

void measure(Results& results) {
  compare_releases(results);
  results.begin_table("Replays", {"Hours", "Asteroids", "Size, MB", "Verify, CPU s",
                                  "Times real time", "Peak memory, KiB", "The same for analysis"});
  const Row hour = record_and_verify(results, 1, kAsteroids);
  const Row brief = record_and_verify(results, 1, kSmallFieldAsteroids);
  const Row lasting = record_and_verify(results, 10, kSmallFieldAsteroids);
  results.require_at_most("An hour's size, MB", hour.megabytes, 12);
  results.require_at_least("Verifying, times real time", hour.speed, 500);
  results.require_at_most("Memory at 10 hours over 1 hour",
                          cell(lasting.peak_kib) / cell(brief.peak_kib), 1.1);
  results.require_at_most("The same for analysis",
                          cell(lasting.analysis_peak_kib) / cell(brief.analysis_peak_kib), 1.1);
  results.require_at_least("Share of inputs that steer", hour.steering, 0.9);
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  return kirkwood::tests::Results::run("replay", argc, argv, kirkwood::tests::measure);
}
