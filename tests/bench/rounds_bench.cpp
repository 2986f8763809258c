// Whether the results' pages, and the ticks, notice how many rounds a server has.

#include <numeric>
#include <random>

#include "server/results/results.hpp"
#include "server/room/daily.hpp"
#include "tests/bench/page_timing.hpp"
#include "tests/bench/results.hpp"
#include "tests/server/ops/running_server.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr protocol::Key kSecret{7};
constexpr int kAsks = 200;

protocol::PlayerId id_of(std::uint32_t number) {
  protocol::PlayerId id;
  std::memcpy(id.bytes.data(), &number, sizeof number);
  return id;
}

/// Over the last 100 days, in 20 rooms: of every ten, six versus rounds of four, three levels of
/// the campaign, and an attempt at today's challenge. One player is in every fifth.
replays::RoundResult made_up_round(std::uint32_t number, std::uint32_t rounds,
                                   std::mt19937& random) {
  const bool is_versus = number % 10 < 6;
  const replays::Moment ended =
      server::wall_now() - std::chrono::seconds(8'640'000) * (rounds - number) / rounds;
  replays::RoundResult result{
      .round = {.level_name = "Scrapyard",
                .last_tick = 14'400,
                .outcome = is_versus ? sim::Phase::RoundOver : sim::Phase::LevelCleared,
                .has_start = true,
                .play_ticks = static_cast<std::uint32_t>(3000 + random() % 9000)},
      .id = number,
      .room = "room-" + std::to_string(random() % 20),
      .mode = is_versus ? sim::Mode::Versus : sim::Mode::Campaign,
      .seed = server::daily_rules(kSecret, server::wall_now()).seed,
      .has_stock_rules = true,
      .stock_level = static_cast<sim::Count>(1 + random() % 12),
      .is_daily = number % 10 == 9,
      .signed_by = replays::PublicKey(),
      .started = ended,
      .ended = ended,
      .span = {{"20310517T120000Z-room-0123abcd.kwr"}}};
  const sim::SeatId seats = is_versus ? 4 : 1;
  for (sim::SeatId seat = 0; seat < seats; ++seat) {
    const auto player =
        static_cast<std::uint32_t>(seat == 0 && number % 5 == 0 ? 0 : random() % (rounds / 10));
    result.round.players.push_back({{.seat = seat,
                                     .name = "Player " + std::to_string(player),
                                     .score = static_cast<std::uint32_t>(random() % 6000),
                                     .id = id_of(player)}});
    result.round.players.back().seated_ticks = result.round.last_tick;
  }
  return result;
}

/// A server with that many rounds, and a tenth as many players, in its database.
class Archive {
 public:
  explicit Archive(std::uint32_t rounds) {
    {
      server::Results results(*server::Database::open(folder_ / "kirkwood.db", kSecret));
      std::mt19937 random(rounds);
      results.with_ledger([&](replays::Ledger& /*ledger*/) {
        for (std::uint32_t i = 0; i < rounds; ++i) results.enter(made_up_round(i, rounds, random));
      });
      results.save({});
    }
    write_file(folder_ / "server.key", protocol::key_text(kSecret));
    const auto start = Clock::now();
    server_ =
        std::make_unique<RunningServer>(Words{"--data-dir", folder_.path(), "--publish-replays",
                                              "--web-port=0", "--max-clients-per-address=0"});
    port_ = server_->web_port();
    ask("/api/rounds");
    start_ms = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  }

  double ask(const std::string& path) const { return time_page(port_, path); }

  /// The mean tick in microseconds, and the ticks skipped, while each page is asked for in turn.
  std::pair<double, double> ticks_while_asking(const Words& paths) const {
    const auto bots = server_->start_bots(16, {"--rooms=4", "--blind"});
    const auto totals = [&] {
      return std::array{server_->metric("kirkwood_tick_duration_seconds_sum"),
                        server_->metric("kirkwood_tick_duration_seconds_count"),
                        server_->metric("kirkwood_ticks_skipped_total")};
    };
    const auto before = totals();
    for (const auto end = Clock::now() + 10s; Clock::now() < end;
         std::this_thread::sleep_for(100ms)) {
      for (const std::string& path : paths) ask(path);
    }
    const auto after = totals();
    return {1e6 * (after[0] - before[0]) / (after[1] - before[1]), after[2] - before[2]};
  }

  double memory_mb() const { return server_->metric("process_resident_memory_bytes") / 1e6; }
  double file_mb() const {
    return static_cast<double>(std::filesystem::file_size(folder_ / "kirkwood.db")) / 1e6;
  }

  double start_ms = 0;

 private:
  const TempFolder folder_;
  std::unique_ptr<RunningServer> server_;
  std::uint16_t port_ = 0;
};

void measure(Results& results) {
  const Archive small(1000);
  const Archive large(100'000);
  const std::string month = server::time_text(server::wall_now() - 29 * 24h, "%Y-%m-%d");
  const Words paths{"/rounds",
                    "/rounds?room=room-3",
                    "/rounds?player=Player+0&room=room-3",
                    "/players/" + id_of(0).text(),
                    "/standings",
                    "/standings?room=room-3",
                    "/standings?since=" + month,
                    "/records",
                    "/records?level=3",
                    "/daily",
                    "/api/rounds",
                    "/api/standings",
                    "/api/records?level=3&difficulty=normal"};

  results.begin_table(
      "Pages at 1,000 and at 100,000 rounds, ms",
      {"Route", "Mean at 1,000", "Mean at 100,000", "First at 1,000", "First at 100,000"});
  for (const std::string& path : paths) {
    std::array<std::vector<double>, 2> times;
    for (int i = 0; i < kAsks; ++i) {
      times[0].push_back(small.ask(path));
      times[1].push_back(large.ask(path));
    }
    const double few = std::reduce(times[0].begin(), times[0].end()) / kAsks;
    const double many = std::reduce(times[1].begin(), times[1].end()) / kAsks;
    results.add_row({path, few, many, times[0][0], times[1][0]});
    results.require_at_most(path + " at 100,000 rounds over 1,000", many / few, 3);
  }

  results.begin_table("The server", {"Rounds", "Start, ms", "Memory, MB", "Database, MB",
                                     "Mean tick, µs", "Ticks skipped"});
  const auto describe = [&](const Archive& archive, double rounds) {
    const double memory_mb = archive.memory_mb();
    const auto [tick_us, skipped] = archive.ticks_while_asking(paths);
    results.add_row({rounds, archive.start_ms, memory_mb, archive.file_mb(), tick_us, skipped});
    return tick_us;
  };
  const double few = describe(small, 1000);
  results.require_at_most("A tick at 100,000 rounds over 1,000", describe(large, 100'000) / few,
                          1.25);
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  return kirkwood::tests::Results::run("rounds", argc, argv, kirkwood::tests::measure);
}
