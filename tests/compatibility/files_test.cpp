// Levels, replays and the server's files of a release, as today's code opens them.

#include "replays/reader.hpp"
#include "replays/verifier.hpp"
#include "server/config/configuration.hpp"
#include "server/config/sources.hpp"
#include "server/storage/resume.hpp"
#include "sim/levels/level_file.hpp"
#include "sim/rules/keys.hpp"
#include "tests/compatibility/samples.hpp"

namespace kirkwood::tests {
namespace {

template <class Owner>
void expect_same_keys(const Owner& today, const Owner& then) {
  for (const sim::LevelKey<Owner>& key : sim::keys_of<Owner>()) {
    EXPECT_EQ(key.get(today), key.get(then)) << key.path;
  }
}

// Each level's replay holds what the release made of it: of every key, and of every default.
TEST(Released, LevelsMeanWhatTheyDid) {
  for (const std::string name : {"every-key", "defaults"}) {
    const auto level =
        sim::parse_level(read_file(sample(name + ".toml")), name, sim::Mode::Campaign);
    ASSERT_TRUE(level) << level.error().message;
    const auto reader = replays::Reader::open(sample(name + ".kwr"));
    ASSERT_TRUE(reader) << reader.error().message;
    const sim::Level& then = reader->header().rules.levels.at(0);
    EXPECT_EQ(level->name, then.name);
    EXPECT_EQ(level->briefing, then.briefing);
    expect_same_keys(level->tuning, then.tuning);
    ASSERT_EQ(level->groups.size(), then.groups.size());
    for (std::size_t i = 0; i < then.groups.size(); ++i)
      expect_same_keys(level->groups[i], then.groups[i]);
  }
}

TEST(Released, ReplaysVerifyAndACrashedOneResumes) {
  EXPECT_EQ(replays::verify_replay(sample("every-key.kwr")).status, replays::VerifyStatus::Ok);
  EXPECT_EQ(replays::verify_replay(sample("defaults.kwr")).status, replays::VerifyStatus::Ok);
  const replays::Verdict crashed = replays::verify_replay(sample("crashed.kwr"));
  EXPECT_EQ(crashed.status, replays::VerifyStatus::Incomplete);
  EXPECT_GE(crashed.ticks_verified, 120U);
  const auto found = server::find_interrupted(sample(""), 16);
  ASSERT_EQ(found.matches.size(), 1U);
  EXPECT_EQ(found.matches[0].file, sample("crashed.kwr"));
  EXPECT_TRUE(server::load_match(found.matches[0]));
}

TEST(Released, AServersFilesGiveEverySetting) {
  server::Settings settings;
  const std::optional<sim::Error> error = server::read_config_file(sample("server.toml"), settings);
  ASSERT_FALSE(error) << error.value_or(sim::Error{}).message;
  const auto configuration = server::configure(settings, server::Purpose::Serve);
  ASSERT_TRUE(configuration) << configuration.error().message;
  const server::ServiceSettings& service = configuration->service;
  const server::HostSettings& host = service.host;
  EXPECT_EQ(std::tuple(service.bind, service.port, service.threads), std::tuple("::1", 7001, 3));
  EXPECT_EQ(std::pair(configuration->http_bind, int{configuration->http_port}),
            std::pair(std::string("0.0.0.0"), 7002));
  EXPECT_EQ(std::tuple(host.rules.mode, host.rules.seed, host.rules.levels[0].asteroid_count()),
            std::tuple(sim::Mode::Field, 42U, 300U));
  EXPECT_EQ(std::tuple(host.bots, host.max_bots, host.max_players, host.max_rooms),
            std::tuple(2U, 5U, 24U, 9U));
  EXPECT_EQ(std::tuple(host.max_clients_per_address, host.snapshot_rate_hz, host.record_max_bytes),
            std::tuple(6U, 20U, 3ULL << 29));
  EXPECT_EQ(host.record_folder, sample("matches"));
  EXPECT_EQ(configuration->resume, sample("matches"));
  EXPECT_EQ(host.password, "open sesame");
  EXPECT_EQ(protocol::key_text(host.key.public_key) + "\n", read_file(sample("server.pub")));
  EXPECT_EQ(configuration->agones.value_or(server::AgonesSettings{}).patience,
            std::chrono::seconds(33));
  EXPECT_EQ(configuration->log_level, server::LogLevel::Warn);
  EXPECT_EQ(configuration->log_format, server::LogFormat::Json);
}

}  // namespace
}  // namespace kirkwood::tests
