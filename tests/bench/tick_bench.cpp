// A verified tick of `field` beside LAMMPS, Bullet, Jolt and the last release, and at each size.
// docs/performance.md has the method.

#include <malloc.h>

#include <iostream>
#include <list>

#include "sim/state/encoding.hpp"
#include "tests/bench/lammps_field.hpp"
#include "tests/bench/peer.hpp"
#include "tests/bench/plot.hpp"
#include "tests/bench/releases.hpp"
#include "tests/bench/results.hpp"
#include "tests/bench/timing.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

struct Rival {
  std::string name;
  std::unique_ptr<Peer> engine;
  Timings timings;

  void run(int ticks, Timings& into) const {
    for (int tick = 0; tick < ticks; ++tick) {
      into.time([&] { engine->step(); });
      engine->wrap();
    }
  }
};

void beside_peers(Results& results, Costs& costs, sim::Count asteroids, int turns, int peer_ticks) {
  sim::Simulation simulation(field_rules(asteroids));
  warm_up(simulation);
  std::list<Rival> rivals;
  rivals.push_back({"Bullet", copy_to_bullet(simulation.world())});
  if (auto jolt = copy_to_jolt(simulation.world())) rivals.push_back({"Jolt", std::move(jolt)});
  Timings settling;
  for (const Rival& rival : rivals) rival.run(30, settling);

  Timings ours;
  for (int turn = 0; turn < turns; ++turn) {
    ours.time([&] { verify_tick(simulation); }, 300);
    for (Rival& rival : rivals) rival.run(peer_ticks, rival.timings);
  }

  results.add_row({cell(asteroids), "Kirkwood", ours.mean_ms(), ours.p99_ms(), 1.0, 1.0});
  double mean_ratio = HUGE_VAL;
  double p99_ratio = HUGE_VAL;
  for (const auto& [name, engine, theirs] : rivals) {
    if (!engine->has_collided()) throw std::runtime_error("nothing collided in " + name);
    const double mean = theirs.mean_ms() / ours.mean_ms();
    const double p99 = theirs.p99_ms() / ours.p99_ms();
    results.add_row({cell(asteroids), name, theirs.mean_ms(), theirs.p99_ms(), mean, p99});
    mean_ratio = std::min(mean_ratio, mean);
    p99_ratio = std::min(p99_ratio, p99);
    costs[name][asteroids] = theirs.mean_ms();
  }
  if (asteroids < 10'000) return;
  const std::string size = " at " + std::to_string(asteroids);
  results.require_at_least("The faster peer's mean over ours" + size, mean_ratio, 100);
  results.require_at_least("The better peer's 99th percentile over ours" + size, p99_ratio, 20);
}

void beside_lammps(Results& results, Costs& costs, sim::Count asteroids, int steps) {
  constexpr int kLammpsTurns = 3;
  sim::Simulation simulation(field_rules(asteroids));
  warm_up(simulation);
  const LammpsField lammps(simulation.world());
  Timings ours;
  double theirs_ms = 0;
  for (int turn = 0; turn < kLammpsTurns; ++turn) {
    ours.time([&] { verify_tick(simulation); }, 5 * steps);
    theirs_ms += lammps.step_ms(steps) / kLammpsTurns;
  }
  const double ratio = theirs_ms / ours.mean_ms();
  results.add_row({cell(asteroids), ours.mean_ms(), theirs_ms, ratio});
  costs["LAMMPS"][asteroids] = theirs_ms;
  if (asteroids == 10'000) results.require_at_least("LAMMPS's mean over ours at 10000", ratio, 12);
}

struct Sized {
  explicit Sized(sim::Count count) : asteroids(count), simulation(field_rules(count)) {}

  double ns_each() const { return ticks.mean_ms() * 1e6 / asteroids; }

  sim::Count asteroids;
  sim::Simulation simulation;
  double bytes_per_slot = 0;
  Timings ticks;
  Timings hashes;
};

double allocated_bytes() {
  return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd);
}

void by_size(Results& results, Costs& costs) {
  std::map<sim::Count, Sized> sizes;
  for (const sim::Count asteroids : {1'000, 10'000, 100'000, 1'000'000}) {
    const double before = allocated_bytes();
    Sized& sized = sizes.try_emplace(asteroids, asteroids).first->second;
    warm_up(sized.simulation);
    sized.bytes_per_slot =
        (allocated_bytes() - before) / sized.simulation.world().asteroids.capacity();
  }
  for (int turn = 0; turn < 10; ++turn) {
    for (auto& each : sizes) {
      Sized& sized = each.second;
      sized.ticks.time([&] { verify_tick(sized.simulation); },
                       static_cast<int>(60'000'000 / each.first));
      sized.hashes.time([&] { sim::hash_state(sized.simulation.world()); }, 10);
    }
  }

  results.begin_table("By size", {"Asteroids", "Mean, ms", "99th percentile, ms",
                                  "Per asteroid, ns", "Of which the hash, ms", "Bytes per slot"});
  for (const auto& [asteroids, sized] : sizes) {
    results.add_row({cell(asteroids), sized.ticks.mean_ms(), sized.ticks.p99_ms(), sized.ns_each(),
                     sized.hashes.mean_ms(), sized.bytes_per_slot});
    costs["Kirkwood"][asteroids] = sized.ticks.mean_ms();
  }
  const Sized& base = sizes.at(10'000);
  results.require_at_most("Cost per asteroid at 100000 over 10000",
                          sizes.at(100'000).ns_each() / base.ns_each(), 1.5);
  results.require_at_most("Cost per asteroid at 1000000 over 10000",
                          sizes.at(1'000'000).ns_each() / base.ns_each(), 2.5);
  results.require_at_most("Bytes per pool slot at 10000", base.bytes_per_slot, 250);
}

/// Each release's own tool verifies the same replay, which the older has recorded.
void beside_last_release(Results& results, sim::Count asteroids, int ticks) {
  const std::vector<Release> list = releases();
  const TempFolder folder;
  const auto run_tool = [&](const Release& release, std::vector<std::string> words) {
    words.insert(words.begin(), release.program("replay"));
    words.push_back(folder / "field.kwr");
    const ProgramResult result = run_program(words);
    if (result.exit_code != 0) throw std::runtime_error(result.out + result.err);
  };
  run_tool(list.back(), {"record", "--mode=field", "--asteroids=" + std::to_string(asteroids),
                         "--ticks=" + std::to_string(ticks), "--output"});
  std::vector<Timings> timings(list.size());
  for (int turn = 0; turn < 3; ++turn) {
    for (std::size_t i = 0; i < list.size(); ++i)
      timings[i].time([&] { run_tool(list[i], {"verify", "--jobs=1"}); });
  }
  for (std::size_t i = 0; i < list.size(); ++i) {
    results.add_row({cell(asteroids), list[i].name, timings[i].mean_ms() / ticks,
                     timings[i].mean_ms() / timings[0].mean_ms()});
  }
}

void measure(Results& results) {
  Costs costs;
  results.begin_table("Beside LAMMPS", {"Asteroids", "Kirkwood, ms", "LAMMPS, ms", "Over ours"});
  beside_lammps(results, costs, 1'000, 6000);
  beside_lammps(results, costs, 10'000, 1200);
  beside_lammps(results, costs, 100'000, 300);
  results.begin_table("Beside the peers", {"Asteroids", "Engine", "Mean, ms", "99th percentile, ms",
                                           "Mean over ours", "99th over ours"});
  beside_peers(results, costs, 1'000, 20, 100);
  beside_peers(results, costs, 10'000, 20, 30);
  beside_peers(results, costs, 100'000, 10, 15);
  if (!costs.contains("Jolt")) std::cerr << "Jolt is left out: this build did not find it.\n";
  results.begin_table("kirkwood-replay verify, with four bots",
                      {"Asteroids", "Tool", "Per tick, ms", "Over today's"});
  beside_last_release(results, 10'000, 18'000);
  beside_last_release(results, 100'000, 3'600);
  by_size(results, costs);
  write_plot(costs, results.folder() / "cost.svg");
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  return kirkwood::tests::Results::run("tick", argc, argv, kirkwood::tests::measure);
}
