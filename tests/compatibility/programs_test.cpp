// What scripts rely on: a release's flags, JSON fields and metrics.

#include <csignal>
#include <nlohmann/json.hpp>

#include "tests/compatibility/samples.hpp"
#include "tests/server/ops/running_server.hpp"

namespace kirkwood::tests {
namespace {

using Json = nlohmann::json;

/// `text` must have every field of the sample, with a value of the same type.
void expect_fields_of(const std::string& name, const std::string& text) {
  const Json then = Json::parse(read_file(sample("json/" + name))).flatten();
  const Json today = Json::parse(text).flatten();
  for (const auto& field : then.items()) {
    ASSERT_TRUE(today.contains(field.key())) << name << " lost " << field.key();
    EXPECT_STREQ(today.at(field.key()).type_name(), field.value().type_name())
        << name << field.key();
  }
}

std::string replay(Words words) {
  words.insert(words.begin(), KIRKWOOD_REPLAY_PROGRAM);
  return run_program(std::move(words)).out;
}

TEST(Released, ProgramsKeepTheirFlags) {
  expect_names_of("flags/server.txt", run_program({KIRKWOOD_SERVER_PROGRAM, "--help"}).out);
  expect_names_of("flags/bots.txt", run_program({KIRKWOOD_BOTS_PROGRAM, "--help"}).out);
  for (const std::string command : {"record", "verify", "info", "dump", "diff", "cut"}) {
    expect_names_of("flags/replay-" + command + ".txt", replay({command, "--help"}));
  }
}

TEST(Released, TheReplayToolKeepsItsFields) {
  const std::string whole = sample("every-key.kwr");
  const std::string crashed = sample("crashed.kwr");
  expect_fields_of("info.json", replay({"info", "--json", whole}));
  expect_fields_of("info-crashed.json", replay({"info", "--json", crashed}));
  expect_fields_of("verify.json",
                   replay({"verify", "--json", whole, crashed, sample("absent.kwr")}));
  expect_fields_of("diff.json", replay({"diff", "--json", whole, sample("defaults.kwr")}));
  expect_fields_of("dump.json", replay({"dump", "--tick=300", whole}));
}

TEST(Released, TheServerAndTheBotsKeepTheirFieldsAndMetrics) {
  RunningServer server({"--no-record"});
  const auto bots = server.start_bots(1, {"--json"});
  expect_fields_of("status.json", server.get("/status").body);
  expect_names_of("metrics.txt", server.get("/metrics").body);
  bots->signal(SIGTERM);
  expect_fields_of("bots.json", bots->wait().out);
}

}  // namespace
}  // namespace kirkwood::tests
