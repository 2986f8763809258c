#include <gmock/gmock.h>
#include <malloc.h>

#include "server/config/configuration.hpp"
#include "server/config/sources.hpp"
#include "server/match/match.hpp"
#include "server/match/memory.hpp"
#include "tests/server/ops/running_server.hpp"
#include "tests/support/scenes.hpp"

namespace kirkwood::tests {
namespace {

using testing::HasSubstr;

struct Config : testing::Test {
  TempFolder folder;
  std::string file = folder / "server.toml";

  /// What the program says when it refuses to start, as it must, with exit code 2.
  std::string refusal(const std::string& toml, const Words& environment = {}, Words flags = {}) {
    write_file(file, toml);
    flags.insert(flags.begin(),
                 {KIRKWOOD_SERVER_PROGRAM, "--config", file, "--bind=127.0.0.1", "--no-record"});
    const ProgramResult result = run_program(flags, environment, std::chrono::seconds(10));
    EXPECT_EQ(result.exit_code, 2) << result.err;
    return result.err;
  }
};

TEST_F(Config, AFlagBeatsAVariableWhichBeatsTheFile) {
  write_file(file, "max_rooms = 3\nno_record = true\n");
  const auto says = [&](const Words& flags, const Words& environment) {
    return RunningServer(flags, environment).stop().err;
  };
  EXPECT_THAT(says({"--config", file}, {}), HasSubstr(": 3 full rooms"));
  EXPECT_THAT(says({}, {"KIRKWOOD_CONFIG=" + file, "KIRKWOOD_MAX_ROOMS=4"}),
              HasSubstr(": 4 full rooms"));
  EXPECT_THAT(says({"--config", file, "--max-rooms=5"}, {"KIRKWOOD_MAX_ROOMS=4"}),
              HasSubstr(": 5 full rooms"));
}

TEST_F(Config, AMistakeStopsTheStartAndNamesWhereItCameFrom) {
  EXPECT_THAT(refusal("\nmax_player = 4"),
              HasSubstr("server.toml:2: max_player is not a setting; did you mean max_players?"));
  EXPECT_THAT(
      refusal("max_players = 129"),
      HasSubstr("server.toml:1: max_players must be a whole number from 1 to 128, not \"129\""));
  EXPECT_THAT(refusal("[=a]"), HasSubstr("server.toml:1:"));
  EXPECT_THAT(refusal("[server]\nport = 1"), HasSubstr("no sections"));
  EXPECT_THAT(refusal("level = 13"), HasSubstr("server.toml:1: level: there is no level 13"));
  EXPECT_THAT(refusal("", {"KIRKWOOD_PASS=x"}), HasSubstr("did you mean KIRKWOOD_PASSWORD?"));
  EXPECT_THAT(refusal("", {"KIRKWOOD_MODE=duel"}),
              HasSubstr("KIRKWOOD_MODE must be one of campaign|"));
  EXPECT_THAT(refusal("", {}, {"--snapshot-rate=61"}), HasSubstr("--snapshot-rate must be"));
  EXPECT_THAT(refusal("", {}, {"--seed=-1"}), HasSubstr("--seed must be"));
  EXPECT_THAT(refusal("bots = 1", {}, {"--max-players=128"}), HasSubstr("128 at most"));
  EXPECT_THAT(refusal("", {}, {"--port=0", "--resume", file}), HasSubstr("cannot resume"));
}

TEST_F(Config, VariablesThatAreMeantForOthersAreOnlyMentioned) {
  const std::array<const char*, 4> environment = {"KIRKWOOD_HOME=/srv", "KIRKWOOD_HOST=a",
                                                  "KIRKWOOD_PORT=udp://10.0.0.1:7777"};
  server::Settings settings;
  std::vector<std::string> warnings;
  EXPECT_FALSE(server::read_variables(environment.data(), settings, warnings));
  EXPECT_EQ(warnings.size(), 3U);
  EXPECT_EQ(settings.number("port"), 7777U);
}

TEST_F(Config, AFileLoadsAsPeopleSaveItWithPathsFromItsOwnFolder) {
  write_file(folder / "password", "\xEF\xBB\xBFopen sesame\r\n");
  write_file(file,
             "\xEF\xBB\xBFport = 7000.0\r\nmode = 'Campaign'\r\nlevel = 3\r\n"
             "password_file = \"password\"\r\nrecord_max_size = \"1.5 GiB\"\r\n");
  server::Settings settings;
  ASSERT_FALSE(server::read_config_file(file, settings));
  const auto configuration = server::configure(settings, server::Purpose::Serve);
  ASSERT_TRUE(configuration) << configuration.error().message;
  const server::ServerSettings& host = configuration->service.server;
  EXPECT_EQ(configuration->service.port, 7000);
  EXPECT_EQ(host.rules.mode, sim::Mode::Campaign);
  EXPECT_EQ(host.rules.levels[0].number, 3U);
  EXPECT_EQ(host.password, "open sesame");
  EXPECT_EQ(host.record_max_bytes, 3ULL << 29);
}

TEST_F(Config, SizesHaveUnitsAndNonsenseIsRefused) {
  server::Settings settings;
  const auto bytes = [&](const char* text) -> std::int64_t {
    if (settings.set(*server::find_setting("record_max_size"), text, "")) return -1;
    return settings.number("record_max_size");
  };
  EXPECT_EQ(bytes("123"), 123);
  EXPECT_EQ(bytes("7b"), 7);
  EXPECT_EQ(bytes("2k"), 2048);
  EXPECT_EQ(bytes("500MB"), 500 << 20);
  EXPECT_EQ(bytes("1TiB"), 1LL << 40);
  for (const char* text :
       {"", "G", "-1", "1e3", "0x10", "1.2.3M", "5 parsecs", "0.5", "9999999T"}) {
    EXPECT_EQ(bytes(text), -1) << text;
  }
}

TEST_F(Config, TheManualListsEverySettingWithItsDefault) {
  const std::string manual = read_file(KIRKWOOD_SOURCE_DIR "/docs/settings.md");
  for (const server::Setting& setting : server::all_settings()) {
    const std::string initial =
        setting.initial.empty() ? "" : "`" + std::string(setting.initial) + "` ";
    EXPECT_THAT(manual, HasSubstr("| `" + std::string(setting.key) + "` | " + initial + "|"));
  }
}

#ifndef KIRKWOOD_SANITIZED  // whose allocator keeps no such count
TEST(StatedMemory, BoundsWhatRoomsAndClientsReallyAllocate) {
  struct Nowhere : protocol::Transport {
    void send(const protocol::Path& /*path*/, protocol::Bytes /*datagram*/) override {}
  } nowhere;
  const auto in_use = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  const TempFolder folder;
  const auto compressor = std::make_shared<replays::Compressor>();
  for (const auto& [asteroids, seats] :
       {std::pair(10U, 2U), {1000, 24}, {1000, 128}, {150'000, 16}}) {
    for (const bool recorded : {false, true}) {
      server::MatchPlan plan{.rules = field_rules(asteroids, 1, seats), .bots = 1};
      if (recorded) plan.recording = {.folder = folder.path(), .compressor = compressor};
      const sim::Capacities most = sim::capacities_of(plan.rules);
      const std::size_t start = in_use();
      server::Match room(plan, nowhere);
      room.tick();
      if (recorded) room.recorder()->pump();
      const std::size_t room_used = in_use() - start;
      const auto mailbox = room.admit(
          {.sealer = protocol::Sealer({}, 0), .players = std::vector<server::SeatRecord>(4)});
      const std::size_t client_used = in_use() - start - room_used;
      SCOPED_TRACE(testing::Message()
                   << asteroids << " asteroids, " << seats << " seats, " << recorded);
      EXPECT_THAT(server::match_bytes(most, recorded),
                  testing::AllOf(testing::Ge(room_used), testing::Le(2 * room_used + (1 << 20))));
      EXPECT_THAT(server::client_bytes(most),
                  testing::AllOf(testing::Ge(client_used), testing::Le(2 * client_used)));
    }
  }
}
#endif

}  // namespace
}  // namespace kirkwood::tests
