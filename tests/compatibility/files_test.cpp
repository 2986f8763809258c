// Levels, replays and the server's files of a release, as today's code opens them.

#include <gmock/gmock.h>

#include "protocol/wire/report.hpp"
#include "replays/reader.hpp"
#include "replays/verifier.hpp"
#include "server/admin/ban_file.hpp"
#include "server/config/configuration.hpp"
#include "server/config/sources.hpp"
#include "server/http/other_sites.hpp"
#include "server/storage/resume.hpp"
#include "sim/levels/level_file.hpp"
#include "sim/rules/keys.hpp"
#include "tests/compatibility/samples.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

template <class Owner>
void expect_same_keys(const Owner& today, const Owner& then) {
  for (const sim::LevelKey<Owner>& key : sim::keys_of<Owner>()) {
    EXPECT_EQ(key.get(today), key.get(then)) << key.path;
  }
}

/// The replay holds what the release made of the level: of every key, and of every default.
void expect_level_as_recorded(const Release& release, const std::string& name) {
  SCOPED_TRACE(name);
  const auto level =
      sim::parse_level(read_file(release / (name + ".toml")), name, sim::Mode::Campaign);
  ASSERT_TRUE(level) << level.error().message;
  const auto reader = replays::Reader::open(release / (name + ".kwr"));
  ASSERT_TRUE(reader) << reader.error().message;
  const sim::Level& then = reader->header().rules.levels.at(0);
  EXPECT_EQ(std::tie(level->name, level->briefing, level->debriefing),
            std::tie(then.name, then.briefing, then.debriefing));
  expect_same_keys(level->tuning, then.tuning);
  sim::for_each_list(
      [](const auto& parsed, const auto& recorded) {
        ASSERT_EQ(parsed.size(), recorded.size());
        for (std::size_t i = 0; i < parsed.size(); ++i) expect_same_keys(parsed[i], recorded[i]);
      },
      *level, then);
  EXPECT_EQ(replays::verify_replay(release / (name + ".kwr")).status, replays::VerifyStatus::Ok);
}

sim::Result<server::Configuration> configuration_of(const Release& release) {
  server::Settings settings;
  if (const auto error = server::read_config_file(release / "server.toml", settings)) return *error;
  return server::configure(settings, server::Purpose::Serve);
}

using ReleasedFiles = testing::TestWithParam<Release>;
INSTANTIATE_TEST_SUITE_P(, ReleasedFiles, testing::ValuesIn(kReleases));

TEST_P(ReleasedFiles, LevelsMeanWhatTheyDidAndTheirReplaysVerify) {
  expect_level_as_recorded(GetParam(), "every-key");
  expect_level_as_recorded(GetParam(), "defaults");
}

TEST_P(ReleasedFiles, ACrashedReplayVerifiesAndResumes) {
  const replays::Verdict crashed = replays::verify_replay(GetParam() / "crashed.kwr");
  EXPECT_EQ(crashed.status, replays::VerifyStatus::Incomplete);
  EXPECT_GE(crashed.ticks_verified, 120U);
  const auto found = server::find_interrupted(GetParam() / "", 16);
  ASSERT_EQ(found.matches.size(), 1U);
  EXPECT_EQ(found.matches[0].file, GetParam() / "crashed.kwr");
  EXPECT_TRUE(server::load_match(found.matches[0]));
}

