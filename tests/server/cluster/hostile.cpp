#include "tests/server/cluster/hostile.hpp"

#include <algorithm>
#include <vector>

#include "replays/verifier.hpp"
#include "tests/server/cluster/agreement.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::seconds kTimeToAgree = 12s;
constexpr std::chrono::seconds kTimeToRecover = 10s;
constexpr std::chrono::seconds kTimeWatched = 3s;

sim::Rules random_rules(sim::Random& random) {
  const auto mode = static_cast<sim::Mode>(random.below(3));
  sim::Level level = random.below(2) == 0 ? crowded_level() : sim::field_level(random.below(3000));
  level.tuning.world_view_range_m = 50.0F + random.below(150);
  level.tuning.versus_time_limit_s = 5.0F + random.below(20);
  level.tuning.campaign_quota = 5 + random.below(100);
  level.tuning.match_results_s = 2;
  level.tuning.drone_count = random.below(4);
  return rules_of(level, mode, random.next());
}

LinkQuality random_link(sim::Random& random) {
  const auto random_kbps = [&] { return random.below(3) == 0 ? 64.0 + random.below(448) : 0; };
  return {.latency = random.below(300) * 1ms,
          .jitter = random.below(60) * 1ms,
          .loss = random.fraction() * 0.3,
          .duplication = random.fraction() * 0.3,
          .corruption = random.fraction() * 0.05,
          .down_kbps = random_kbps(),
          .up_kbps = random_kbps(),
          .queue_bytes = std::size_t{4000} << random.below(5)};
}

void make_trouble(Cluster& cluster, sim::Random& random) {
  Client& client = cluster.clients()[random.below(cluster.clients().size())];
  const std::uint32_t kind = random.below(5);
  if (kind == 0) client.link.loss = 1;
  if (kind == 1) client.stalled = true;
  if (kind == 2) ++client.address.port;
  cluster.server_stalled = kind == 3;
  cluster.run_for(random.below(kind == 3 ? 2000 : 8000) * 1ms);
  cluster.server_stalled = client.stalled = false;
  client.link = random_link(random);
  cluster.run_for(random.below(2000) * 1ms);
}

bool spent_its_budget(const Client& client) {
  return client.down.bytes_with_headers() > 0.95 * client.whole_budget() * kTimeToAgree.count();
}

/// Every client must be up to date near its ships, whether or not it is over its budget.
std::string check_near_staleness(Cluster& cluster) {
  std::vector<const Client*> all;
  for (const Client& client : cluster.clients()) {
    if (!client.playing()) return "not playing: " + client.session->explanation();
    all.push_back(&client);
  }
  const protocol::Time staleness = watch_near_staleness(cluster, all, kTimeWatched).overdue;
  if (staleness == 0s) return "";
  return "a body near a ship was stale for " + std::to_string(staleness / 1ms) + " ms";
}

/// A crowd can change faster than a client's byte budget can tell. Such a client must know that
/// updates are waiting, and catch up once the others, who must agree without it, have left.
std::string converge(Cluster& cluster) {
  std::vector<Client*> all;
  for (Client& client : cluster.clients()) {
    client.down = {};
    all.push_back(&client);
  }
  std::string fault = await_agreement(cluster, all, kTimeToAgree);
  if (fault.empty()) return fault;

  std::vector<Client*> limited;
  std::vector<Client*> others;
  for (Client* client : all) (spent_its_budget(*client) ? limited : others).push_back(client);
  if (limited.empty() || others.empty()) return fault;
  for (const Client* client : limited) {
    const auto told = [&] { return client->replica().updates_waiting() > 0; };
    if (!cluster.run_until(told, kTimeToAgree)) return "a client was not told of waiting updates";
  }
  fault = await_agreement(cluster, others, kTimeToAgree);
  if (!fault.empty()) return fault;
  for (Client* client : others) cluster.leave(*client);
  return await_agreement(cluster, limited, kTimeToAgree);
}

}  // namespace

std::string survive_hostile_network(std::uint64_t seed, std::optional<sim::Objective> objective) {
  std::uint64_t state = seed;
  sim::Random random(state);
  const TempFolder folder;
  server::ServerSettings settings =
      settings_for(objective ? rules_of(objective_level(*objective), sim::Mode::Campaign, seed)
                             : random_rules(random));
  settings.record_folder = folder.path();
  settings.bots = random.below(3);
  settings.snapshot_rate_hz = random.below(2) == 0 ? 30 : 60;
  Cluster cluster(settings, seed);
  for (std::uint32_t count = 2 + random.below(3); count > 0; --count) {
    const std::size_t seats = count == 1 ? 1 : random.below(5);
    Client& client = cluster.add_client(players(seats), random_link(random));
    client.clock_rate = 1 + random.around_zero(0.01F);
  }
  if (!cluster.run_until_joined(20s)) return "a client did not join";
  for (int i = 0; i < 6; ++i) make_trouble(cluster, random);

  for (Client& client : cluster.clients()) client.link = {};
  cluster.run_for(kTimeToRecover);
  if (std::string fault = check_near_staleness(cluster); !fault.empty()) return fault;
  if (std::string fault = converge(cluster); !fault.empty()) return fault;

  cluster.shut_down();
  for (const auto& file : std::filesystem::directory_iterator(folder.path())) {
    const replays::Verdict verdict = replays::verify_replay(file);
    if (verdict.status != replays::VerifyStatus::Ok) return "the replay: " + verdict.message;
  }
  return std::filesystem::is_empty(folder.path()) ? "nothing was recorded" : "";
}

}  // namespace kirkwood::tests
