// Results through the real server, its pages and its `admin` command.

#include "server/results/results.hpp"
#include "client/bots/bot.hpp"
#include "replays/provenance/provenance.hpp"
#include "server/results/round_replays.hpp"
#include "server/room/daily.hpp"
#include "sim/os/clock.hpp"
#include "tests/replays/signed_match.hpp"
#include "tests/server/admin/admin_fixture.hpp"

namespace kirkwood::tests {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::Not;

/// Clients that say that people fly them.
class Visitors {
 public:
  explicit Visitors(const std::string& port)
      : server_({{protocol::ipv4({127, 0, 0, 1}), static_cast<std::uint16_t>(std::stoi(port))}}) {}

  const protocol::Session& add(const std::string& name, const std::string& room) {
    protocol::SessionOptions options{
        .join = {.room = room, .names = {name}, .token = protocol::random_key()}};
    options.secret = protocol::sha256(protocol::bytes_of(name));
    bots_.push_back(std::make_unique<client::Bot>(loop_, server_, options, client::LinkQuality(),
                                                  bots_.size(), os::steady_now()));
    return bots_.back()->session();
  }

  bool play_until(const std::function<bool()>& holds) {
    const protocol::Time end = os::steady_now() + 90s;
    while (!holds() && os::steady_now() < end) {
      for (const protocol::Time look = os::steady_now() + 100ms; os::steady_now() < look;) {
        for (const auto& bot : bots_) bot->update(os::steady_now());
        loop_.wait(os::steady_now() + 5ms);
      }
    }
    return holds();
  }

 private:
  client::SocketLoop loop_;
  client::ServerAddresses server_;
  std::vector<std::unique_ptr<client::Bot>> bots_;
};

std::string last_result_of(const protocol::Session& session) {
  std::string text;
  for (std::uint64_t line = session.chat().begin(); line < session.chat().end(); ++line) {
    if (session.chat()[line].is_result) text = session.chat()[line].text.view();
  }
  return text;
}

class ServerResults : public Admin {
 protected:
  /// With a key that the test has too.
  void restart(const std::string& settings = "") {
    server_->stop();
    write_file(folder_ / "known.key", protocol::key_text(secret_));
    configure(
        "key_file = 'known.key'\nresume = 'replays'\npublish_replays = true\nbots = 0\n"
        "max_clients_per_address = 0\n" +
        settings);
    start();
  }

  server::HttpReply get(const std::string& path) {
    const auto reply =
        server::http_request(server::HttpMethod::Get, "127.0.0.1", server_->web_port(), path, 30s);
    return reply ? *reply : server::HttpReply{0};
  }
  json api(const std::string& route) { return json::parse(get("/api/" + route).body); }

  /// The `stats` of a replay that must verify, and be signed by this server.
  json rounds_in(const std::string& url) {
    const fs::path file = folder_ / "download.kwr";
    write_file(file, get('/' + url).body);
    const std::string key = json::parse(server_->get("/status").body)["signing_key"];
    const ProgramResult verdict =
        run_program({KIRKWOOD_REPLAY_PROGRAM, "verify", file, "--signed-by", key});
    EXPECT_EQ(verdict.exit_code, 0) << verdict.out << verdict.err;
    return json::parse(
        run_program({KIRKWOOD_REPLAY_PROGRAM, "stats", "--json", file}).out)["rounds"];
  }

  /// As if this server had hosted it, a minute after the last.
  void hosted(sim::Rules rules, const std::vector<std::pair<std::string, std::uint8_t>>& players,
              SignedMatch::Options options = {}, std::optional<protocol::Key> signer = {}) {
    options.start += std::chrono::minutes(++hosted_);
    SignedMatch match(replays_, signer.value_or(secret_), std::move(rules), options);
    sim::SeatId seat = 0;
    for (const auto& [name, id] : players) match.seat(seat++, name, id);
    match.run_round();
    match.stop(replays::Ending::Finished);
  }

