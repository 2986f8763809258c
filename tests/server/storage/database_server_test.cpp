// The database in a real server, with real clients on loopback.

#include <sys/wait.h>

#include <csignal>
#include <list>

#include "protocol/net/sockets.hpp"
#include "protocol/secure/channel.hpp"
#include "protocol/session/session.hpp"
#include "sim/os/clock.hpp"
#include "tests/server/ops/running_server.hpp"
#include "tests/server/storage/database_fixture.hpp"
#include "tests/support/machine_needs.hpp"

namespace kirkwood::tests {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using protocol::EndCause;
using protocol::Intent;
using protocol::Request;
using protocol::SessionState;
using testing::HasSubstr;

constexpr const char* kPassword = "open sesame";
constexpr const char* kErrors = "kirkwood_database_errors_total";

/// A player's game, with a socket of its own.
class Game {
 public:
  Game(const std::string& port, protocol::SessionOptions options)
      : session(std::move(options), os::steady_now()),
        server_{protocol::ipv4({127, 0, 0, 1}), static_cast<std::uint16_t>(std::stoi(port))},
        socket_(std::move(*protocol::UdpSocket::open("127.0.0.1", 0))) {}

  void pump() {
    socket_->receive([&](protocol::Bytes datagram, const protocol::Path&) {
      session.receive(datagram, os::steady_now());
    });
    session.update(
        os::steady_now(),
        [](const protocol::View&, sim::SeatId, std::size_t) { return sim::Input(); },
        [&](protocol::Bytes datagram) { socket_->send({server_}, datagram); });
    session.clear_events();
  }
  void leave() {
    session.leave([&](protocol::Bytes datagram) { socket_->send({server_}, datagram); });
  }

  /// Whether it is in, and has been told of the room and of itself.
  bool plays() const {
    return session.state() == SessionState::Playing && !replica().facts().levels.empty() &&
           replica().roster()[seat()].present;
  }
  bool has_ended() const { return session.state() == SessionState::Ended; }
  /// None while it is in.
  std::optional<EndCause> ending() const {
    return has_ended() ? std::optional(session.ending().cause) : std::nullopt;
  }
  bool owns_room() const { return replica().people().owner == seat(); }
  std::string name() const { return std::string(replica().roster()[seat()].name.view()); }
  const protocol::Replica& replica() const { return session.replica(); }

  protocol::Session session;

 private:
  sim::SeatId seat() const { return replica().seats()[0]; }

  protocol::Address server_;
  std::unique_ptr<protocol::UdpSocket> socket_;
};

/// The database has a folder to itself, so that a full disk spares the key and the replays.
struct ServersDatabase : DatabaseFixture {
  TempFolder data;
  ReservedPort port;
  std::optional<RunningServer> server;
  std::list<Game> games;

  void start() {
    server.emplace(Words{"--data-dir", data.path(), "--database", file, "--port", port.text()});
  }
  void stop(int signal) {
    server->process().signal(signal);
    EXPECT_EQ(server->process().wait().exit_code, signal == SIGKILL ? 128 + SIGKILL : 0);
  }

  template <class Condition>
  bool play_until(Condition holds) {
    const auto play = [&] {
      for (Game& game : games) game.pump();
      return holds();
    };
    return eventually(play, {.longest_pause = 5ms});
  }

  /// A new game of the player `who`, once it is in or refused. They go by that name unless `join`
  /// has another.
  Game& arrive(const std::string& who, protocol::JoinRequest join = {}) {
    if (join.names.empty()) join.names = {who};
    Game& game = games.emplace_back(
        port.text(), protocol::SessionOptions{.join = join,
                                              .secret = protocol::sha256(protocol::bytes_of(who))});
    EXPECT_TRUE(play_until([&] { return game.plays() || game.has_ended(); })) << who;
    return game;
  }
  Game& enter_den(const std::string& who, const std::string& password = kPassword) {
    return arrive(who, {.room = "den", .intent = Intent::Enter, .room_password = password});
  }
  /// Ann makes a locked room, and plays there for long enough to have a replay to resume.
  Game& make_den() {
    Game& ann =
        arrive("Ann", {.room = "den",
                       .spec = {.mode = sim::Mode::Versus,
                                .bots = 1,
                                .options = sim::MatchOptions{.score_limit = 7, .warm_up = true}},
                       .intent = Intent::Make,
                       .room_password = kPassword});
    EXPECT_TRUE(plays_on(ann, 150)) << ann.session.explanation();
    return ann;
  }
  void remove(Game& owner, Game& other) {
    owner.session.request(
        {.kind = Request::Kind::Remove, .text = protocol::ChatText(other.name())});
    EXPECT_TRUE(play_until([&] { return other.ending() == EndCause::Removed; }));
  }

