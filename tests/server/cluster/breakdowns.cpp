#include "tests/server/cluster/breakdowns.hpp"

#include "replays/verifier.hpp"
#include "tests/server/cluster/agreement.hpp"
#include "tests/support/file_size_limit.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

class Evening {
 public:
  explicit Evening(std::uint64_t seed)
      : random_state_(seed), cluster_(settings(), seed), bystander_(cluster_.add_client()) {}

  std::string play() {
    if (!cluster_.run_until_joined()) return "the bystander did not join";
    for (int i = 0; i < 10; ++i) {
      if (std::string fault = random().below(4) == 0 ? restart() : break_machine();
          !fault.empty()) {
        return fault;
      }
    }
    // Seats that were held across a restart count against no address, so they don't give way.
    const auto has_a_seat = [&] {
      return cluster_.world().ships.count() < cluster_.world().ships.capacity();
    };
    if (!cluster_.run_until(has_a_seat, protocol::kSilenceLimit + protocol::kSeatHold)) {
      return "seats were held for too long";
    }
    const Client& newcomer = cluster_.add_client();
    const std::array clients = {&newcomer, &std::as_const(bystander_)};
    if (std::string fault = await_agreement(cluster_, clients, 12s); !fault.empty()) return fault;

    for (Client& client : cluster_.clients()) cluster_.leave(client);
    if (!cluster_.run_until([&] { return cluster_.host().idle(); }, 70s)) {
      return "a room or a connection outlived its clients";
    }
    cluster_.shut_down();
    return check_replays();
  }

 private:
  sim::Random random() { return sim::Random(random_state_); }
  std::filesystem::path replays() const { return folder_ / "replays"; }

  server::ServerSettings settings() {
    sim::Level level = sim::field_level(50);
    level.tuning.versus_time_limit_s = 3.0F + random().below(10);
    level.tuning.match_results_s = 1;
    server::ServerSettings made = settings_for(rules_of(level, sim::Mode::Versus, random().next()));
    made.record_folder = replays();
    made.restarts = true;
    made.bots = random().below(2);
    made.max_rooms = 3;
    std::filesystem::create_directory(replays());
    return made;
  }

  /// For a few seconds, clients arrive from three addresses, leave and vanish.
  void churn() {
    for (std::uint32_t steps = 4 + random().below(20); steps > 0; --steps) {
      const std::array rooms = {"main", "a", "A ", "b", "c", "d"};
      Client& client = cluster_.add_client(players(random().below(3), rooms[random().below(6)]));
      client.address = {protocol::ipv4({203, 0, 113, static_cast<std::uint8_t>(random().below(3))}),
                        static_cast<std::uint16_t>(cluster_.clients().size())};
      cluster_.run_for(random().below(500) * 1ms);
      const std::size_t newest = cluster_.clients().size() - 1;
      if (newest <= 4) continue;
      Client& oldest = cluster_.clients()[newest - 4];
      random().below(3) == 0 ? void(oldest.stalled = true) : cluster_.leave(oldest);
    }
  }

  std::string break_machine() {
    const std::uint32_t kind = random().below(6);
    cluster_.machine.job_cost = random().below(2) * random().below(500) * 1ms;
    if (kind <= 1) cluster_.machine.failing_allocations = 1.0 / (1U << random().below(10));
    if (kind == 2) cluster_.machine.free_memory = random().below(30) << 20;
    cluster_.disk_stalled = kind == 3;
    std::optional<FileSizeLimit> full;
    if (kind == 4) full.emplace(random().below(20'000));
    if (kind == 5) std::filesystem::remove_all(replays());

    const std::uint64_t reconnections = bystander_.session->stats().reconnections;
    churn();
    cluster_.machine = {};
    cluster_.disk_stalled = false;
    if (bystander_.playing() && bystander_.session->stats().reconnections == reconnections)
      return "";
    return "fault " + std::to_string(kind) + " cost the bystander their connection";
  }

  std::string restart() {
    // Long enough for a recording that has failed again and again to be tried once more.
    cluster_.run_for(cluster_.counters().recording_errors > errors_at_restart_ ? 65s : 3s);
    errors_at_restart_ = cluster_.counters().recording_errors;
    const sim::Tick tick = cluster_.world().tick();
    const sim::SeatId seat = bystander_.seat();
    const std::uint64_t reconnections = bystander_.session->stats().reconnections;
    if (random().below(2) == 0) cluster_.shut_down();
    cluster_.machine.job_cost = random().below(2) * random().below(2000) * 1ms;
    cluster_.restart();
    const auto is_back = [&] { return bystander_.session->stats().reconnections > reconnections; };
    if (!cluster_.run_until(is_back, 30s)) return "the bystander did not return after a restart";
    const bool same_match = cluster_.world().tick() + 120 >= tick && bystander_.seat() == seat;
    return same_match ? "" : "a restart cost the bystander their match";
  }

  std::string check_replays() const {
    std::size_t whole = 0;
    for (const auto& file : std::filesystem::directory_iterator(replays())) {
      if (file.path().extension() != ".kwr") return "left behind: " + file.path().string();
      const replays::Verdict verdict = replays::verify_replay(file);
      whole += verdict.status == replays::VerifyStatus::Ok ? 1 : 0;
      if (verdict.status != replays::VerifyStatus::Ok &&
          verdict.status != replays::VerifyStatus::Incomplete) {
        return "a replay: " + verdict.message;
      }
    }
    return whole > 0 ? "" : "no recording was finished";
  }

  std::uint64_t random_state_;
  const TempFolder folder_;
  Cluster cluster_;
  Client& bystander_;
  std::uint64_t errors_at_restart_ = 0;
};

}  // namespace

std::string survive_breakdowns(std::uint64_t seed) {
  return Evening(seed).play();
}

}  // namespace kirkwood::tests
