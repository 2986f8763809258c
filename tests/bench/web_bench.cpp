// WebSocket beside UDP, with the real server and the real bots. docs/performance.md has the method.

#include <csignal>
#include <deque>

#include "replays/playback.hpp"
#include "tests/bench/lossy_link.hpp"
#include "tests/bench/pinning.hpp"
#include "tests/bench/results.hpp"
#include "tests/server/ops/running_server.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;

constexpr std::array<const char*, 2> kSchemes = {"udp://", "ws://"};
constexpr int kPerRoom = 8;

/// The whole server's share of a core, in percent.
double server_cpu(const std::string& scheme, int clients) {
  const TempFolder folder;
  const std::string rooms = std::to_string(clients / kPerRoom);
  pin_to(0);
  RunningServer server({"--max-clients-per-address=0", "--max-rooms=" + rooms, "--level=4",
                        "--record-dir", folder.path()});
  pin_to(1);
  Process bots({KIRKWOOD_BOTS_PROGRAM, scheme + "127.0.0.1:" + server.port(), "--blind",
                "--clients=" + std::to_string(clients), "--rooms=" + rooms});
  if (!eventually([&] { return server.metric("kirkwood_clients") >= clients; })) {
    throw std::runtime_error("the bots did not join: " + bots.err());
  }
  std::this_thread::sleep_for(2s);
  const double before = server.metric("process_cpu_seconds_total");
  std::this_thread::sleep_for(10s);
  const double used_s = server.metric("process_cpu_seconds_total") - before;
  bots.signal(SIGTERM);
  if (bots.wait().exit_code != 0) throw std::runtime_error("bots were dropped: " + bots.err());
  return 100 * used_s / 10;
}

void measure_cost(Results& results) {
  results.begin_table("The server's CPU", {"Clients", "UDP, %", "WebSocket, %", "Ratio"});
  for (const int clients : {16, 400}) {
    const double udp = server_cpu(kSchemes[0], clients);
    const double web = server_cpu(kSchemes[1], clients);
    results.add_row({cell(clients), udp, web, web / udp});
    results.require_at_most(
        "A WebSocket client's cost over a UDP client's, of " + std::to_string(clients), web / udp,
        2);
  }
}

struct Range {
  const char* targets;
  const char* mode;
  const char* bots;
  const char* level;  ///< It has one kind of target, and no pickups.
  sim::EventKind hit;
};

constexpr std::array kRanges = {
    Range{"asteroids", "field", "0", "pickup.chance = 0\n[[asteroids]]\ncount = 400\nrank = 2\n",
          sim::EventKind::AsteroidHit},
    Range{"ships", "versus", "3", "versus.score_limit = 100000000\n[[asteroids]]\ncount = 0\n",
          sim::EventKind::ShipHit}};

struct Marksmanship {
  double shots = 0;
  double hits = 0;
};

/// Those of the remote players, from the server's own recordings.
Marksmanship count_hits(const std::filesystem::path& folder, sim::EventKind hit) {
  Marksmanship count;
  for (const std::filesystem::path& file : replays_in(folder)) {
    auto reader = replays::Reader::open(file);
    if (!reader) throw std::runtime_error(reader.error().message);
    const replays::Index index = reader->index();
    sim::Simulation simulation(reader->header().rules);
    const sim::Ships& ships = simulation.world().ships;
    const auto note_last_step = [&](const sim::TickInput&) {
      const std::uint32_t just_fired = sim::to_ticks(simulation.world().tuning().gun_interval_s);
      for (const sim::Slot seat : ships.live()) {
        if (ships.bot[seat] != 0) continue;
        if (ships.is_flying(seat) && ships.reload_ticks[seat] == just_fired) ++count.shots;
        count.hits += std::ranges::count_if(simulation.events(), [&](const sim::Event& event) {
          return event.kind == hit && event.seat == seat;
        });
      }
    };
    if (replays::play(*reader, index.keyframes.at(0), index.last_tick, simulation,
                      note_last_step)) {
      throw std::runtime_error(file.string() + " does not verify");
    }
  }
  return count;
}

/// One server, and a bot in each of its rooms.
class Trial {
 public:
  Trial(const LossyLink& link, const Range& range, const std::string& scheme, int port)
      : hit_(range.hit) {
    write_file(folder_ / "level.toml", range.level);
    link.enter_server_side();
    server_.emplace(Words{KIRKWOOD_SERVER_PROGRAM, "--bind", LossyLink::kServerIp, "--port",
                          std::to_string(port), "--http-port=0", "--max-clients-per-address=0",
                          "--mode", range.mode, "--bots", range.bots, "--level",
                          folder_ / "level.toml", "--record-dir", folder_.path()});
    if (!server_->wait_for_line("listening on")) throw std::runtime_error(server_->err());
    link.enter_client_side();
    bots_.emplace(Words{KIRKWOOD_BOTS_PROGRAM,
                        scheme + LossyLink::kServerIp + ":" + std::to_string(port), "--clients=16",
                        "--rooms=16", "--seconds=60"});
  }

  Marksmanship finish() {
    if (bots_->wait(120s).exit_code != 0) throw std::runtime_error(bots_->err());
    server_->signal(SIGTERM);
    server_->wait();
    return count_hits(folder_.path(), hit_);
  }

 private:
  sim::EventKind hit_;
  TempFolder folder_;
  std::optional<Process> server_;
  std::optional<Process> bots_;
};

void measure_hit_rates(Results& results) {
  results.begin_table("Hits per shot at a round trip of 80 ms",
                      {"Targets", "Loss, %", "UDP shots", "UDP hits, %", "WebSocket shots",
                       "WebSocket hits, %", "Ratio"});
  for (const double loss : {0.0, 0.01, 0.05}) {
    const LossyLink link(40ms, loss);
    std::deque<Trial> trials;
    for (const Range& range : kRanges) {
      for (const char* scheme : kSchemes)
        trials.emplace_back(link, range, scheme, 7000 + trials.size());
    }
    for (std::size_t i = 0; i < kRanges.size(); ++i) {
      const Marksmanship udp = trials[2 * i].finish();
      const Marksmanship web = trials[2 * i + 1].finish();
      results.add_row({kRanges[i].targets, 100 * loss, udp.shots, 100 * udp.hits / udp.shots,
                       web.shots, 100 * web.hits / web.shots,
                       web.hits / web.shots * udp.shots / udp.hits});
    }
  }
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  using namespace kirkwood::tests;
  return Results::run("web", argc, argv, [](Results& results) {
    measure_cost(results);
    measure_hit_rates(results);
  });
}