  bool plays_on(Game& game, sim::Tick ticks = 30) {
    const sim::Tick goal = game.replica().snapshot_tick() + ticks;
    return play_until([&] { return game.has_ended() || game.replica().snapshot_tick() >= goal; }) &&
           game.plays();
  }
  bool comes_back(Game& game) {
    const std::uint64_t before = game.session.stats().reconnections;
    return play_until([&] {
             return game.has_ended() ||
                    (game.session.stats().reconnections > before && game.plays());
           }) &&
           game.plays();
  }
  bool stores(const std::string& rows, std::int64_t count = 1) {
    return play_until([&] { return rows_in(rows) == count; });
  }
  bool counts_an_error() {
    return play_until([&] { return server->metric(kErrors) > 0; });
  }

  /// Whatever they say, a stranger without the password is not seated with Ann.
  void expect_den_shut() {
    for (const Intent intent : {Intent::Enter, Intent::EnterOrMake}) {
      EXPECT_TRUE(arrive("Eve", {.room = "den", .intent = intent}).has_ended());
    }
    EXPECT_TRUE(enter_den("Eve", "a guess").has_ended());
  }

  void expect_all_to_outlast(int signal) {
    start();
    Game& ann = make_den();
    remove(ann, enter_den("Bo"));
    arrive("Cy").leave();
    ASSERT_TRUE(stores("rooms WHERE json_array_length(record, '$.removed') = 1"));
    ASSERT_TRUE(stores("players", 3));
    stop(signal);
    start();

    // Ann's game is held still, so the others come first.
    std::list<Game> waiting = std::exchange(games, {});
    expect_den_shut();
    EXPECT_EQ(enter_den("Bo").ending(), EndCause::Removed);
    ASSERT_TRUE(enter_den("Di").plays());
    EXPECT_EQ(arrive("Another Cy", {.room = "nook", .names = {"Cy"}}).name(), "Cy 2");
    EXPECT_EQ(arrive("Cy", {.room = "nook"}).name(), "Cy");

    games.splice(games.end(), waiting);
    ASSERT_TRUE(comes_back(ann)) << ann.session.explanation();
    EXPECT_EQ(ann.name(), "Ann");
    EXPECT_TRUE(play_until([&] { return ann.owns_room(); }));
    EXPECT_EQ(server->metric(kErrors), 0);
  }

  /// With a database that fails, Ann plays in her room and a newcomer gets in. Then the server is
  /// killed, and `meanwhile` runs before the next one starts.
  template <class Action>
  void expect_play_and_privacy(Game& ann, Action meanwhile) {
    EXPECT_TRUE(plays_on(enter_den("Bo")));
    EXPECT_TRUE(counts_an_error());
    expect_den_shut();
    EXPECT_TRUE(plays_on(ann));
    EXPECT_EQ(ann.session.stats().reconnections, 0U);
    EXPECT_EQ(server->get("/healthz").status, 200);

    stop(SIGKILL);
    meanwhile();
    start();
    std::list<Game> waiting = std::exchange(games, {});
    expect_den_shut();
    games.splice(games.end(), waiting);
    ASSERT_TRUE(comes_back(ann)) << ann.session.explanation();
    EXPECT_TRUE(ann.replica().facts().locked);
    expect_den_shut();
    EXPECT_TRUE(plays_on(enter_den("Di")));
  }