// Each release's file gives the keys of the releases before it the same values.
TEST_P(ReleasedFiles, AServersFilesGiveTheFirstReleasesSettings) {
  const auto configuration = configuration_of(GetParam());
  ASSERT_TRUE(configuration) << configuration.error().message;
  const server::ServiceSettings& service = configuration->service;
  const server::ServerSettings& host = service.server;
  EXPECT_EQ(std::tuple(service.bind, service.port, service.threads), std::tuple("::1", 7001, 3));
  EXPECT_EQ(std::pair(configuration->http_bind, int{configuration->http_port}),
            std::pair(std::string("0.0.0.0"), 7002));
  EXPECT_EQ(std::tuple(host.rules.mode, host.rules.seed, host.rules.levels[0].asteroid_count()),
            std::tuple(sim::Mode::Field, 42U, 300U));
  EXPECT_EQ(std::tuple(host.bots, host.max_bots, host.max_players, host.max_rooms),
            std::tuple(2U, 5U, 24U, 9U));
  EXPECT_EQ(std::tuple(host.max_clients_per_address, host.snapshot_rate_hz, host.record_max_bytes),
            std::tuple(6U, 20U, 3ULL << 29));
  EXPECT_EQ(host.record_folder, GetParam() / "matches");
  EXPECT_EQ(configuration->files.resume, GetParam() / "matches");
  EXPECT_EQ(host.password, "open sesame");
  EXPECT_EQ(protocol::key_text(host.key.public_key) + "\n", read_file(GetParam() / "server.pub"));
  EXPECT_EQ(configuration->agones.value_or(server::AgonesSettings{}).patience,
            std::chrono::seconds(33));
  EXPECT_EQ(configuration->log_level, server::LogLevel::Warn);
  EXPECT_EQ(configuration->log_format, server::LogFormat::Json);
}

TEST(Released, WavesMeanWhatTheyDid) {
  for (const Release& release : kReleasesSince1p1) expect_level_as_recorded(release, "waves");
}

TEST(Released1p1, AReplayKeepsItsOptionsAndItsRoomsPrivacy) {
  const auto reader = replays::Reader::open(kRelease1p1 / "private.kwr");
  ASSERT_TRUE(reader) << reader.error().message;
  EXPECT_EQ(reader->header().rules.options, kSampleOptions);
  EXPECT_TRUE(reader->header().privacy.unlisted && reader->header().privacy.locked);
  EXPECT_EQ(replays::verify_replay(kRelease1p1 / "private.kwr").status, replays::VerifyStatus::Ok);
}

TEST(Released1p1, AServersFilesGiveTheNewSettings) {
  const auto configuration = configuration_of(kRelease1p1);
  ASSERT_TRUE(configuration) << configuration.error().message;
  const server::ServerSettings& host = configuration->service.server;
  EXPECT_EQ(std::tuple(host.name, host.motd.view(), host.player_rooms),
            std::tuple("Zoë's belt", "Mind the gap", false));
  EXPECT_EQ(host.rules.options, kSampleOptions);
  EXPECT_EQ(configuration->admin_token + "\n", read_file(kRelease1p1 / "admin.token"));
  EXPECT_EQ(configuration->files.bans, kRelease1p1 / "banned.toml");
  ASSERT_TRUE(configuration->web);
  const server::WebSettings web = configuration->web.value_or(server::WebSettings{});
  EXPECT_EQ(web.ip, protocol::parse_ip("127.0.0.2"));
  EXPECT_EQ(web.port, 7003);
  EXPECT_EQ(web.trusted_proxies, server::parse_networks("10.0.0.0/8, ::1"));
  EXPECT_EQ(web.public_address.url, "https://example.org/kirkwood");
  EXPECT_EQ(web.site.client_folder, kRelease1p1 / "web");
  EXPECT_EQ(web.site.replay_folder, kRelease1p1 / "matches");
}

TEST(Released1p1, StandingRoomsKeepTheirKeysAndTheirDefaults) {
  const auto configuration = configuration_of(kRelease1p1);
  ASSERT_TRUE(configuration) << configuration.error().message;
  const server::ServerSettings& host = configuration->service.server;
  ASSERT_EQ(host.standing_rooms.size(), 3U);

  const server::StandingRoom& arena = host.standing_rooms[0];
  EXPECT_EQ(std::tuple(arena.name, arena.password, arena.listed, arena.bots, arena.rules.seats),
            std::tuple("Arena", "open sesame", false, 3U, 9U));
  EXPECT_EQ(std::pair(arena.rules.mode, arena.rules.seed),
            std::pair(sim::Mode::Versus, std::uint64_t{7}));
  EXPECT_EQ(arena.rules.options, (sim::MatchOptions{.difficulty = sim::Difficulty::Easy,
                                                    .score_limit = 11,
                                                    .time_limit_s = 12,
                                                    .bot_skill = sim::BotSkill::Ace}));
  std::vector<sim::Count> numbers(arena.rules.levels.size());
  std::ranges::transform(arena.rules.levels, numbers.begin(), &sim::Level::number);
  EXPECT_THAT(numbers, testing::ElementsAre(5, 0, 2, 0));

  EXPECT_EQ(host.standing_rooms[1].password, "inner");
  EXPECT_EQ(host.standing_rooms[1].rules.levels[0].asteroid_count(), 50U);

  const server::StandingRoom& plain = host.standing_rooms[2];
  EXPECT_EQ(std::tuple(plain.password, plain.listed, plain.bots), std::tuple("", true, 2U));
  EXPECT_TRUE(plain.rules == host.rules);
}

