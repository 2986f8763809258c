// What a snapshot costs as the world grows and the view does not. docs/performance.md has the
// method.

#include <list>

#include "protocol/replication/replicator.hpp"
#include "tests/bench/results.hpp"
#include "tests/bench/timing.hpp"

namespace kirkwood::tests {
namespace {

constexpr sim::Count kClients = 16;

struct Receiver {
  protocol::Replicator replicator;
  protocol::Sealer sealer{{}, 0};
};

/// A room without a network, whose clients acknowledge everything at once.
class Scene {
 public:
  Scene(sim::Count asteroids, float view_m) : simulation_(rules_for(asteroids, view_m)) {
    simulation_.start();
    simulation_.step(players_.next());
    for (sim::SeatId seat = 0; seat < kClients; ++seat) {
      clients_.push_back({protocol::Replicator(sim::capacities_of(simulation_.world().rules),
                                               protocol::kHighestVersion)});
      clients_.back().replicator.welcome(tracker_, "main", {&seat, 1});
    }
    run(400);
    shared = own = {};
  }

  void run(int snapshots) {
    for (int i = 0; i < snapshots; ++i) {
      for (int tick = 0; tick < 2; ++tick) {
        const sim::TickInput input = players_.next();
        simulation_.step(input);
        tracker_.note_step(input.inputs);
      }
      shared.time([&] { tracker_.prepare(); });
      for (Receiver& client : clients_) {
        own.time([&] {
          client.replicator.send(tracker_, tracker_.builder(), client.sealer,
                                 [](protocol::Bytes) {});
        });
        client.replicator.acknowledge(
            {static_cast<std::uint32_t>(client.sealer.counter() - 1), ~0U});
      }
      tracker_.finish();
    }
  }

  const sim::World& world() const { return simulation_.world(); }

  Timings shared;
  Timings own;

 private:
  static sim::Rules rules_for(sim::Count asteroids, float view_m) {
    sim::Rules rules = field_rules(asteroids, 1, kClients);
    rules.levels[0].tuning.world_view_range_m = view_m;
    return rules;
  }

  sim::Simulation simulation_;
  protocol::ChangeTracker tracker_{simulation_};
  RandomPlayers players_{kClients, 1};
  std::list<Receiver> clients_;
};

void measure(Results& results) {
  std::list<Scene> scenes;
  scenes.emplace_back(10'000, 100.0F);
  for (const sim::Count asteroids : {10'000, 100'000, 1'000'000})
    scenes.emplace_back(asteroids, 200.0F);
  for (int turn = 0; turn < 5; ++turn) {
    for (Scene& scene : scenes) scene.run(60);
  }
  results.begin_table("A snapshot", {"Asteroids", "View, m", "Per client, µs", "Per room, µs"});
  for (const Scene& scene : scenes) {
    results.add_row({cell(scene.world().level().asteroid_count()),
                     scene.world().tuning().world_view_range_m, scene.own.mean_ms() * 1000,
                     scene.shared.mean_ms() * 1000});
  }
  // The world counts for less than the view: 100 times the asteroids against twice the range.
  const double base_ms = std::next(scenes.begin())->own.mean_ms();
  results.require_at_most("A client's cost at 1000000 over 10000",
                          scenes.back().own.mean_ms() / base_ms,
                          base_ms / scenes.front().own.mean_ms());
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  return kirkwood::tests::Results::run("snapshot", argc, argv, kirkwood::tests::measure);
}
