// Times a tick of `field` beside Bullet. docs/performance.md gives the method and the figures.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>

#include "sim/state/encoding.hpp"
#include "tests/bench/bullet_field.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

/// The two take turns of this many ticks, so that a busy machine slows both alike.
constexpr int kTicksPerTurn = 30;
/// Long enough for envelopes, which all start fresh, to be renewed at their steady rate.
constexpr int kWarmUpTicks = 300;
constexpr sim::Count kTargetAsteroids = 10'000;
constexpr double kTargetRatio = 25;

double thread_cpu_ms() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

template <class Work>
double mean_cpu_ms(int repeats, Work work) {
  const double start = thread_cpu_ms();
  for (int i = 0; i < repeats; ++i) work();
  return (thread_cpu_ms() - start) / repeats;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void warm_up(sim::Simulation& simulation) {
  simulation.start();
  for (int i = 0; i < kWarmUpTicks; ++i) simulation.step();
}

void beside_bullet(benchmark::State& state) {
  const auto asteroids = static_cast<sim::Count>(state.range(0));
  sim::Simulation simulation(field_rules(asteroids));
  warm_up(simulation);
  BulletField bullet(simulation.world());
  for (int i = 0; i < kTicksPerTurn; ++i) {  // for Bullet's tree to settle
    simulation.step();
    bullet.step();
    bullet.wrap();
  }

  double tick_ms = 0;
  double hash_ms = 0;
  double bullet_contacts = 0;
  std::vector<double> bullet_ms;
  for ([[maybe_unused]] auto turn : state) {
    const double turn_tick_ms = mean_cpu_ms(kTicksPerTurn, [&] { simulation.step(); });
    state.SetIterationTime(turn_tick_ms / 1e3);
    tick_ms += turn_tick_ms;
    hash_ms += mean_cpu_ms(kTicksPerTurn,
                           [&] { benchmark::DoNotOptimize(sim::hash_state(simulation.world())); });
    for (int i = 0; i < kTicksPerTurn; ++i) {
      bullet_ms.push_back(mean_cpu_ms(1, [&] { bullet.step(); }));
      bullet_contacts += bullet.touching_pairs();
      bullet.wrap();
    }
  }
  if (bullet_contacts == 0) return state.SkipWithError("nothing collided in Bullet");

  // Our mean against Bullet's median: our slow ticks count, and Bullet's do not.
  tick_ms /= static_cast<double>(state.iterations());
  hash_ms /= static_cast<double>(state.iterations());
  const double ratio = median(bullet_ms) / tick_ms;
  state.counters["tick_ms"] = tick_ms;
  state.counters["hash_ms"] = hash_ms;
  state.counters["bullet_ms"] = median(bullet_ms);
  state.counters["ratio"] = ratio;
  state.counters["ratio_with_hash"] = median(bullet_ms) / (tick_ms + hash_ms);
  if (asteroids == kTargetAsteroids) {
    state.SetLabel(ratio >= kTargetRatio ? "meets the target of 25" : "MISSES the target of 25");
  }
}

/// A tick on one instruction set, with players flying and firing or without.
void on_kernels(benchmark::State& state, const sim::Kernels* kernels) {
  const auto seats = static_cast<sim::Count>(state.range(0));
  sim::Simulation simulation(field_rules(kTargetAsteroids), {.kernels = kernels});
  RandomPlayers players(seats, 1);
  warm_up(simulation);
  for ([[maybe_unused]] auto tick : state) simulation.step(players.next());
}

void register_benchmarks() {
  for (const auto& [asteroids, turns] : {std::pair{1'000, 40}, {10'000, 20}, {100'000, 3}}) {
    benchmark::RegisterBenchmark("beside_bullet", beside_bullet)
        ->ArgName("asteroids")
        ->Arg(asteroids)
        ->Iterations(turns)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  }
  for (const sim::Kernels& kernels : sim::available_kernels()) {
    const std::string name = "field_10000/" + std::string(kernels.name);
    benchmark::RegisterBenchmark(name.c_str(), on_kernels, &kernels)
        ->ArgName("players")
        ->Arg(0)
        ->Arg(16)
        ->Iterations(3000)
        ->Unit(benchmark::kMillisecond);
  }
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  kirkwood::tests::register_benchmarks();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
