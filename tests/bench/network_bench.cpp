// Bandwidth, prediction error and hit rates of real sessions on a simulated link. It runs on a
// fake clock, so its figures are the same on every machine.

#include "protocol/wire/entities.hpp"
#include "tests/bench/results.hpp"
#include "tests/protocol/replication/slow_link.hpp"
#include "tests/server/cluster/cluster.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

constexpr LinkQuality kPerfect{};
constexpr LinkQuality kPoor{.latency = 75ms, .jitter = 5ms, .loss = 0.05};
constexpr double kIpv4AndUdpBytes = protocol::Bottleneck::kIpv4AndUdpBytes;
constexpr std::uint64_t kSeeds = 8;

const char* name_of(const LinkQuality& link) {
  return link.loss == 0 ? "perfect" : "150 ms, 5% loss";
}

double kbps(Client::Traffic before, Client::Traffic after, protocol::Time duration) {
  const double bytes = static_cast<double>(after.bytes - before.bytes) +
                       kIpv4AndUdpBytes * static_cast<double>(after.datagrams - before.datagrams);
  return bytes * 8 / 1000 / protocol::to_seconds(duration);
}

/// Every asteroid whole in every snapshot, in full datagrams.
double full_state_kbps(std::size_t asteroids, std::uint32_t rate_hz) {
  const std::size_t per_datagram = (protocol::kMaxPlainBytes - 64) / sizeof(wire::Asteroid);
  const double datagrams = static_cast<double>(asteroids) / per_datagram;
  return datagrams * (protocol::kMaxDatagramBytes + kIpv4AndUdpBytes) * rate_hz * 8 / 1000;
}

void bandwidth(Results& results, std::uint32_t rate_hz, const LinkQuality& link,
               double target_kbps) {
  server::HostSettings settings = settings_for(field_rules(1000));
  settings.snapshot_rate_hz = rate_hz;
  Cluster cluster(settings);
  const Client& client = cluster.add_client(players(), link);
  cluster.run_for(5s);
  const Client::Traffic down = client.down;
  const Client::Traffic up = client.up;
  cluster.run_for(120s);
  const double down_kbps = kbps(down, client.down, 120s);
  results.add_row({cell(rate_hz), name_of(link), down_kbps,
                   full_state_kbps(client.view().asteroids.size(), rate_hz),
                   kbps(up, client.up, 120s)});
  results.require_at_most(
      "Down at " + std::to_string(rate_hz) + " snapshots/s, " + name_of(link) + ", kbit/s",
      down_kbps, target_kbps);
}

struct Marksmanship {
  double shots = 0;
  double hits = 0;
  protocol::Corrections own;
  protocol::Corrections others;

  double rate() const { return hits / shots; }
};

void add(protocol::Corrections& total, const protocol::Corrections& part) {
  total.count += part.count;
  total.exact += part.exact;
  total.total_m += part.total_m;
  total.largest_m = std::max(total.largest_m, part.largest_m);
}

struct Range {
  const char* targets;
  sim::Rules rules;
  sim::Count bots;
  sim::EventKind hit;
  double least_ratio;
};

/// Hits and shots are both counted on the server.
Marksmanship shoot(const Range& range, const LinkQuality& link) {
  Marksmanship result;
  for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
    server::HostSettings settings = settings_for(range.rules);
    settings.rules.seed = seed;
    settings.bots = range.bots;
    Cluster cluster(settings, seed);
    const Client& client = cluster.add_client(players(), link);
    cluster.run_for(3s);
    const sim::Simulation& simulation = cluster.host().room("main")->simulation();
    const std::uint32_t just_fired = sim::to_ticks(simulation.world().tuning().gun_interval_s);
    for (sim::Tick seen = simulation.world().tick(), end = seen + 7200; seen < end;) {
      cluster.run_for(8ms);
      if (std::exchange(seen, simulation.world().tick()) == simulation.world().tick()) continue;
      const sim::Ships& ships = simulation.world().ships;
      if (ships.is_flying(client.seat()) && ships.reload_ticks[client.seat()] == just_fired) {
        ++result.shots;
      }
      for (const sim::Event& event : simulation.events()) {
        if (event.kind == range.hit && event.seat == client.seat()) ++result.hits;
      }
    }
    add(result.own, client.replica().prediction().own_corrections());
    add(result.others, client.replica().prediction().other_corrections());
  }
  return result;
}

