// The library for bots, from C and from Python, against release 1.1's `verify` of the same scene.

#include <malloc.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <random>
#include <sstream>

#include "kirkwood/env.h"
#include "tests/bench/results.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::uint32_t kWorlds = 256;
constexpr int kTurns = 5;

double seconds_for(const std::function<void()>& work) {
  const auto start = Clock::now();
  work();
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// A call that failed would be timed as a fast one.
void succeed(int status) {
  if (status < 0) throw std::runtime_error(kirkwood_error());
}

/// A batch that random actions fly, as tests/bench/env_bench.py has it.
class RandomFlight {
 public:
  explicit RandomFlight(const KirkwoodOptions& options)
      : batch_(kirkwood_create(&options), kirkwood_destroy), actions_(kSeries * options.worlds) {
    if (!batch_) throw std::runtime_error(kirkwood_error());
    succeed(kirkwood_reset(batch(), 1));
    std::mt19937 random(options.worlds);
    for (KirkwoodAction& action : actions_) {
      std::array<float, 10> values{};
      for (float& value : values) value = std::uniform_real_distribution(-1.0F, 1.0F)(random);
      action = std::bit_cast<KirkwoodAction>(values);
    }
  }

  KirkwoodBatch* batch() const { return batch_.get(); }

  double steps_per_s(std::size_t steps) {
    const std::size_t worlds = actions_.size() / kSeries;
    return static_cast<double>(steps * worlds) / seconds_for([&] {
             for (std::size_t i = 0; i < steps; ++i)
               succeed(kirkwood_step(batch(), &actions_[i % kSeries * worlds], worlds));
           });
  }

 private:
  static constexpr std::size_t kSeries = 16;

  std::unique_ptr<KirkwoodBatch, decltype(&kirkwood_destroy)> batch_;
  std::vector<KirkwoodAction> actions_;
};

KirkwoodOptions scene(const char* mode, const char* level, int asteroids, std::uint32_t bots) {
  KirkwoodOptions options = kirkwood_default_options();
  options.worlds = kWorlds;
  options.mode = mode;
  options.level = level;
  options.asteroids = asteroids;
  options.bots = bots;
  return options;
}

std::string output_of(const std::vector<std::string>& command) {
  const ProgramResult result = run_program(command);
  if (result.exit_code != 0) throw std::runtime_error(command[0] + " failed: " + result.err);
  return result.out;
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) throw std::runtime_error(std::string("./run bench sets ") + name);
  return value;
}

void compare_with_last_release(Results& results) {
  constexpr int kTicks = 360'000;
  constexpr std::size_t kEpisode = 3600;
  const TempFolder folder;
  const std::string tool = variable("LAST_RELEASE_BIN") + "/kirkwood-replay";
  output_of({tool, "record", "-o", folder / "a.kwr", "--mode=field", "--asteroids=20", "--bots=1",
             "--ticks=" + std::to_string(kTicks)});
  KirkwoodOptions options = scene("field", nullptr, 20, 0);
  RandomFlight one(options);
  options.threads = 2;
  RandomFlight two(options);

  std::array<std::vector<double>, 4> rates;
  for (int turn = 0; turn < kTurns; ++turn) {
    rates[0].push_back(kTicks / seconds_for([&] {
                         output_of({tool, "verify", folder / "a.kwr"});
                       }));
    rates[1].push_back(one.steps_per_s(kEpisode));
    rates[2].push_back(std::stod(
        output_of({variable("PYTHON"), KIRKWOOD_SOURCE_DIR "/tests/bench/env_bench.py"})));
    rates[3].push_back(two.steps_per_s(kEpisode));
  }
  const auto median = [&](std::size_t row) {
    std::ranges::sort(rates[row]);
    return rates[row][kTurns / 2];
  };
  results.begin_table("20 asteroids and one ship", {"What", "Ticks a second"});
  std::size_t row = 0;
  for (const char* what :
       {"Release 1.1's verify", "256 worlds from C", "From Python", "From C, on two threads"})
    results.add_row({what, median(row++)});
  results.require_at_least("Python over release 1.1's verify", median(2) / median(0), 2);
  results.require_at_least("Python over C", median(2) / median(1), 0.9);
  results.require_at_least("Two threads over one", median(3) / median(1), 1.8);
}

void time_scenes(Results& results) {
  results.begin_table("256 worlds on one thread",
                      {"Scene", "Steps a second", "Reset, µs", "Save, µs", "Restore, µs",
                       "State, kB", "A world, kB"});
  for (const auto& [name, options] :
       {std::pair("field, 20 asteroids", scene("field", nullptr, 20, 0)),
        {"field, 1,000 asteroids", scene("field", nullptr, 1000, 0)},
        {"Versus against three bots", scene("versus", "5", -1, 3)},
        {"Level 6, a boss", scene("campaign", "6", -1, 0)}}) {
    const auto heap_bytes = [] {
      return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd);
    };
    const double before = heap_bytes();
    RandomFlight flight(options);
    const double world_kb = (heap_bytes() - before) / kWorlds / 1000;
    flight.steps_per_s(400);  // past the countdown
    const double rate = flight.steps_per_s(1000);
    std::size_t size = 0;
    const auto* first = static_cast<const char*>(kirkwood_save(flight.batch(), 0, &size));
    const std::string state(first, size);
    const auto us_each = [&](const std::function<void(std::uint32_t)>& work) {
      return 1e6 / kWorlds * seconds_for([&] {
               for (std::uint32_t world = 0; world < kWorlds; ++world) work(world);
             });
    };
    const double save_us =
        us_each([&](std::uint32_t world) { kirkwood_save(flight.batch(), world, &size); });
    const double restore_us = us_each([&](std::uint32_t world) {
      succeed(kirkwood_restore(flight.batch(), world, state.data(), state.size()));
    });
    const double reset_us = us_each([&](std::uint32_t world) {
      succeed(kirkwood_reset_world(flight.batch(), world, nullptr));
    });
    results.add_row(
        {name, rate, reset_us, save_us, restore_us, cell(state.size()) / 1000, world_kb});
  }
}

void time_python_calls(Results& results) {
  results.begin_table("Python's calls, µs", {"Call", "20 asteroids", "5,000"});
  std::istringstream lines(
      output_of({variable("PYTHON"), KIRKWOOD_SOURCE_DIR "/tests/bench/calls_bench.py"}));
  double small = 0;
  double large = 0;
  for (std::string call; std::getline(lines >> std::ws, call, '\t') >> small >> large;)
    results.add_row({call, small, large});
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  using namespace kirkwood::tests;
  return Results::run("env", argc, argv, [](Results& results) {
    time_scenes(results);
    time_python_calls(results);
    compare_with_last_release(results);
  });
}
