// Bandwidth, prediction error and hit rates of real sessions on a simulated link. It runs on a
// fake clock, so its figures are the same on every machine.

#include "protocol/wire/entities.hpp"
#include "sim/levels/builtin.hpp"
#include "tests/bench/results.hpp"
#include "tests/protocol/replication/slow_link.hpp"
#include "tests/server/cluster/cluster.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

constexpr LinkQuality kPerfect{};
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
  server::ServerSettings settings = settings_for(field_rules(1000));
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

/// A room with one client, and the server's bots in its other seats.
struct Scene {
  const char* name;
  sim::Rules rules;
  double target_kbps;
  /// The autopilot flies unless this is set.
  decltype(Client::pilot) pilot{};
};

/// What a client's downlink cost, and how good a view it bought.
struct Downlink {
  double kbps = 0;
  double samples = 0;
  double waiting = 0;
  double in_sight = 0;
  double missing = 0;
  double ships = 0;
  double ship_error_rad = 0;
};

/// Counts the asteroids and ships in the client's sight, and those of them that it lacks.
void count_missing(const Client& client, const sim::World& world, Downlink& result) {
  const protocol::View& view = client.view();
  const auto count = [&](sim::Position position, bool has_it) {
    if (!world.space().within(world.ships.position[client.seat()], position,
                              view.tuning.world_view_range_m))
      return;
    ++result.in_sight;
    result.missing += has_it ? 0 : 1;
  };
  std::vector<sim::Id> known(world.asteroids.capacity());
  for (const protocol::AsteroidView& asteroid : view.asteroids)
    known[asteroid.id.slot] = asteroid.id;
  for (const sim::Slot slot : world.asteroids.live())
    count(world.asteroids.position[slot], known[slot] == world.asteroids.id(slot));
  for (const sim::Slot seat : world.ships.live()) {
    if (world.ships.is_flying(seat)) count(world.ships.position[seat], view.ship(seat) != nullptr);
  }
}

/// Waits for the server to reach the tick that the client is showing, and adds the angle by which
/// each other ship was out of place.
void measure_ships(Cluster& cluster, const Client& client, Downlink& result) {
  const sim::World& world = cluster.world();
  const std::vector shown(client.view().ships.begin(), client.view().ships.end());
  const auto tick = static_cast<std::uint32_t>(client.view().tick);
  while (world.tick() < tick) cluster.run_for(4ms);
  for (const protocol::ShipView& ship : shown) {
    if (ship.seat == client.seat() || !world.ships.is_flying(ship.seat)) continue;
    const sim::Position actual = world.ships.position[ship.seat];
    ++result.ships;
    result.ship_error_rad +=
        std::atan2(sim::length(world.space().offset(actual, ship.flight.position)),
                   sim::length(world.space().offset(actual, world.ships.position[client.seat()])));
  }
}

Downlink downlink_in(const Scene& scene) {
  server::ServerSettings settings = settings_for(scene.rules);
  settings.max_players = 1;
  settings.bots = scene.rules.seats - 1;
  Cluster cluster(settings);
  Client& client = cluster.add_client(players());
  client.pilot = scene.pilot;
  cluster.run_for(15s);
  const Client::Traffic before = client.down;
  const protocol::Time start = cluster.now();
  Downlink result;
  while (cluster.now() - start < 45s) {
    cluster.run_for(130ms);
    ++result.samples;
    result.waiting += cell(client.replica().updates_waiting());
    count_missing(client, cluster.world(), result);
    measure_ships(cluster, client, result);
  }
  result.kbps = kbps(before, client.down, cluster.now() - start);
  return result;
}

void downlink(Results& results, const Scene& scene) {
  const Downlink got = downlink_in(scene);
  const double missing_percent = 100 * got.missing / got.in_sight;
  results.add_row({scene.name, got.kbps, got.waiting / got.samples, missing_percent,
                   1000 * got.ship_error_rad / std::max(got.ships, 1.0)});
  results.require_at_most(std::string("Down, ") + scene.name + ", kbit/s", got.kbps,
                          scene.target_kbps);
  results.require_at_most(std::string("Missing, ") + scene.name + ", %", missing_percent, 0.1);
}

