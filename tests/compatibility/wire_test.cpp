// Conversations between a release's client and server, played to each of today's ends.
//
// The server's password is "open sesame". In the one that every release has, two players join the
// room "den" of `field` with 100 asteroids and seed 7, and the first thrusts ahead.

#include <gmock/gmock.h>

#include <sstream>

#include "protocol/session/replica.hpp"
#include "protocol/wire/listing.hpp"
#include "replays/analysis/rerun.hpp"
#include "tests/compatibility/samples.hpp"
#include "tests/server/puppets.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

/// Each line is one datagram in hexadecimal.
std::vector<Packet> datagrams_in(const std::filesystem::path& file) {
  std::istringstream lines(read_file(file));
  std::vector<Packet> datagrams;
  for (std::string line; lines >> line;) {
    Packet& bytes = datagrams.emplace_back();
    for (std::size_t i = 0; i < line.size(); i += 2)
      bytes.push_back(std::stoi(line.substr(i, 2), nullptr, 16));
  }
  return datagrams;
}

template <class T>
T must(std::optional<T> value) {
  if (!value) throw std::runtime_error("a released datagram was refused");
  return *value;
}

template <class Root>
const Root& root_of(const Packet& plain) {
  const Root* root = protocol::verified_root<Root>(plain);
  if (root == nullptr) throw std::runtime_error("a released message is malformed");
  return *root;
}

/// The files `wire/PREFIXclient.hex` and `wire/PREFIXserver.hex`, opened.
class Conversation {
 public:
  explicit Conversation(const Release& release, const std::string& prefix = "")
      : from_client_(datagrams_in(release / "wire" / (prefix + "client.hex"))),
        from_server_(datagrams_in(release / "wire" / (prefix + "server.hex"))) {
    const auto hello = must(protocol::read_layout<protocol::Hello>(from_client_.at(1)));
    EXPECT_EQ(must(protocol::read_layout<protocol::Challenge>(from_server_.at(0))).cookie,
              hello.cookie);
    const auto accept = must(protocol::read_layout<protocol::Accept>(from_server_.at(1)));
    const auto keys = must(protocol::noise_finish(
        hello.opening(), protocol::KeyPair::from_secret(sample_secret()), accept.noise));
    password_proof = protocol::password_proof("open sesame", keys.handshake_hash);
    reports = open_all(from_client_, keys.client_to_server);
    snapshots = open_all(from_server_, keys.server_to_client);
  }

  void play_to(
      protocol::Replica& replica, const std::function<void()>& after_each = [] {}) const {
    for (const Packet& plain : snapshots) {
      if (!replica.apply(root_of<wire::Snapshot>(plain), false))
        throw std::runtime_error("a released snapshot was refused");
      after_each();
    }
  }

  /// Keys are new on every connection, so the released words are sealed again.
  void play_to(BareServer& server) const {
    const protocol::Address address{protocol::ipv4({192, 0, 2, 1}), 5000};
    PuppetClient puppet;
    const protocol::Key ephemeral = puppet.hello.ephemeral;
    puppet.hello = must(protocol::read_layout<protocol::Hello>(from_client_[0]));
    puppet.hello.ephemeral = ephemeral;
    puppet = server.connect(address, puppet);
    ASSERT_EQ(puppet.version, protocol::kProtocolVersion);
    for (const Packet& report : reports) {
      server.receive(puppet.seal(report), address);
      server.run_ticks(1);
    }
  }

  protocol::JoinRequest join() const {
    const wire::Join* packed = root_of<wire::Report>(reports.at(0)).join();
    const auto request = packed != nullptr ? protocol::read_join(*packed) : sim::Error{"no join"};
    if (!request) throw std::runtime_error(request.error().message);
    return *request;
  }

  protocol::Key password_proof{};
  std::vector<Packet> reports;
  std::vector<Packet> snapshots;

 private:
  /// The first two are the handshake.
  static std::vector<Packet> open_all(const std::vector<Packet>& datagrams,
                                      const protocol::Key& key) {
    protocol::Opener opener(key);
    protocol::DatagramBuffer buffer;
    std::vector<Packet> opened;
    for (const Packet& sealed : std::span(datagrams).subspan(2)) {
      opened.push_back(packet_of(must(opener.open(sealed, buffer)).plain));
    }
    return opened;
  }

  std::vector<Packet> from_client_;
  std::vector<Packet> from_server_;
};

using ReleasedWire = testing::TestWithParam<Release>;
INSTANTIATE_TEST_SUITE_P(, ReleasedWire, testing::ValuesIn(kReleasesSince1p1));