  void host_a_league() {
    hosted(stock_versus(40, 1), {{"<b>Ann</b>", 1}, {"Bo", 2}, {"Cy", 3}}, {"<i>league"});
    hosted(stock_versus(40, 2, true), {{"<b>Ann</b>", 1}, {"Bo", 2}});
    hosted(stock_versus(5, 3), {{"Hidden", 4}, {"Bo", 2}}, {"den", {.unlisted = true}});
    hosted(stock_versus(5, 4), {{"Forger", 5}, {"Bo", 2}}, {}, protocol::Key{9});
    hosted(stock_campaign(1, 1), {{"Bo", 2}});
    hosted(stock_campaign(1, 2), {{"Cy", 3}});
    restart();
  }

  json tables() { return {api("rounds"), api("standings"), api("records")}; }

  const protocol::Key secret_{7};
  const fs::path replays_ = folder_ / "replays";
  int hosted_ = 0;
};

TEST_F(ServerResults, ARoundHasItsReplayWhileTheRoomPlaysOnThoughACrashAndARestartFellInIt) {
  restart("time_limit = 8\n");
  server_->stop();
  const ReservedPort port;
  const Words flags{"--config", config_, "--web-port=0", "--port=" + port.text()};
  server_.emplace(flags);
  Visitors visitors(server_->port());
  const protocol::Session& ann = visitors.add("Ann", "main");
  visitors.add("Bo", "main");
  for (const int signal : {SIGKILL, SIGTERM}) {
    ASSERT_TRUE(visitors.play_until([&] { return server_->metric("kirkwood_ticks_total") > 200; }));
    server_->process().signal(signal);
    server_->process().wait();
    server_.emplace(flags);
  }
  ASSERT_TRUE(visitors.play_until([&] { return !last_result_of(ann).empty(); }));
  EXPECT_THAT(last_result_of(ann),
              testing::MatchesRegex(R"(Rating [0-9]+ \([-+][0-9]+\), place . of 2\.)"));

  json round = api("rounds")["rounds"].at(0);
  EXPECT_TRUE(visitors.play_until([&] {
    return ann.replica().replay_link().view().ends_with(round["id"].get<std::string>() + ".kwr");
  }));
  const json own = rounds_in(round["replay"]);
  round.erase("replay");
  round.erase("struck");
  EXPECT_EQ(own, json::array({round}));
  EXPECT_EQ(round["first_tick"], 0);
  EXPECT_EQ(round["players"][0]["player_id"],
            players(2)[round["players"][0]["name"] == "Ann" ? 0 : 1]["player_id"]);

  // Its three parts are published as one match, which any part's link leads to.
  succeeding({"close", "main"});
  ASSERT_TRUE(eventually([&] {
    const json listed = api("replays")["replays"];
    return listed.size() == 1 &&
           listed[0]["name"] == replays_in(replays_).at(2).filename().string();
  }));
  EXPECT_EQ(rounds_in("replays/" + replays_in(replays_)[0].filename().string())[0], round);
}

TEST_F(ServerResults, AreRebuiltFromTheReplaysAndTheToolGivesTheSameTables) {
  host_a_league();
  const json before = tables();
  ASSERT_EQ(before[0]["rounds"].size(), 4U);
  ASSERT_EQ(before[2]["records"].size(), 2U);
  restart();
  EXPECT_EQ(tables(), before) << "from the database";
  server_->stop();
  ASSERT_TRUE(fs::remove(folder_ / "kirkwood.db"));
  start();
  EXPECT_EQ(tables(), before) << "from the replays";

  const std::string key = protocol::key_text(replays::SigningKey(secret_).public_key());
  json offline = json::parse(
      run_program({KIRKWOOD_REPLAY_PROGRAM, "standings", replays_, "--json", "--signed-by", key})
          .out);
  json records = before[2]["records"];
  for (json& row : offline["records"]) row.erase("files");
  for (json& row : records) row.erase("replay");
  EXPECT_EQ(offline["players"], before[1]["players"]);
  EXPECT_EQ(offline["records"], records);
}

TEST_F(ServerResults, ShowNothingPrivateOrForeignAndNamesStayText) {
  host_a_league();
  const std::string ann = player_numbered(1).text();
  for (const std::string& path :
       Words{"/rounds", "/rounds?player=" + ann, "/standings", "/players/" + ann,
             "/standings?room=%3Ci%3Eleague&since=2031-05-17&until=2031-05-17"}) {
    const std::string page = get(path).body;
    EXPECT_THAT(page, HasSubstr("&#60;b&#62;Ann")) << path;
    for (const char* never : {"<b>Ann", "<i>league", "Hidden", "Forger"})
      EXPECT_THAT(page, Not(HasSubstr(never))) << path;
  }
  EXPECT_EQ(get("/players/" + player_numbered(4).text()).status, 404);
  EXPECT_EQ(api("rounds?room=den").at("rounds").size(), 0U);
  EXPECT_EQ(api("rounds?player=BO&room=main")["rounds"].size(), 2U);
  EXPECT_EQ(api("standings?since=2031-05-18").at("players").size(), 0U);
  EXPECT_EQ(api("records?level=1&difficulty=hard").at("records").size(), 0U);
  for (const char* wrong : {"/api/rounds?page=0", "/standings?since=May", "/api/records?level=13"})
    EXPECT_EQ(get(wrong).status, 400) << wrong;

  const json hidden = succeeding({"rounds", "--room=den"})["rounds"].at(0);
  const std::string url = hidden["replay"];
  EXPECT_EQ(get('/' + url).status, 404);
  EXPECT_THAT(answer_to(server_->http_port(), "GET", "/admin/" + url, bearer()),
              HasSubstr(" 200 OK"));
  EXPECT_EQ(succeeding({"replays", "--search=LEAGUE"})["replays"].size(), 1U);

  const std::string published = api("rounds")["rounds"][0]["replay"];
  server_->stop();
  configure("key_file = 'known.key'\n");
  start();
  for (const std::string& path :
       Words{"/rounds", "/api/standings", "/daily", "/players/" + ann, '/' + published})
    EXPECT_EQ(get(path).status, 404) << path;
}

TEST_F(ServerResults, OutlastPruningWhichSparesARecordsReplay) {
  host_a_league();
  ASSERT_TRUE(eventually([&] { return replays_in(replays_ / "records").size() == 2; }));
  for (std::size_t stale = 0; stale < server::kMaxRecordFiles; ++stale)
    write_file(replays_ / "records" / server::round_replay_name(stale), "");
  hosted(stock_campaign(1, 3), {{"Di", 6}});
  restart();
  const json standings = api("standings");
  ASSERT_TRUE(
      eventually([&] { return !fs::exists(replays_ / "records" / server::round_replay_name(2)); }));
  server_->stop();
  EXPECT_EQ(replays_in(replays_ / "records").size(), server::kMaxRecordFiles);
  for (const fs::path& file : replays_in(replays_)) fs::remove(file);
  start();
  EXPECT_EQ(api("standings"), standings);
  EXPECT_EQ(api("rounds?player=" + player_numbered(1).text())["rounds"].at(0).at("replay"),
            nullptr);
  const json record = api("records")["records"].at(0);
  EXPECT_EQ(rounds_in(record["replay"]).at(0)["play_ticks"], record["play_ticks"]);
}

TEST_F(ServerResults, StrikingAndForgettingLastOverARestart) {
  host_a_league();
  const std::string fastest = api("records")["records"].at(0)["id"];
  EXPECT_THAT(failing({"strike", "0123456789abcdef"}), HasSubstr("no round has the id"));
  succeeding({"strike", fastest});
  succeeding({"forget", player_numbered(1).text()});
  const json after = tables();
  EXPECT_EQ(after[1]["players"].size(), 2U);
  EXPECT_EQ(after[2]["records"].size(), 1U);
  EXPECT_THAT(after.dump() + read_file(folder_ / "kirkwood.db"), Not(HasSubstr("<b>Ann")));
  restart();
  EXPECT_EQ(tables(), after);
}

TEST_F(ServerResults, StrikingAndForgettingOutlastTheDatabase) {
  const SignedMatch::Options earlier{.start = replays::moment_now() - 1h};
  hosted(stock_versus(5, 1), {{"Ann", 1}, {"Bo", 2}}, earlier);
  hosted(stock_campaign(1, 1), {{"Ann", 1}}, earlier);
  hosted(stock_versus(5, 2), {{"Bo", 2}, {"Cy", 3}}, earlier);
  restart();
  const std::string newest = api("rounds")["rounds"].at(0)["id"];
  const fs::path database = folder_ / "kirkwood.db";
  const fs::path backup = folder_ / "backup.db";
  succeeding({"strike", newest});
  succeeding({"backup", backup});
  succeeding({"forget", player_numbered(1).text()});
  const json after = tables();
  ASSERT_EQ(after[0]["rounds"].size(), 2U);
  EXPECT_THAT(read_file(folder_ / "kirkwood.db.revisions"),
              Not(HasSubstr(player_numbered(1).text())));

  server_->stop();
  ASSERT_TRUE(fs::remove(database));
  start();
  EXPECT_EQ(tables(), after) << "from the replays";
  server_->stop();
  fs::rename(backup, database);
  start();
  EXPECT_EQ(tables(), after) << "from an older backup";
}

TEST_F(ServerResults, EachPlayerHasTheirOwnAttemptAtTheSameDailyChallenge) {
  // Yesterday's, so that midnight cannot fall into the test.
  const server::WallTime yesterday = server::wall_now() - 24h;
  const auto attempt = [&](const char* name, std::uint8_t player, server::WallTime day) {
    hosted(server::daily_rules(secret_, day), {{name, player}},
           {"daily:" + player_numbered(player).text()});
  };
  attempt("Ann", 1, yesterday);
  attempt("Ann", 1, yesterday);
  attempt("Bo", 2, yesterday);
  attempt("Cy", 3, yesterday - 24h);
  restart();
  const json runs = api("daily?day=" + server::time_text(yesterday, "%Y-%m-%d"))["runs"];
  ASSERT_EQ(runs.size(), 2U);
  EXPECT_EQ(rounds_in(runs[1]["replay"])[0]["players"][0]["name"], "Bo");
  EXPECT_EQ(get("/daily?day=2199-01-01").status, 404);
  EXPECT_THAT(get("/daily").body, HasSubstr("play?room=daily-challenge"));

  Visitors visitors(server_->port());
  const protocol::Session& ann = visitors.add("Ann", "daily-challenge");
  ASSERT_TRUE(visitors.play_until([&] { return ann.replica().ready(); }));
  const protocol::Session& bo = visitors.add("Bo", ann.replica().room());  // by her link
  ASSERT_TRUE(visitors.play_until([&] { return bo.replica().ready(); }));
  EXPECT_NE(bo.replica().room(), ann.replica().room());
  EXPECT_EQ(bo.replica().level().name, api("daily")["level_name"].get<std::string>());
  EXPECT_EQ(api("rooms").at("rooms").size(), 0U);
}

TEST_F(ServerResults, OneWhoIsForgottenInMidRoundStaysSoAfterARestart) {
  restart();
  const sim::Rules rules = stock_versus(5);
  EXPECT_EQ(admin({"forget", player_numbered(1).text()}).exit_code, 1);  // Nothing is stored yet.
  hosted(rules, {{"Ann", 1}, {"Bo", 2}}, {.start = replays::moment_now() - 1h});
  restart();
  EXPECT_EQ(api("rounds")["rounds"].at(0)["players"][0]["name"], "(forgotten)");
}

TEST_F(ServerResults, AMatchThatIsResumedFromAToolsFileHasNoStockRules) {
  restart();
  const fs::path made = folder_ / "made.kwr";
  run_program({KIRKWOOD_REPLAY_PROGRAM, "record", "-o", made, "--ticks=200", "--mode=campaign"});
  ASSERT_TRUE(replays::read_provenance(made).has_stock_rules);
  server_.emplace(Words{"--config", config_, "--no-web", "--resume", made});
  ASSERT_TRUE(eventually([&] { return !replays_in(replays_).empty(); }));
  server_->stop();
  EXPECT_FALSE(replays::read_provenance(replays_in(replays_)[0]).has_stock_rules);
}

TEST_F(ServerResults, TheirMemoryIsInTheLog) {
  EXPECT_THAT(server_->process().err(), testing::ContainsRegex("worst-case .*results .* 229 MiB"));
}

/// A record by player 1.
void enter_clear(server::Results& results, std::uint64_t id) {
  results.with_ledger([&](replays::Ledger& /*ledger*/) {
    results.enter({.round = {.outcome = sim::Phase::LevelCleared,
                             .players = {{{.id = player_numbered(1)}}},
                             .has_start = true},
                   .id = id,
                   .mode = sim::Mode::Campaign,
                   .has_stock_rules = true,
                   .stock_level = 1,
                   .signed_by = replays::PublicKey(),
                   .ended = replays::Moment(std::chrono::seconds(id))});
  });
  results.save({});
}

struct StoredResults : testing::Test {
  StoredResults() { results.note_filled(); }