  /// How often the database's thread has gone to sleep.
  int sleeps() const {
    const std::string status =
        read_file("/proc/" + std::to_string(server->thread_named("kirkwood-db")) + "/status");
    const std::string field = "\nvoluntary_ctxt_switches:";
    return std::stoi(status.substr(status.find(field) + field.size()));
  }
};

TEST_F(ServersDatabase, ALockedRoomItsRemovalsAndNamesOutlastARestart) {
  expect_all_to_outlast(SIGTERM);
}

TEST_F(ServersDatabase, ALockedRoomItsRemovalsAndNamesOutlastAKill) {
  expect_all_to_outlast(SIGKILL);
}

TEST_F(ServersDatabase, AnEmptiedRoomWakesAfterAKillAsItsMakerSetItUp) {
  start();
  Game& maker = make_den();
  const protocol::RoomFacts facts = maker.replica().facts();
  remove(maker, enter_den("Bo"));
  maker.leave();
  ASSERT_TRUE(stores("rooms WHERE name_key = 'den' AND is_empty"));
  stop(SIGKILL);
  start();

  expect_den_shut();
  EXPECT_EQ(enter_den("Bo").ending(), EndCause::Removed);
  const Game& di = enter_den("Di");
  ASSERT_TRUE(di.plays());
  EXPECT_EQ(di.replica().facts(), facts);
  const Game& ann = enter_den("Ann");
  ASSERT_TRUE(ann.plays());
  EXPECT_TRUE(play_until([&] { return ann.owns_room(); }));
}

TEST_F(ServersDatabase, AFullDiskStopsNoPlayAndOpensNoRoom) {
  KIRKWOOD_TEST_NEEDS(mount_small_disk(folder.path()), "root, to mount a small file system");
  open()->flush();
  fill_disk(folder.path());
  start();
  expect_play_and_privacy(make_den(), [] {});
  fs::remove(folder / "filler");
  EXPECT_TRUE(stores("rooms WHERE record ->> 'password' IS NOT NULL"));
}

TEST_F(ServersDatabase, ALockStopsNoPlayAndOpensNoRoom) {
  start();
  Game& ann = make_den();
  auto holder = lock("EXCLUSIVE");
  expect_play_and_privacy(ann, [] {});
  EXPECT_THAT(server->process().err(), HasSubstr("database is locked"));
  holder.reset();
  EXPECT_TRUE(stores("visits WHERE name = 'Di'"));
}

TEST_F(ServersDatabase, DamageStopsNoPlayAndOpensNoRoom) {
  const auto damage = [&] { write_file(file, std::string(8192, 'x')); };
  start();
  Game& ann = make_den();
  damage();
  expect_play_and_privacy(ann, damage);
  EXPECT_THAT(server->process().err(), HasSubstr("is damaged"));
  EXPECT_TRUE(stores("visits WHERE name = 'Di'"));
}

TEST_F(ServersDatabase, DeletingItStopsNoPlayAndOpensNoRoom) {
  const auto erase = [&] { fs::remove(file); };
  start();
  Game& ann = make_den();
  erase();
  expect_play_and_privacy(ann, erase);
  EXPECT_TRUE(stores("visits WHERE name = 'Di'"));
}

TEST_F(ServersDatabase, AStalledDiskHoldsUpNoPlayNoHealthCheckAndNoStop) {
  start();
  Game& ann = make_den();
  const pid_t thread = server->thread_named("kirkwood-db");
  const FrozenThread frozen(thread);
  EXPECT_TRUE(plays_on(enter_den("Bo")));
  EXPECT_TRUE(plays_on(ann));
  EXPECT_EQ(server->get("/healthz").status, 200);
  server->process().signal(SIGTERM);
  waitpid(thread, nullptr, __WALL);  // A process is not over until its tracer has seen that.
  const ProgramResult result = server->process().wait();
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.err, HasSubstr("stopped after"));
}

TEST_F(ServersDatabase, ANewerSchemaStopsTheStartAndIsLeftAlone) {
  open()->save(room("den"));
  edit("PRAGMA user_version = 999");
  const std::string bytes = read_file(file);
  const ProgramResult result =
      run_program({KIRKWOOD_SERVER_PROGRAM, "--bind=127.0.0.1", "--port=0", "--http-port=0",
                   "--data-dir", data.path(), "--database", file});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("a newer release wrote it"));
  EXPECT_TRUE(read_file(file) == bytes);
  EXPECT_THAT(files(), testing::ElementsAre("kirkwood.db"));
}

