// Whether a huge record folder, and the pages that list it, slow the health check and the game's
// page.

#include <numeric>

#include "tests/bench/page_timing.hpp"
#include "tests/bench/results.hpp"
#include "tests/server/ops/running_server.hpp"
#include "tests/server/storage/recorded_match.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr int kReplays = 100'000;
constexpr int kFrontPages = 30;
constexpr auto kTurn = 15s;

struct Times {
  double mean() const { return std::reduce(ms.begin(), ms.end()) / static_cast<double>(ms.size()); }
  double percentile(std::size_t percent) {
    std::ranges::sort(ms);
    return ms[(ms.size() - 1) * percent / 100];
  }

  std::vector<double> ms;
};

struct Probes {
  void take_turn(RunningServer& server, std::uint16_t web_port) {
    for (const auto end = Clock::now() + kTurn; Clock::now() < end;
         std::this_thread::sleep_for(10ms)) {
      health.ms.push_back(time_page(server.http_port(), "/healthz"));
      play.ms.push_back(time_page(web_port, "/play"));
    }
  }

  Times health;
  Times play;
};

/// Each loads the whole front page every 5 s, which is more than an open one asks for.
std::vector<std::jthread> open_pages(std::uint16_t web_port, std::uint16_t http_port,
                                     const std::string& token) {
  std::vector<std::jthread> pages;
  pages.reserve(kFrontPages + 1);
  for (int i = 0; i < kFrontPages; ++i) {
    pages.emplace_back([=](const std::stop_token& stop) {
      std::this_thread::sleep_for(5000ms * i / kFrontPages);
      for (; !stop.stop_requested(); std::this_thread::sleep_for(5s)) time_page(web_port, "/");
    });
  }
  pages.emplace_back([=](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(2s))
      time_page(http_port, "/admin/overview", token);
  });
  return pages;
}

void measure(Results& results) {
  const TempFolder folder;
  const TempFolder scratch;
  const std::string replay =
      read_file(RecordedMatch(scratch.path(), 1).add_part({}, replays::Ending::Finished));
  for (int i = 0; i < kReplays; ++i)
    write_file(folder / name_from(std::chrono::seconds(i)), replay);
  RunningServer server({"--record-dir", folder.path(), "--publish-replays", "--web-port=0",
                        "--admin-token-file", scratch / "token", "--max-clients-per-address=0"});
  const std::uint16_t web_port = server.web_port();
  std::string token = read_file(scratch / "token");
  token.resize(token.find('\n'));

  // The first busy turn includes the first listings, which open every file.
  Probes idle;
  Probes busy;
  for (int turn = 0; turn < 2; ++turn) {
    idle.take_turn(server, web_port);
    std::vector<std::jthread> pages = open_pages(web_port, server.http_port(), token);
    busy.take_turn(server, web_port);
    for (std::jthread& page : pages) page.request_stop();
  }

  results.begin_table(
      "100,000 replays, with 30 front pages and the admin page open, ms",
      {"Route", "Idle mean", "Mean", "Idle 99th percentile", "99th percentile", "Longest"});
  const auto compare = [&](const std::string& route, Times& before, Times& after) {
    results.add_row({route, before.mean(), after.mean(), before.percentile(99),
                     after.percentile(99), after.percentile(100)});
    results.require_at_most("The mean of " + route + " over its idle one",
                            after.mean() / before.mean(), 5);
  };
  compare("/healthz", idle.health, busy.health);
  compare("/play", idle.play, busy.play);
}

}  // namespace
}  // namespace kirkwood::tests

int main(int argc, char** argv) {
  return kirkwood::tests::Results::run("pages", argc, argv, kirkwood::tests::measure);
}
