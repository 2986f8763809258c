// What each design choice is worth, at each size. docs/performance.md has the method.

#include <cstring>
#include <map>

#include "sim/jobs/thread_pool.hpp"
#include "sim/os/threads.hpp"
#include "sim/physics/kernels.hpp"
#include "sim/state/encoding.hpp"
#include "tests/bench/results.hpp"
#include "tests/bench/timing.hpp"

namespace kirkwood::tests {
namespace {

constexpr std::array<sim::Count, 6> kSizes = {1'000, 10'000, 30'000, 100'000, 300'000, 1'000'000};

/// Every column of an asteroid in one place.
struct Rock {
  sim::Position position;
  sim::Vec3 velocity;
  sim::Vec3 spin;
  sim::Quat orientation;
  float radius_m;
  float mass_kg;
  float heat;
  float heat_rate;
  std::uint16_t generation;
  std::int8_t rank;
  sim::AsteroidKind kind;
};

std::vector<Rock> as_structs(const sim::Asteroids& a) {
  std::vector<Rock> rocks;
  for (const sim::Slot i : a.live()) {
    rocks.push_back({a.position[i], a.velocity[i], a.spin[i], a.orientation[i], a.radius_m[i],
                     a.mass_kg[i], a.heat[i], a.heat_rate[i], a.id(i).generation, a.rank[i],
                     a.colour[i]});
  }
  return rocks;
}

void integrate(std::vector<Rock>& rocks, const sim::Space space) {
  for (Rock& rock : rocks) {
    rock.position += space.stride(rock.velocity);
    rock.orientation = sim::tumble(rock.orientation, rock.spin);
    rock.heat = std::max(0.0F, rock.heat - rock.heat_rate * sim::kTickSeconds);
  }
}

void copy_columns(const sim::Pool& from, sim::Pool& to, sim::Slot extent) {
  for (std::size_t i = 0; i < from.columns().size(); ++i) {
    const sim::ColumnData& column = from.columns()[i];
    for (std::uint32_t lane = 0; lane < column.lanes(); ++lane) {
      std::memcpy(to.columns()[i].lane(lane), column.lane(lane), column.value_bytes() * extent);
    }
  }
}

using Way = std::pair<std::string, std::function<void()>>;
using Row = std::vector<Results::Cell>;

/// Runs the ways in turns, and appends each one's nanoseconds per asteroid to its row.
void race(sim::Count asteroids, const std::vector<Way>& ways, std::vector<Row>& rows) {
  std::vector<Timings> timings(ways.size());
  for (int turn = 0; turn < 6; ++turn) {
    for (std::size_t i = 0; i < ways.size(); ++i) {
      timings[i].time(ways[i].second, static_cast<int>(20'000'000 / asteroids));
    }
  }
  for (std::size_t i = 0; i < ways.size(); ++i) {
    if (i == rows.size()) rows.push_back({ways[i].first});
    rows[i].emplace_back(timings[i].mean_ms() * 1e6 / asteroids);
  }
}

void race_layouts(sim::Count count, std::vector<Row>& rows) {
  sim::Simulation simulation(field_rules(count));
  simulation.start();
  sim::World& world = simulation.world();
  const auto move = [&](sim::Asteroids& asteroids, const char* kernels) {
    sim::find_kernels(kernels)->integrate(asteroids, world.space(), {0, count});
  };
  std::vector<Rock> rocks = as_structs(world.asteroids);
  sim::Asteroids first("first", count);
  sim::Asteroids second("second", count);
  sim::Asteroids* current = &first;
  sim::Asteroids* next = &second;
  copy_columns(world.asteroids, first, count);
  race(count,
       {{"Arrays in place", [&] { move(world.asteroids, "best"); }},
        {"Arrays in place, scalar", [&] { move(world.asteroids, "scalar"); }},
        {"An array of structs", [&] { integrate(rocks, world.space()); }},
        {"Arrays copied every tick",
         [&] {
           copy_columns(*current, *next, count);
           std::swap(current, next);
           move(*current, "best");
         }}},
       rows);
  const sim::Slot last = count - 1;
  if (rocks[last].position != current->position[last] ||
      rocks[last].orientation != current->orientation[last]) {
    throw std::runtime_error("the layouts did not do the same work");
  }
}

void race_ticks(sim::Count count, std::vector<Row>& rows) {
  const std::unique_ptr<sim::JobSystem> jobs = sim::start_thread_pool(2);
  sim::Simulation best(field_rules(count));
  sim::Simulation scalar(field_rules(count), {.kernels = sim::find_kernels("scalar")});
  sim::Simulation shared(field_rules(count), {.jobs = jobs.get()});
  for (sim::Simulation* each : {&best, &scalar, &shared}) warm_up(*each);
  race(count,
       {{"SIMD (" + std::string(sim::find_kernels("best")->name) + "), one thread",
         [&] { verify_tick(best); }},
        {"Scalar, one thread", [&] { verify_tick(scalar); }},
        {"SIMD, two threads", [&] { verify_tick(shared, *jobs); }}},
       rows);
  const std::uint64_t hash = sim::hash_state(best.world());
  if (sim::hash_state(scalar.world()) != hash || sim::hash_state(shared.world()) != hash) {
    throw std::runtime_error("the hashes differ");
  }
}

std::vector<Row> tabulate(Results& results, const char* title,
                          void (*race_at)(sim::Count, std::vector<Row>&)) {
  std::vector<std::string> columns = {"Way"};
  std::vector<Row> rows;
  for (const sim::Count asteroids : kSizes) {
    columns.push_back(std::to_string(asteroids));
    race_at(asteroids, rows);
  }
  results.begin_table(title, columns);
  for (const Row& row : rows) results.add_row(row);
  return rows;
}

void measure(Results& results) {
  tabulate(results, "Moving, tumbling and cooling, ns per asteroid", race_layouts);
  const std::vector<Row> rows =
      tabulate(results, "A step and its hash, ns per asteroid", race_ticks);
  for (std::size_t i = 0; i < kSizes.size() && os::usable_cores() > 1; ++i) {
    if (kSizes[i] < 2 * sim::kAsteroidsPerThread) continue;
    results.require_at_least("The gain of two threads at " + std::to_string(kSizes[i]),
                             std::get<double>(rows[0][i + 1]) / std::get<double>(rows[2][i + 1]),
                             1);
  }
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  return kirkwood::tests::Results::run("design", argc, argv, kirkwood::tests::measure);
}
