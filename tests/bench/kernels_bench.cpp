// A tick on each instruction set, with players and without. Its flags suit profiling, as in
// --benchmark_filter=kernels:0/players:0 --benchmark_min_time=10.

#include <benchmark/benchmark.h>

#include "sim/physics/kernels.hpp"
#include "tests/bench/timing.hpp"

namespace kirkwood::tests {
namespace {

void field_10000(benchmark::State& state) {
  const sim::Kernels& kernels = sim::available_kernels()[state.range(0)];
  sim::Simulation simulation(field_rules(10'000), {.kernels = &kernels});
  RandomPlayers players(static_cast<sim::Count>(state.range(1)), 1);
  warm_up(simulation);
  for ([[maybe_unused]] auto tick : state) simulation.step(players.next());
  state.SetLabel(std::string(kernels.name));
}

void on_all_kernels(benchmark::internal::Benchmark* run) {
  for (std::int64_t i = 0; i < std::ssize(sim::available_kernels()); ++i) {
    run->Args({i, 0})->Args({i, 16});
  }
  run->ArgNames({"kernels", "players"})->Unit(benchmark::kMicrosecond);
}

BENCHMARK(field_10000)->Apply(on_all_kernels);

}  // namespace
}  // namespace kirkwood::tests

BENCHMARK_MAIN();