std::vector<Scene> scenes() {
  const auto versus = [](sim::Level level, sim::Count seats) {
    level.tuning.versus_score_limit = 100'000'000;
    return rules_of(level, sim::Mode::Versus, 1, seats);
  };
  const sim::Level& arena = sim::builtin_levels()[sim::kDefaultArena - 1];
  // A ship that was lost would start again elsewhere, which would measure a join.
  sim::Level harmless = sim::field_level(100'000);
  harmless.tuning.ship_damage_per_kj = 0;
  const sim::Rules vast = rules_of(harmless, sim::Mode::Field, 1, 1);
  const auto straight = [](const protocol::View& /*view*/, sim::SeatId, std::size_t) {
    return sim::Input{.thrust = {0, 0, -sim::Input::kFullThrust}};
  };
  const auto boosting = [=](const protocol::View& view, sim::SeatId seat, std::size_t index) {
    const sim::Tick burn = sim::to_ticks(view.tuning.ship_boost_s);
    const sim::Tick refill = sim::to_ticks(view.tuning.ship_boost_refill_s);
    sim::Input input = straight(view, seat, index);
    if (view.tick % (burn + refill) < burn) input.buttons = sim::Input::kBoost;
    return input;
  };
  return {{"16 in the arena", versus(arena, 16), 115},
          {"16 among 1,000 asteroids", versus(sim::field_level(1000), 16), 115},
          {"128 in the arena", versus(arena, 128), 256},
          {"128 among 1,000 asteroids", versus(sim::field_level(1000), 128), 256},
          {"full thrust among 100,000", vast, 256, straight},
          {"all the boost among 100,000", vast, 256, boosting}};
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
  double least_ratio;
};

/// Hits and shots are both counted on the server.
Marksmanship shoot(const Range& range, const LinkQuality& link, bool is_busy = false) {
  constexpr std::uint64_t kMatches = 40;  // Fewer could not tell a difference of 3%.
  Marksmanship result;
  for (std::uint64_t seed = 1; seed <= kMatches; ++seed) {
    server::ServerSettings settings = settings_for(range.rules);
    settings.rules.seed = seed;
    settings.bots = range.bots;
    Cluster cluster(settings, seed);
    const Client& client = cluster.add_client(players(), link);
    if (is_busy) cluster.server().pretend_to_be_busy();
    cluster.run_for(123s);
    result.shots += cluster.world().ships.shots_fired[client.seat()];
    result.hits += cluster.world().ships.shots_hit[client.seat()];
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
  return {{"asteroids", rules_of(field), 0, 0.9},
          {"drones", rules_of(drones), 0, 0.75},
          {"ships", rules_of(empty, sim::Mode::Versus), 3, 0.75},
          {"ships among 16", rules_of(empty, sim::Mode::Versus), 15, 0.75}};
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
  bandwidth(results, 30, kPoorLink, 96);
  bandwidth(results, 60, kPerfect, 128);

  results.begin_table("One player's downlink",
                      {"Scene", "Down, kbit/s", "Updates waiting", "In sight but missing, %",
                       "Ships out of place, mrad"});
  for (const Scene& scene : scenes()) downlink(results, scene);

  results.begin_table("A slow link in a 16-player versus room",
                      {"Limit, kbit/s", "Queue under 250 ms after, s", "Longest from 10 s on, ms",
                       "Down, kbit/s", "Snapshots/s", "Full rate again after, s"});
  slow_link(results, 128);
  slow_link(results, 64);

  results.begin_table("Hit rates, %", {"Targets", name_of(kPerfect), name_of(kPoorLink),
                                       "Perfect, busy server", "Poor, busy server"});
  std::vector<Marksmanship> lossy;
  for (const Range& range : ranges()) {
    const Marksmanship perfect = shoot(range, kPerfect);
    const Marksmanship& poor = lossy.emplace_back(shoot(range, kPoorLink));
    const double busy_perfect = shoot(range, kPerfect, true).rate();
    const double busy_poor = shoot(range, kPoorLink, true).rate();
    results.add_row({range.targets, 100 * perfect.rate(), 100 * poor.rate(), 100 * busy_perfect,
                     100 * busy_poor});
    results.require_at_least(std::string("The same on a busy server, on ") + range.targets,
                             std::min(busy_perfect / perfect.rate(), busy_poor / poor.rate()),
                             0.97);
    results.require_at_least(std::string("Share of the hit rate kept on ") + range.targets,
                             poor.rate() / perfect.rate(), range.least_ratio);
  }

  results.begin_table("Corrections at 150 ms, 5% loss",
                      {"Ship", "None needed, %", "Mean, mm", "Largest, m"});
  add_corrections(results, "own, among asteroids", lossy.front().own);
  add_corrections(results, "others, in a dogfight", lossy[2].others);
  add_corrections(results, "others, among 16", lossy[3].others);
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  return kirkwood::tests::Results::run("network", argc, argv, kirkwood::tests::measure);
}
