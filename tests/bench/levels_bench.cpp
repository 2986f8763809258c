// Searches for levels whose ticks cost much more than `field`'s. docs/performance.md has the
// method.

#include <ctime>

#include "tests/bench/results.hpp"
#include "tests/bench/timing.hpp"
#include "tests/support/random_levels.hpp"

namespace kirkwood::tests {
namespace {

constexpr std::size_t kShownLevels = 5;

/// A level under way, and what its verified ticks have cost.
class Trial {
 public:
  explicit Trial(const sim::Level& level) : simulation_(rules_of(level)) {
    simulation_.start();
    // Long enough to settle on a broad phase.
    for (int tick = 0; tick < 100; ++tick) simulation_.step();
  }

  void run(int ticks) {
    const std::clock_t start = std::clock();
    for (int tick = 0; tick < ticks; ++tick) verify_tick(simulation_);
    seconds_ += static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    ticks_ += ticks;

    const sim::World& world = simulation_.world();
    const auto counter = sim::make_fast_physics(world, {.broad_phase = sim::BroadPhase::Sorting});
    counter->refresh(world);
    counter->for_each_contact(world, [&](sim::Slot, sim::Slot) { contacts_ += ticks; });
  }

  double tick_ms() const { return 1e3 * seconds_ / ticks_; }
  double contacts() const { return contacts_ / ticks_; }
  double ns_each() const {
    return 1e6 * tick_ms() / (simulation_.world().asteroids.count() + contacts());
  }

 private:
  sim::Simulation simulation_;
  double seconds_ = 0;
  double ticks_ = 0;
  double contacts_ = 0;
};

void one_large_asteroid(Results& results) {
  sim::Level level{.name = "Small"};
  level.tuning.world_size_m = sim::Vec3(170);
  level.groups = {{.count = 10'000, .rank = 0}};
  Trial without(level);
  level.groups.push_back({.count = 1, .rank = 3});
  Trial with(level);
  for (int turn = 0; turn < 20; ++turn) {
    without.run(200);
    with.run(200);
  }
  results.begin_table("10,000 of rank 0 in a 170 m world", {"Rank 3", "Verified tick, ms"});
  results.add_row({0.0, without.tick_ms()});
  results.add_row({1.0, with.tick_ms()});
  results.require_at_most("With one of rank 3 over without", with.tick_ms() / without.tick_ms(),
                          1.5);
}

struct Finding {
  double ratio;
  std::uint64_t seed;
  double contacts;
  double ns_each;
};

Finding beside_field(Trial& field, std::uint64_t seed, sim::Count asteroids, int turns) {
  Trial trial(random_level(seed, asteroids));
  const double field_ns = field.ns_each();
  for (int turn = 0; turn < turns; ++turn) {
    trial.run(25);
    field.run(25);
  }
  return {trial.ns_each() / field_ns, seed, trial.contacts(), trial.ns_each()};
}

void search(Results& results, sim::Count asteroids, std::uint64_t seeds) {
  Trial field(sim::field_level(asteroids));
  field.run(1000);
  std::vector<Finding> findings;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    findings.push_back(beside_field(field, seed, asteroids, 4));
  }
  const auto sort = [&] { std::ranges::sort(findings, std::greater(), &Finding::ratio); };
  sort();
  const double median = findings[findings.size() / 2].ratio;
  // The worst of many short runs is partly luck, so those are run again for longer.
  findings.resize(2 * kShownLevels);
  for (Finding& finding : findings) finding = beside_field(field, finding.seed, asteroids, 20);
  sort();

  const std::string size = std::to_string(seeds) + " random levels of " + std::to_string(asteroids);
  results.begin_table("The worst of " + size,
                      {"Seed", "Contacts in a tick", "Per asteroid and contact, ns", "Over field"});
  for (const Finding& finding : std::span(findings).first(kShownLevels)) {
    results.add_row(
        {cell(finding.seed), std::round(finding.contacts), finding.ns_each, finding.ratio});
  }
  results.add_row({"The median", "", "", median});
  results.add_row({"field", std::round(field.contacts()), field.ns_each(), 1.0});
  results.require_at_most("The worst of " + size + " over field", findings[0].ratio, 5);
}

void measure(Results& results) {
  one_large_asteroid(results);
  search(results, 10'000, 300);
  search(results, 100'000, 30);
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  return kirkwood::tests::Results::run("levels", argc, argv, kirkwood::tests::measure);
}
