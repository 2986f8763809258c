#pragma once

#include <algorithm>
#include <chrono>
#include <numeric>
#include <vector>

#include "sim/state/encoding.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {

/// The elapsed times of many calls.
class Timings {
 public:
  template <class Work>
  void time(const Work& work, int repeats = 1) {
    for (int i = 0; i < repeats; ++i) {
      const auto start = std::chrono::steady_clock::now();
      work();
      const std::chrono::duration<double, std::milli> took =
          std::chrono::steady_clock::now() - start;
      times_ms_.push_back(took.count());
    }
  }

  double mean_ms() const {
    return std::accumulate(times_ms_.begin(), times_ms_.end(), 0.0) /
           static_cast<double>(times_ms_.size());
  }

  double p99_ms() const {
    std::vector<double> sorted = times_ms_;
    std::ranges::sort(sorted);
    return sorted[(sorted.size() - 1) * 99 / 100];
  }

 private:
  std::vector<double> times_ms_;
};

/// `work` is given the turn, from 0.
template <class Work>
double median_ms(int turns, const Work& work) {
  std::vector<double> times_ms;
  for (int turn = 0; turn < turns; ++turn) {
    Timings once;
    once.time([&] { work(turn); });
    times_ms.push_back(once.mean_ms());
  }
  std::ranges::sort(times_ms);
  return times_ms[times_ms.size() / 2];
}

/// What `kirkwood-replay verify` does for each tick, and a recorded room too.
inline void verify_tick(sim::Simulation& simulation) {
  simulation.step();
  sim::hash_state(simulation.world());
}

/// The same as a room with several threads does it.
inline void verify_tick(sim::Simulation& simulation, sim::JobSystem& jobs) {
  simulation.step();
  sim::side_by_side(
      &jobs, [&] { sim::hash_state(simulation.world()); }, [&] { simulation.refreshed_physics(); });
}

/// Starts it, and runs it until courses, which all start fresh, are renewed at their steady rate.
inline void warm_up(sim::Simulation& simulation) {
  simulation.start();
  for (int tick = 0; tick < 600; ++tick) simulation.step();
}

}  // namespace kirkwood::tests
