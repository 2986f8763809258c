// The size of an hour's replay, and the time and memory that the real kirkwood-replay takes to
// verify it.

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <stdexcept>

#include "replays/reader.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

constexpr sim::Tick kHourTicks = sim::Tick{3600} * sim::kTicksPerSecond;
constexpr int kAsteroids = 1000;
constexpr int kSmallFieldAsteroids = 50;
constexpr double kMaxMegabytes = 12;
constexpr double kLeastSpeed = 500;
constexpr double kLeastSteering = 0.9;
constexpr double kMaxMemoryGrowth = 1.1;

struct Cost {
  double cpu_s = 0;
  long peak_kib = 0;
};

double seconds_of(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

Cost run_replay(std::vector<std::string> args) {
  args.insert(args.begin(), KIRKWOOD_REPLAY_PROGRAM);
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
  return {seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime), usage.ru_maxrss};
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
};

Row measure(int hours, int asteroids) {
  const TempFolder folder;
  const std::string path = folder / "match.kwr";
  run_replay({"record", "-o", path, "--ticks", std::to_string(hours * kHourTicks), "--mode",
              "field", "--asteroids", std::to_string(asteroids), "--bots", "4"});
  const Cost cost = run_replay({"verify", path});
  const Row row{static_cast<double>(std::filesystem::file_size(path)) / 1e6, steering_share(path),
                3600 * hours / cost.cpu_s, cost.peak_kib};
  std::printf("| %d | %d | %.1f%% | %.1f | %.2f | %.0f | %ld |\n", hours, asteroids,
              100 * row.steering, row.megabytes, cost.cpu_s, row.speed, row.peak_kib);
  std::fflush(stdout);
  return row;
}

bool measure_all() {
  std::puts("| Hours | Asteroids | Steering | MB | Verify, CPU s | Times real time | Peak, KiB |");
  std::puts("|---|---|---|---|---|---|---|");
  const Row hour = measure(1, kAsteroids);
  const Row brief = measure(1, kSmallFieldAsteroids);
  const Row lasting = measure(10, kSmallFieldAsteroids);
  const double growth = static_cast<double>(lasting.peak_kib) / static_cast<double>(brief.peak_kib);
  std::printf("\nSize: %.1f MB, at most %.0f\n", hour.megabytes, kMaxMegabytes);
  std::printf("Speed: %.0f times real time, at least %.0f\n", hour.speed, kLeastSpeed);
  std::printf("Memory at 10 hours over 1 hour: %.2f, at most %.2f\n", growth, kMaxMemoryGrowth);
  std::printf("Steering: %.2f of inputs, at least %.2f\n", hour.steering, kLeastSteering);
  return hour.megabytes <= kMaxMegabytes && hour.speed >= kLeastSpeed &&
         growth <= kMaxMemoryGrowth && hour.steering >= kLeastSteering;
}

}  // namespace
}  // namespace kirkwood::tests

int main() try {
  const bool met = kirkwood::tests::measure_all();
  std::puts(met ? "\nEvery target is met." : "\nA target is MISSED.");
  return met ? 0 : 1;
} catch (const std::runtime_error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