TEST_F(ServersDatabase, NeverLiesInTheRecordFolder) {
  const ProgramResult result =
      run_program({KIRKWOOD_SERVER_PROGRAM, "--bind=127.0.0.1", "--port=0", "--http-port=0",
                   "--record-dir", folder.path(), "--database", file});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("record folder"));

  server.emplace(
      Words{"--data-dir", folder.path(), "--record-dir", folder.path(), "--port", port.text()});
  EXPECT_TRUE(plays_on(arrive("Ann")));
  stop(SIGTERM);
  EXPECT_FALSE(fs::exists(file));
}

TEST_F(ServersDatabase, ADefaultThatCannotBeMadeIsInMemoryButANamedOneIsTriedAgain) {
  write_file(folder / "blocked", "");  // Not even root can make anything below this.
  server.emplace(Words{"--no-record", "--admin-token-file", folder / "blocked/token", "--ban-file",
                       data / "bans.toml", "--port", port.text()});
  EXPECT_TRUE(plays_on(arrive("Ann")));
  EXPECT_THAT(server->process().err(), HasSubstr("keeping it in memory"));
  EXPECT_EQ(server->metric(kErrors), 0);
  stop(SIGTERM);

  games.clear();
  file = folder / "blocked/kirkwood.db";
  start();
  EXPECT_TRUE(plays_on(arrive("Ann")));
  EXPECT_TRUE(counts_an_error());
  fs::remove(folder / "blocked");
  EXPECT_TRUE(stores("players"));
}

TEST_F(ServersDatabase, HoldsNoChatAndNoPasswordThatOpensWithoutTheKey) {
  const std::string words = "meet me at the ninth rock";
  start();
  Game& ann = make_den();
  ann.session.request({.text = protocol::ChatText(words)});
  const protocol::ChatLog& chat = ann.session.chat();
  ASSERT_TRUE(
      play_until([&] { return chat.end() > 0 && chat[chat.end() - 1].text.view() == words; }));
  stop(SIGTERM);

  const protocol::Key digest = protocol::password_digest(kPassword);
  EXPECT_TRUE(file_holds(protocol::bytes_of("Ann")));
  EXPECT_FALSE(file_holds(digest));
  for (const std::string& text : {words, std::string(kPassword), protocol::key_text(digest)}) {
    EXPECT_FALSE(file_holds(protocol::bytes_of(text))) << text;
    EXPECT_THAT(server->process().err(), Not(HasSubstr(text)));
  }

  // A server with a copy of the database, and another key, cannot even tell a right guess.
  games.clear();
  fs::remove(data / "server.key");
  start();
  expect_den_shut();
  EXPECT_TRUE(enter_den("Di").has_ended());
}

TEST_F(ServersDatabase, AddressesGoAfterSevenDaysThoughItWasStoppedOrIsIdle) {
  {
    const auto database = open();
    for (const std::uint32_t id : {1, 2, 3}) database->save(visit(id));
  }
  edit(
      "UPDATE visits SET last_seen = unixepoch() - 7 * 86400 WHERE id = 1;"
      "UPDATE visits SET last_seen = unixepoch() - 7 * 86400 + 4 WHERE id = 2");
  start();
  EXPECT_TRUE(stores("visits WHERE id = 1", 0));
  EXPECT_TRUE(stores("visits"));
  EXPECT_GE(server::wall_now(), now + 4s);
  EXPECT_FALSE(file_holds(visit(1).ip));
  EXPECT_FALSE(file_holds(visit(2).ip));
  EXPECT_TRUE(file_holds(visit(3).ip));
}

TEST_F(ServersDatabase, ItsThreadSleepsWhileNothingChanges) {
  const auto sleeps_through = [&](std::chrono::seconds time) {
    const int before = sleeps();
    const auto end = std::chrono::steady_clock::now() + time;
    play_until([&] { return std::chrono::steady_clock::now() > end; });
    return sleeps() == before;
  };
  start();
  Game& ann = make_den();
  EXPECT_TRUE(eventually([&] { return sleeps_through(2s); }));
  ann.leave();
  ASSERT_TRUE(stores("rooms WHERE name_key = 'den' AND is_empty"));
  EXPECT_TRUE(eventually([&] { return sleeps_through(6s); }));
}

}  // namespace
}  // namespace kirkwood::tests
