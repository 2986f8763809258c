// Runs a recorded room with four clients for a million ticks on a fake clock, and shows that it
// allocates nothing and that its memory stays flat.

#include <unistd.h>

#include <array>
#include <cstdio>
#include <fstream>

#include "replays/verifier.hpp"
#include "tests/server/cluster/cluster.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

constexpr int kLaps = 10;
constexpr std::uint64_t kTicksPerLap = 100'000;
/// Buffers are touched as they first fill, which the first lap does not quite finish.
constexpr long kToleranceKib = 512;

long resident_kib() {
  long size_pages = 0;
  long resident_pages = 0;
  std::ifstream("/proc/self/statm") >> size_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE) / 1024;
}

bool soak() {
  using namespace std::chrono_literals;
  const TempFolder folder;
  server::ServerSettings settings = settings_for(field_rules(1000));
  settings.record_folder = folder.path();
  Cluster cluster(settings);
  for (int i = 0; i < 4; ++i) {
    cluster.add_client(players(), {.latency = i * 25ms, .jitter = i * 3ms, .loss = i * 0.02});
  }
  if (!cluster.run_until_joined()) return false;
  cluster.run_for(1s);

  std::puts("    ticks  allocations  resident KiB");
  std::uint64_t allocations = 0;
  std::array<long, kLaps> resident{};
  for (int lap = 0; lap < kLaps; ++lap) {
    const AllocationCounter counter;
    cluster.run_for(protocol::duration_of_ticks(kTicksPerLap));
    allocations += counter.count();
    resident[lap] = resident_kib();
    std::printf("%9lu  %11lu  %12ld\n", (lap + 1) * kTicksPerLap, allocations, resident[lap]);
  }
  const bool stayed = cluster.run_until_joined(0s);
  cluster.shut_down();
  const replays::Verdict verdict =
      replays::verify_replay(*std::filesystem::directory_iterator(folder.path()));
  std::printf("%lu ticks of the recording verified\n", verdict.ticks_verified);
  return stayed && allocations == 0 && resident.back() - resident.front() < kToleranceKib &&
         verdict.status == replays::VerifyStatus::Ok;
}

}  // namespace
}  // namespace kirkwood::tests

int main() {
  const bool passed = kirkwood::tests::soak();
  std::puts(passed ? "passed" : "FAILED");
  return passed ? 0 : 1;
}