/// Each has one kind of target, and no pickups, so that every shot is aimed at that kind.
std::vector<Range> ranges() {
  sim::Level field = sim::field_level(1000);
  field.tuning.pickup_chance = 0;
  sim::Level empty{.name = "Empty"};
  empty.tuning.versus_score_limit = 100'000'000;
  sim::Level drones = empty;
  drones.tuning.drone_count = 4;
  drones.tuning.drone_interval_s = 0.5F;
  return {{"asteroids", rules_of(field), 0, sim::EventKind::AsteroidHit, 0.9},
          {"drones", rules_of(drones), 0, sim::EventKind::DroneShot, 0.75},
          {"ships", rules_of(empty, sim::Mode::Versus), 3, sim::EventKind::ShipHit, 0.75}};
}

void add_corrections(Results& results, const char* whose, const protocol::Corrections& made) {
  const double count = cell(made.count);
  results.add_row(
      {whose, 100 * cell(made.exact) / count, 1000 * made.total_m / count, made.largest_m});
}

/// A player's downlink slows down for 40 s, and recovers. Each figure is the worst of the seeds.
void slow_link(Results& results, int limit_kbps) {
  double settled_s = 0;
  double recovered_s = 0;
  LinkFigures worst{.down_kbps = 1e9, .snapshots_per_s = 1e9};
  for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
    MeasuredRoom room({.latency = 20ms}, seed);
    room.run_for(10s);
    room.client.link.down_kbps = limit_kbps;
    for (int second = 1; second <= 10; ++second) {
      if (room.run_for(1s).down_queue_ms >= 250) settled_s = std::max<double>(settled_s, second);
    }
    const LinkFigures slow = room.run_for(30s);
    worst.down_kbps = std::min(worst.down_kbps, slow.down_kbps);
    worst.snapshots_per_s = std::min(worst.snapshots_per_s, slow.snapshots_per_s);
    worst.down_queue_ms = std::max(worst.down_queue_ms, slow.down_queue_ms);
    room.client.link.down_kbps = 0;
    recovered_s = std::max(recovered_s, protocol::to_seconds(room.run_until_nothing_waits(30s)));
  }
  results.add_row({cell(limit_kbps), settled_s, worst.down_queue_ms, worst.down_kbps,
                   worst.snapshots_per_s, recovered_s});
  const std::string at = " at " + std::to_string(limit_kbps) + " kbit/s";
  results.require_at_most("Longest queue after 10 s" + at + ", ms", worst.down_queue_ms, 250);
  results.require_at_most("Full rate after a spell" + at + ", s", recovered_s, 10);
}

void measure(Results& results) {
  results.begin_table(
      "Bandwidth", {"Snapshots/s", "Link", "Down, kbit/s", "Full state each time", "Up, kbit/s"});
  bandwidth(results, 30, kPerfect, 80);
  bandwidth(results, 30, kPoor, 96);
  bandwidth(results, 60, kPerfect, 128);

  results.begin_table("A slow link in a 16-player versus room",
                      {"Limit, kbit/s", "Queue under 250 ms after, s", "Longest from 10 s on, ms",
                       "Down, kbit/s", "Snapshots/s", "Full rate again after, s"});
  slow_link(results, 128);
  slow_link(results, 64);

  results.begin_table("Hit rates, %", {"Targets", name_of(kPerfect), name_of(kPoor)});
  std::vector<Marksmanship> lossy;
  for (const Range& range : ranges()) {
    const Marksmanship perfect = shoot(range, kPerfect);
    const Marksmanship& poor = lossy.emplace_back(shoot(range, kPoor));
    results.add_row({range.targets, 100 * perfect.rate(), 100 * poor.rate()});
    results.require_at_least(std::string("Share of the hit rate kept on ") + range.targets,
                             poor.rate() / perfect.rate(), range.least_ratio);
  }

  results.begin_table("Corrections at 150 ms, 5% loss",
                      {"Ship", "None needed, %", "Mean, mm", "Largest, m"});
  add_corrections(results, "own, among asteroids", lossy.front().own);
  add_corrections(results, "others, in a dogfight", lossy.back().others);
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  return kirkwood::tests::Results::run("network", argc, argv, kirkwood::tests::measure);
}
