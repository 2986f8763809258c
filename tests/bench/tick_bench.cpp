// Times a tick of `field` beside Bullet. docs/performance.md gives the method and the figures.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>

#include "sim/physics/kernels.hpp"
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
void field_10000(benchmark::State& state) {
  const sim::Kernels& kernels = sim::available_kernels()[state.range(0)];
  sim::Simulation simulation(field_rules(kTargetAsteroids), {.kernels = &kernels});
  RandomPlayers players(static_cast<sim::Count>(state.range(1)), 1);
  warm_up(simulation);
  for ([[maybe_unused]] auto tick : state) simulation.step(players.next());
  state.SetLabel(std::string(kernels.name));
}

void in_turns(benchmark::internal::Benchmark* run) {
  run->ArgName("asteroids")->UseManualTime()->Unit(benchmark::kMillisecond);
}

void on_all_kernels(benchmark::internal::Benchmark* run) {
  for (std::int64_t i = 0; i < std::ssize(sim::available_kernels()); ++i) {
    run->Args({i, 0})->Args({i, 16});
  }
  run->ArgNames({"kernels", "players"})->Unit(benchmark::kMillisecond);
}

BENCHMARK(beside_bullet)->Apply(in_turns)->Arg(1'000)->Iterations(40);
BENCHMARK(beside_bullet)->Apply(in_turns)->Arg(kTargetAsteroids)->Iterations(20);
BENCHMARK(beside_bullet)->Apply(in_turns)->Arg(100'000)->Iterations(3);
BENCHMARK(field_10000)->Apply(on_all_kernels)->Iterations(3000);

}  // namespace
}  // namespace kirkwood::tests

BENCHMARK_MAIN();