TEST_P(ReleasedWire, TodaysClientUnderstandsItsServer) {
  protocol::Replica replica;
  Conversation(GetParam()).play_to(replica);
  EXPECT_EQ(replica.room(), "den");
  EXPECT_EQ(replica.roster()[1].name.view(), "Zoë");
  EXPECT_EQ(replica.view().ships.size(), 2U);

  // The same match, simulated here, says where the asteroids must be.
  sim::Rules rules = field_rules(100, 7);
  rules.version = GetParam().rules_version;
  sim::Simulation simulation(rules);
  simulation.start();
  while (simulation.world().tick() < static_cast<std::uint32_t>(replica.snapshot_tick()))
    simulation.step();
  ASSERT_EQ(replica.view().asteroids.size(), 100U);
  for (const protocol::AsteroidView& asteroid : replica.view().asteroids) {
    EXPECT_EQ(asteroid.position_at(replica.snapshot_tick()),
              simulation.world().asteroids.position[asteroid.id.slot]);
  }
}

TEST_P(ReleasedWire, TodaysServerUnderstandsItsClient) {
  const Conversation conversation(GetParam());
  EXPECT_EQ(conversation.join().password_proof, conversation.password_proof);
  BareServer server({.rules = field_rules(100, 7), .fixed_seed = true});
  conversation.play_to(server);
  ASSERT_NE(server.host.match("den"), nullptr);
  const sim::Ships& ships = server.host.match("den")->world().ships;
  EXPECT_EQ(ships.player_name[1].view(), "Zoë");
  EXPECT_GT(sim::length(ships.velocity[0]), 5);
  EXPECT_EQ(sim::length(ships.velocity[1]), 0);
}

TEST(Released1p0, ItsClientGetsARefusalThatNamesTheVersions) {
  const std::vector<Packet> sent = datagrams_in(kRelease1p0 / "wire/client.hex");
  const auto hello = must(protocol::read_layout<protocol::Hello>(sent.at(0)));
  ASSERT_EQ(int{hello.highest_version}, 1);
  BareServer server({.rules = field_rules(100, 7)});
  for (const Packet& datagram : sent)
    server.receive(datagram, {protocol::ipv4({192, 0, 2, 1}), 5000});

  // Each of its two hellos is answered, and nothing else: a Refusal, the echo, OtherVersion, 2
  // to 2.
  Packet refusal{4};
  std::copy_n(hello.ephemeral.begin(), 8, std::back_inserter(refusal));
  for (const std::uint8_t byte : {3, 2, 0, 2, 0}) refusal.push_back(byte);
  ASSERT_EQ(server.sent.size(), 2U);
  for (const BareServer::Sent& answer : server.sent) EXPECT_EQ(answer.bytes, refusal);
  EXPECT_EQ(server.counters.key_exchanges, 0U);
}

// One player makes the private room "club" with every option, joins orange, gets ready and chats.
TEST(Released1p1, TodaysServerMakesTheRoomThatItsClientAsksFor) {
  const Conversation conversation(kRelease1p1, "lobby-");
  EXPECT_EQ(conversation.join().intent, protocol::Intent::Make);
  EXPECT_EQ(conversation.join().room_password, "inner");
  BareServer server({.rules = field_rules(100, 7)});
  conversation.play_to(server);
  ASSERT_NE(server.host.match("club"), nullptr);
  const sim::World& world = server.host.match("club")->world();
  EXPECT_EQ(world.rules.options, kSampleOptions);
  ASSERT_EQ(world.rules.levels.size(), 2U);
  EXPECT_EQ(std::pair(world.rules.levels[0].number, world.rules.levels[1].number),
            std::pair(1U, 9U));
  EXPECT_EQ(world.ships.team[0], sim::Team::Orange);
  const server::RoomStatus room = server.host.status().rooms.at(0);
  EXPECT_TRUE(room.unlisted && room.locked);

  protocol::Report report;
  for (const Packet& plain : conversation.reports)
    protocol::read_report(root_of<wire::Report>(plain), report);
  EXPECT_EQ(report.choices,
            (protocol::Choices{.ready = {true}, .teams = {sim::Team::Orange}, .next_level = 1}));
  EXPECT_EQ(report.request.kind, protocol::Request::Kind::SayToTeam);
  EXPECT_EQ(report.request.text.view(), "Héllo");
}

TEST(Released1p1, TodaysClientLearnsOfTheRoomAndItsChat) {
  protocol::Replica replica;
  Conversation(kRelease1p1, "lobby-").play_to(replica);
  const protocol::RoomFacts& facts = replica.facts();
  EXPECT_EQ(facts.options, kSampleOptions);
  ASSERT_EQ(facts.levels.size(), 2U);
  EXPECT_EQ(facts.levels[1], (protocol::RoomFacts::Level{"Pressure Cooker", 9}));
  EXPECT_TRUE(facts.unlisted && facts.locked && facts.owned);
  EXPECT_EQ(std::pair(int{facts.bots}, int{facts.max_bots}), std::pair(1, 8));
  EXPECT_EQ(replica.people().owner, 0);
  EXPECT_EQ(replica.roster()[0].team, sim::Team::Orange);
  EXPECT_EQ(replica.request_done(), 1U);
  const protocol::ChatLog& chat = replica.chat();
  ASSERT_EQ(chat.end(), 2U);
  EXPECT_EQ(std::pair(chat[0].kind, chat[0].text.view()),
            std::pair(protocol::ChatKind::Notice, std::string_view("Mind the gap")));
  EXPECT_EQ(std::tuple(chat[1].kind, chat[1].name.view(), chat[1].text.view()),
            std::tuple(protocol::ChatKind::Team, "Zoë", "Héllo"));
}