TEST(Released1p1, BansOpenWhole) {
  const auto bans = server::read_ban_file(kRelease1p1 / "banned.toml");
  ASSERT_TRUE(bans) << bans.error().message;
  ASSERT_EQ(bans->size(), 2U);
  const server::Ban& range = bans->at(0);
  EXPECT_EQ(std::tuple(server::range_text(range.range.value_or(server::Network())), range.reason),
            std::tuple("2001:db8::/64", ""));
  EXPECT_FALSE(range.until || range.id || range.token);
  const server::Ban& player = bans->at(1);
  EXPECT_EQ(std::tuple(server::range_text(player.range.value_or(server::Network())), player.id,
                       player.name, player.reason),
            std::tuple("127.0.0.1", 220268U, "Zoë", "Said \"spam\""));
  EXPECT_EQ(server::time_text(player.until.value_or(server::WallTime())), "2035-03-18T08:26:14Z");
  EXPECT_EQ(player.token, protocol::token_hash(sample_secret(), 0));
  // It still covers pages, and everyone else at that address.
  EXPECT_TRUE(player.covers({protocol::ipv4({127, 0, 0, 1})}));
}

TEST(Released1p2, AServersFilesGiveTheNewSettings) {
  const auto configuration = configuration_of(kRelease1p2);
  ASSERT_TRUE(configuration) << configuration.error().message;
  EXPECT_THAT(configuration->allowed_hosts, testing::ElementsAre("metrics.example.org"));
  EXPECT_EQ(configuration->files.database, kRelease1p2 / "stored.db");
  EXPECT_EQ(configuration->files.http_address.value_or("").parent_path(), kRelease1p2 / "web");
  const server::WebSettings web = configuration->web.value_or(server::WebSettings{});
  EXPECT_EQ(web.keep_alive, std::chrono::seconds(61));
  EXPECT_EQ(web.public_address.game_port, 9000);
  EXPECT_EQ(web.public_address.web_port, 9001);
  EXPECT_THAT(web.site.allowed_origins, testing::Contains(testing::ResultOf(
                                            server::origin_text, "https://friends.example.org")));
}

TEST(Released1p2, ABanOfAPlayerOpensWhole) {
  const auto bans = server::read_ban_file(kRelease1p2 / "banned.toml");
  ASSERT_TRUE(bans) << bans.error().message;
  ASSERT_EQ(bans->size(), 3U);
  EXPECT_EQ(bans->back().player, protocol::PlayerId::parse(kSamplePlayerId));
  EXPECT_EQ(server::time_text(bans->back().newcomers_after.value_or(server::WallTime())),
            "2031-05-17T20:00:00Z");
}

TEST(Released, ScenariosPassAndFailAsTheyDid) {
  for (const Release& release : kReleasesSince1p1) {
    for (const auto& file : std::filesystem::directory_iterator(release / "scenarios")) {
      const std::string name = file.path().stem();
      const ProgramResult result = run_program({KIRKWOOD_REPLAY_PROGRAM, "test", file.path()});
      const int exit_code = name == "failing" ? 1 : name == "invalid" ? 2 : 0;
      EXPECT_EQ(result.exit_code, exit_code) << result.out << result.err;
    }
  }
}

}  // namespace
}  // namespace kirkwood::tests