  /// The ids that a server which starts now would list, negative for those that are struck.
  std::vector<int> reloaded() const {
    server::Results again(*server::Database::open(file, {}));
    EXPECT_TRUE(again.load());
    again.note_filled();
    std::vector<int> ids;
    again.look([&](const replays::Ledger& ledger) {
      for (const replays::RoundResult* result : ledger.rounds({}, 0, 100))
        ids.push_back(static_cast<int>(result->id) * (result->is_struck ? -1 : 1));
    });
    return ids;
  }

  TempFolder folder;
  fs::path file = folder / "kirkwood.db";
  fs::path revisions = folder / "kirkwood.db.revisions";
  server::Results results{*server::Database::open(file, {})};
};

TEST_F(StoredResults, AreAllWrittenAgainIfTheFileIsDamagedOrDeletedMeanwhile) {
  enter_clear(results, 1);
  write_file(file, std::string(8192, 'x'));
  enter_clear(results, 2);
  EXPECT_THAT(reloaded(), testing::ElementsAre(2, 1));
  fs::remove(file);
  enter_clear(results, 3);
  EXPECT_THAT(reloaded(), testing::ElementsAre(3, 2, 1));
}

TEST_F(StoredResults, LinesOfTheRevisionsThatMakeNoSenseAreSkippedAndKept) {
  for (const int id : {1, 2, 3}) enter_clear(results, id);
  const std::string lines = "later 1\nforgotten 0 x\nstruck 0000000000000001\r\nstruck 000";
  write_file(revisions, lines);
  EXPECT_TRUE(*results.strike(3));
  EXPECT_FALSE(*results.strike(4));
  EXPECT_EQ(read_file(revisions), lines + "\nstruck 0000000000000003\n");
  EXPECT_THAT(reloaded(), testing::ElementsAre(-3, 2, -1));
}

TEST_F(StoredResults, NothingIsLoadedOrRevisedWhileTheRevisionsCannotBeRead) {
  enter_clear(results, 1);
  fs::create_directory(revisions);
  EXPECT_THAT(results.strike(1).error().message, HasSubstr(revisions.string()));
  EXPECT_FALSE(results.forget(player_numbered(1)));
  EXPECT_FALSE(server::Results(*server::Database::open(file, {})).load());
  fs::remove(revisions);
  EXPECT_THAT(reloaded(), testing::ElementsAre(1));
}

TEST(ResultsBounds, TheOldestRoundsGoButNoRecord) {
  const auto database = *server::Database::open(std::nullopt, {});
  const auto ids_in = [](server::Results& results) {
    results.note_filled();
    return results.look([](const replays::Ledger& ledger) {
      return std::tuple(ledger.size(), ledger.find(1) != nullptr, ledger.find(2) != nullptr);
    });
  };
  server::Results results(database, 20);
  for (std::uint64_t id = 1; id <= 21; ++id) enter_clear(results, id);
  EXPECT_EQ(ids_in(results), std::tuple(18U, true, false));
  server::Results again(database);
  ASSERT_TRUE(again.load());
  EXPECT_EQ(ids_in(again), ids_in(results));
}

}  // namespace
}  // namespace kirkwood::tests
