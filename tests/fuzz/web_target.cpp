#include "tests/fuzz/web_target.hpp"

#include <sstream>

#include "server/http/fields.hpp"
#include "server/web/results_desk.hpp"
#include "server/web/site.hpp"
#include "sim/base/assert.hpp"
#include "sim/url/url.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

/// A versus round and a record, by a player whose id is all zeros.
const server::ResultsDesk& desk_in(const TempFolder& folder) {
  static server::Results results(*server::Database::open(std::nullopt, {}));
  static server::RoundReplays replays(folder.path(), {});
  static const server::ResultsDesk desk(results, replays, {});
  results.with_ledger([](replays::Ledger& ledger) {
    for (const sim::Mode mode : {sim::Mode::Versus, sim::Mode::Campaign}) {
      ledger.add({.round = {.outcome = sim::Phase::Victory,
                            .players = {{{.name = "a", .id = protocol::PlayerId()}}}},
                  .id = static_cast<std::uint64_t>(mode),
                  .room = "a",
                  .mode = mode,
                  .has_stock_rules = true,
                  .stock_level = 1,
                  .signed_by = replays::PublicKey(),
                  .ended = replays::Moment(),
                  .span = {{"gone.kwr"}}});
    }
  });
  results.note_filled();
  return desk;
}

}  // namespace

int play_to_web(std::string_view input) {
  using namespace server;
  static const TempFolder folder;
  static Site site({.server_name = "a",
                    .password = "sesame",
                    .replay_folder = folder.path(),
                    .results = &desk_in(folder)},
                   {{"play.html", "{{files}}"}}, [] { return Status{.rooms = {{.name = "a"}}}; });
  static protocol::Time now{};
  now += std::chrono::minutes(1);  // so that no input is refused for those before it

  HttpRequest request;
  std::string target;
  std::istringstream lines{std::string(input)};
  auto& headers = request.headers;
  for (std::string* part :
       {&request.method, &target, &headers["cookie"], &headers["authorization"],
        &headers["accept-encoding"], &headers["x-forwarded-for"], &request.body}) {
    std::getline(lines, *part);
  }
  request.url = sim::parse_url("http://a" + target).value_or(sim::Url{});
  if (std::string origin; std::getline(lines, origin)) headers["origin"] = origin;
  const std::string& forwarded = headers["x-forwarded-for"];
  request.from.ip =
      client_behind({}, forwarded, parse_networks(request.body).value_or(std::vector<Network>(1)));
  const HttpReply first = site.answer(request, now);
  const HttpReply reply = first.later ? first.later() : first;
  KIRKWOOD_ASSERT(reply.file.empty());
  const std::string text(input.substr(0, input.find('\0')));
  KIRKWOOD_ASSERT(sim::form_value("a=" + sim::percent_encoded(text), "a") == text);
  KIRKWOOD_ASSERT(Html(input).markup().find_first_of("<>\"'") == std::string::npos);
  return reply.status;
}

std::vector<std::string> web_seeds() {
  const std::string rest =
      "\nkirkwood-0=1\nBasic YTpzZXNhbWU=\ngzip;q=0.5\n[::1]:80, 10.0.0.1\n::/0";
  return {"GET\n/?page=2" + rest,
          "GET\n/api/rooms" + rest,
          "HEAD\n/api/replays?a=%20&page=1" + rest,
          "GET\n/rounds?player=a&room=a&page=1" + rest,
          "GET\n/api/standings?since=1970-01-01&until=2031-05-17T20:00:00%2B01:00" + rest,
          "GET\n/records?level=1&difficulty=normal" + rest,
          "GET\n/daily?day=2020-02-29" + rest,
          "GET\n/players/00000000000000000000" + rest,
          "GET\n/play?room=a" + rest,
          "GET\n/replays/a%2Ekwr" + rest,
          "POST\n/sign-in\n\n\n\n\npassword=sesam%65\nhttp://a"};
}

}  // namespace kirkwood::tests
