// Where a server keeps what lasts.

#include <gmock/gmock.h>

#include <csignal>

#include "server/config/configuration.hpp"
#include "server/config/sources.hpp"
#include "tests/server/ops/running_server.hpp"

namespace kirkwood::tests {
namespace {

using testing::HasSubstr;

struct DataDir : testing::Test {
  TempFolder folder;
  std::string data = folder / "data";
  std::vector<std::string> warnings;

  sim::Result<server::LastingFiles> files_of(const Words& variables) {
    std::vector<const char*> environment(variables.size() + 1);
    std::ranges::transform(variables, environment.begin(), &std::string::c_str);
    server::Settings settings;
    EXPECT_FALSE(server::read_variables(environment.data(), settings, warnings));
    EXPECT_FALSE(server::read_default_data_dir(environment.data(), settings));
    return server::lasting_files(settings, warnings);
  }

  ProgramResult ask(Words words) const {
    words.insert(words.begin(), {KIRKWOOD_SERVER_PROGRAM, "--data-dir", data});
    return run_program(words);
  }

  static std::string key_of(RunningServer&& server) {
    const std::string line = server.process().wait_for_line("public key is").value_or("");
    return line.substr(line.rfind(' '));
  }
};

TEST_F(DataDir, GivesEverythingAPlaceUnlessASettingNamesOne) {
  const server::LastingFiles files = *files_of({"KIRKWOOD_DATA_DIR=/d"});
  EXPECT_THAT((std::vector{files.key, files.admin_token, files.bans, files.database,
                           files.record_folder, files.resume}),
              testing::ElementsAre("/d/server.key", "/d/admin.token", "/d/bans.toml",
                                   "/d/kirkwood.db", "/d/replays", "/d/replays"));
  const server::LastingFiles own =
      *files_of({"KIRKWOOD_DATA_DIR=/d", "KIRKWOOD_RECORD_DIR=/r", "KIRKWOOD_KEY_FILE=/k",
                 "KIRKWOOD_ADMIN_TOKEN_FILE=/secrets/t", "KIRKWOOD_DATABASE=/db"});
  EXPECT_THAT((std::vector{own.key, own.admin_token, own.bans, own.database, own.record_folder,
                           own.resume}),
              testing::ElementsAre("/k", "/secrets/t", "/d/bans.toml", "/db", "/r", "/r"));
  EXPECT_FALSE(files_of({"KIRKWOOD_DATA_DIR=/d", "KIRKWOOD_NO_RECORD=1"})->resume);
  EXPECT_FALSE(files_of({"KIRKWOOD_DATA_DIR=/d", "KIRKWOOD_AGONES=1"})->database);
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(DataDir, AnInstallationKeepsItsFilesAndWhatItTurnedOff) {
  write_file(folder / "bans.toml", "");
  const std::string token = "KIRKWOOD_ADMIN_TOKEN_FILE=" + (folder / "token").string();
  EXPECT_EQ(files_of({"KIRKWOOD_DATA_DIR=/d", token})->bans, folder / "bans.toml");
  const auto off =
      files_of({"KIRKWOOD_DATA_DIR=/d", "KIRKWOOD_RESUME=", "KIRKWOOD_ADMIN_TOKEN_FILE="});
  EXPECT_FALSE(off->resume || off->admin_token);
  EXPECT_EQ(files_of({token})->database, folder / "kirkwood.db");
  EXPECT_EQ(files_of({token})->key, folder / "server.key");
  EXPECT_FALSE(files_of({})->database || files_of({})->key || files_of({})->resume);
}

TEST_F(DataDir, ALaunchersDefaultLeavesTheReplaysAndGivesWayToAnySetting) {
  const auto files = files_of({"KIRKWOOD_DEFAULT_DATA_DIR=/run"});
  EXPECT_EQ(files->database, "/run/kirkwood.db");
  EXPECT_EQ(files->record_folder, "recordings");
  EXPECT_EQ(files->resume, "recordings");
  EXPECT_EQ(files_of({"KIRKWOOD_DEFAULT_DATA_DIR=/run", "KIRKWOOD_DATA_DIR=/d"})->record_folder,
            "/d/replays");
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(DataDir, TheDatabaseNeverLiesInTheRecordFolder) {
  std::filesystem::create_directory(data);
  std::filesystem::create_directory_symlink(data, folder / "link");
  const std::string records = "KIRKWOOD_RECORD_DIR=" + data + "/";
  for (const char* place : {"data/a.db", "data/below/a.db", "link/a.db"}) {
    EXPECT_THAT(
        files_of({records, "KIRKWOOD_DATABASE=" + (folder / place).string()}).error().message,
        HasSubstr("must not lie in the record folder"))
        << place;
  }
  EXPECT_TRUE(files_of({records, "KIRKWOOD_DATABASE=" + data + ".db"}));
  const auto files = files_of({records, "KIRKWOOD_ADMIN_TOKEN_FILE=" + data + "/token"});
  EXPECT_FALSE(files->database || files->key);
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("keeping it in memory")));
}

TEST_F(DataDir, IsAllThatAServerAndItsCommandsNeedThroughAKill) {
  RunningServer first({"--data-dir", data});
  const auto bots = first.start_bots(1);
  ASSERT_TRUE(first.runs_ticks(180));
  EXPECT_EQ(ask({"healthcheck"}).out, "healthy\n");
  EXPECT_EQ(ask({"admin", "ban", "192.0.2.1"}).exit_code, 0);
  EXPECT_THAT(ask({"admin", "reload"}).out, HasSubstr("the server has no config file"));
  const std::string token = ask({"admin", "token"}).out;
  EXPECT_THAT(ask({"admin", "seen"}).out, HasSubstr("Pilot 1"));
  first.process().signal(SIGKILL);
  first.process().wait();
  EXPECT_EQ(ask({"healthcheck"}).exit_code, 1);

  RunningServer second({"--data-dir", data});
  EXPECT_TRUE(second.process().wait_for_line(": resumed"));
  EXPECT_THAT(ask({"admin", "bans"}).out, HasSubstr("192.0.2.1"));
  EXPECT_THAT(ask({"admin", "seen"}).out, HasSubstr("Pilot 1"));
  EXPECT_EQ(ask({"admin", "token"}).out, token);
  EXPECT_EQ(key_of(std::move(first)), key_of(std::move(second)));
}

TEST_F(DataDir, TheKeyLastsWheneverTheDatabaseDoes) {
  const Words flags = {"--no-record", "--database", folder / "state/own.db"};
  EXPECT_EQ(key_of(RunningServer(flags)), key_of(RunningServer(flags)));
}

TEST_F(DataDir, AServerStartsWhereNothingCanBeWritten) {
  write_file(folder / "file", "");  // Not even root can make anything below this.
  for (const char* flag : {"--data-dir", "--admin-token-file"}) {
    RunningServer server({"--no-record", flag, folder / "file/below"});
    EXPECT_THAT(server.process().err(), HasSubstr("using a key that lasts for this run only"));
    server.start_bots(1);
    EXPECT_EQ(server.stop().exit_code, 0);
  }
}

}  // namespace
}  // namespace kirkwood::tests