TEST(Released1p1, EachEndUnderstandsTheOthersPartOfAListing) {
  const Conversation conversation(kRelease1p1, "list-");
  const wire::ListRequest* request = root_of<wire::Report>(conversation.reports.at(0)).list();
  ASSERT_NE(request, nullptr);
  EXPECT_EQ(protocol::read_list_request(*request).password_proof, conversation.password_proof);
  const wire::Listing* page = root_of<wire::Snapshot>(conversation.snapshots.at(0)).listing();
  ASSERT_NE(page, nullptr);
  protocol::Listing listing;
  EXPECT_FALSE(protocol::read_listing_page(*page, listing));
  const protocol::ListedRoom den{"den", sim::Mode::Field, "Field", 2, 16, 0, false, {"Ann", "Zoë"}};
  EXPECT_EQ(listing, (protocol::Listing{"Belt", "Mind the gap", true, true, 8, {den}}));
}

// The players' client is a program with an identity. The server is busy, and Eve watches.
TEST(Released1p2, EachEndUnderstandsWhatTheOtherSaysOfPeopleAndPace) {
  const Conversation conversation(kRelease1p2);
  const protocol::JoinRequest join = conversation.join();
  EXPECT_EQ(protocol::player_id_of(join.identity.value_or(protocol::Key())).text(),
            kSamplePlayerId);
  EXPECT_EQ(join.pilot, sim::Pilot::Program);

  protocol::Replica replica;
  conversation.play_to(replica);
  EXPECT_EQ(replica.report_interval(), 2U);
  EXPECT_EQ(replica.people().spectator_names[0].view(), "Eve");
}

/// A client's ticks are the server's, give or take a multiple of 2^32.
bool is_now(sim::Tick tick, const sim::World& world) {
  return static_cast<std::uint32_t>(tick) == world.tick();
}

/// Raises `worst_m` to the distance between each body that was just sent and its place in the
/// world.
template <class Views>
void note_error(const Views& views, const sim::Bodies& bodies, const sim::World& world,
                float& worst_m) {
  for (const auto& view : views) {
    if (!is_now(view.tick, world)) continue;
    worst_m = std::max(
        worst_m, sim::length(world.space().offset(view.position, bodies.position[view.id.slot])));
  }
}

// A player and a bot fight the boss of every-key.toml. The server's replay says where all was.
TEST(Released1p1, TodaysClientPlacesEveryNewKindOfBody) {
  auto reader = replays::Reader::open(kRelease1p1 / "wire/battle.kwr");
  ASSERT_TRUE(reader) << reader.error().message;
  replays::Rerun rerun(*reader, {});
  const sim::World& world = rerun.world();
  protocol::Replica replica;
  std::map<std::string, float> worst_m = {
      {"actors", -1}, {"bolts", -1}, {"missiles", -1}, {"shots", -1}, {"asteroids", -1}};
  Conversation(kRelease1p1, "battle-").play_to(replica, [&] {
    if (!replica.ready()) return;
    while (!is_now(replica.snapshot_tick(), world)) ASSERT_TRUE(rerun.next());
    const protocol::View& view = replica.view();
    note_error(view.actors, world.actors, world, worst_m["actors"]);
    note_error(view.bolts, world.bolts, world, worst_m["bolts"]);
    note_error(view.missiles, world.missiles, world, worst_m["missiles"]);
    note_error(view.shots, world.shots, world, worst_m["shots"]);
    note_error(view.asteroids, world.asteroids, world, worst_m["asteroids"]);
    for (const protocol::ActorView& actor : view.actors) {
      if (!is_now(actor.tick, world)) continue;
      EXPECT_EQ(actor.kind, world.actors.kind[actor.id.slot]);
    }
  });
  // A compact offset is good to 1/128 m on each axis.
  EXPECT_THAT(worst_m, testing::Each(testing::Pair(testing::_, testing::FloatNear(0, 0.014F))));
  EXPECT_EQ(replica.level().debriefing, world.rules.levels[0].debriefing);
  EXPECT_EQ(replica.view().setup.difficulty, sim::Difficulty::Hard);
  EXPECT_THAT(std::string(replica.replay_link().view()),
              testing::StartsWith("https://example.org/watch?replay="));
}

}  // namespace
}  // namespace kirkwood::tests
