// What a snapshot costs as the world grows and the view does not, and what a second thread saves.
// docs/performance.md has the method.

#include <list>

#include "server/match/snapshot_sender.hpp"
#include "sim/jobs/thread_pool.hpp"
#include "tests/bench/results.hpp"
#include "tests/bench/timing.hpp"

namespace kirkwood::tests {
namespace {

struct Setting {
  sim::Count asteroids;
  float view_m = 200;
  sim::Count clients = 16;
  sim::JobSystem* jobs = nullptr;
};

class Discard final : public protocol::Transport {
  void send(const protocol::Path& /*path*/, protocol::Bytes /*datagram*/) override {}
};

/// A room without a network, whose clients acknowledge everything at once.
class Scene {
 public:
  explicit Scene(const Setting& setting)
      : simulation_(rules_for(setting), {.jobs = setting.jobs}),
        players_(setting.clients, 1),
        sender_(transport_, setting.jobs, setting.clients) {
    simulation_.start();
    simulation_.step(players_.next());
    for (sim::Count client = 0; client < setting.clients; ++client) {
      const auto seat = static_cast<sim::SeatId>(client);
      slots_.emplace_back(server::Arrival{.sealer = {{}, 0}}, sim::capacities_of(world().rules));
      slots_.back().replicator.welcome(tracker_, "main", {&seat, 1});
      clients_.push_back(&slots_.back());
    }
    run(400);
    shared = sending = {};
  }

  void run(int snapshots) {
    for (int i = 0; i < snapshots; ++i) {
      for (int tick = 0; tick < 2; ++tick) {
        const sim::TickInput input = players_.next();
        simulation_.step(input);
        tracker_.note_step(input.inputs);
      }
      shared.time([&] { tracker_.prepare(); });
      sending.time([&] { sender_.send(tracker_, clients_); });
      for (server::ClientSlot* client : clients_) {
        client->replicator.acknowledge(
            {static_cast<std::uint32_t>(client->sealer.counter() - 1), ~0U});
      }
      tracker_.finish();
    }
  }

  double client_us() const {
    return sending.mean_ms() * 1000 / static_cast<double>(clients_.size());
  }

  const sim::World& world() const { return simulation_.world(); }

  Timings shared;
  Timings sending;

 private:
  static sim::Rules rules_for(const Setting& setting) {
    sim::Rules rules = field_rules(setting.asteroids, 1, setting.clients);
    rules.levels[0].tuning.world_view_range_m = setting.view_m;
    return rules;
  }

  sim::Simulation simulation_;
  protocol::ChangeTracker tracker_{simulation_};
  RandomPlayers players_;
  Discard transport_;
  server::SnapshotSender sender_;
  std::list<server::ClientSlot> slots_;
  std::vector<server::ClientSlot*> clients_;
};

std::list<Scene> run_in_turns(std::initializer_list<Setting> settings) {
  std::list<Scene> scenes(settings.begin(), settings.end());
  for (int turn = 0; turn < 5; ++turn) {
    for (Scene& scene : scenes) scene.run(60);
  }
  return scenes;
}

void measure_sizes(Results& results) {
  const std::list<Scene> scenes = run_in_turns({{10'000, 100}, {10'000}, {100'000}, {1'000'000}});
  results.begin_table("A snapshot", {"Asteroids", "View, m", "Per client, µs", "Per room, µs"});
  for (const Scene& scene : scenes) {
    results.add_row({cell(scene.world().level().asteroid_count()),
                     scene.world().tuning().world_view_range_m, scene.client_us(),
                     scene.shared.mean_ms() * 1000});
  }
  // The world counts for less than the view: 100 times the asteroids against twice the range.
  const double base_us = std::next(scenes.begin())->client_us();
  results.require_at_most("A client's cost at 1000000 over 10000",
                          scenes.back().client_us() / base_us,
                          base_us / scenes.front().client_us());
}

/// In the smallest room that gets a second thread.
void measure_threads(Results& results) {
  constexpr sim::Count kAsteroids = 2 * sim::kAsteroidsPerThread;
  const std::unique_ptr<sim::JobSystem> jobs = sim::start_thread_pool(2);
  results.begin_table("All of a room's snapshots",
                      {"Clients", "One thread, µs", "Two threads, µs", "Ratio"});
  for (const sim::Count clients : {4, 16, 64}) {
    const std::list<Scene> scenes =
        run_in_turns({{.asteroids = kAsteroids, .clients = clients},
                      {.asteroids = kAsteroids, .clients = clients, .jobs = jobs.get()}});
    const double one_us = scenes.front().sending.mean_ms() * 1000;
    const double two_us = scenes.back().sending.mean_ms() * 1000;
    results.add_row({cell(clients), one_us, two_us, two_us / one_us});
  }
}

void measure(Results& results) {
  measure_sizes(results);
  measure_threads(results);
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  return kirkwood::tests::Results::run("snapshot", argc, argv, kirkwood::tests::measure);
}
