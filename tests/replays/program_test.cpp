// The real kirkwood-replay, as its users meet it.

#include <gtest/gtest.h>

#include "replays/version/version.hpp"
#include "tests/replays/replay_program.hpp"
#include "tests/replays/scripted_match.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

void expect_refused(const std::vector<std::string>& args, const std::string& cause) {
  const ProgramResult result = replay(args);
  EXPECT_EQ(result.exit_code, 2) << cause;
  EXPECT_NE(result.err.find(cause), std::string::npos) << result.err;
}

class ReplayProgram : public testing::Test {
 protected:
  TempFolder folder;
  std::string path = folder / "a.kwr";
};

TEST_F(ReplayProgram, RecordsTheSameBytesTwiceAndVerifiesThem) {
  const std::string again = folder / "b.kwr";
  for (const std::string& output : {path, again}) {
    const ProgramResult result =
        replay({"record", "-o", output, "--ticks", "600", "--mode", "field", "--asteroids", "200",
                "--seed", "5", "--bots", "3"});
    ASSERT_EQ(result.exit_code, 0) << result.err;
  }
  EXPECT_TRUE(read_file(path) == read_file(again));

  const ProgramResult verified = replay({"verify", path, "--json", "--simd", "scalar"});
  EXPECT_EQ(verified.exit_code, 0);
  const Json file = Json::parse(verified.out).at("files").at(0);
  EXPECT_EQ(file.at("path"), path);
  EXPECT_EQ(file.at("status"), "ok");
  EXPECT_EQ(file.at("ticks_verified"), 600);
  EXPECT_NE(replay({"verify", path}).out.find(file.at("final_hash").get<std::string>()),
            std::string::npos);

  const Json info = Json::parse(replay({"info", path, "--json"}).out);
  EXPECT_EQ(info.at("mode"), "field");
  EXPECT_EQ(info.at("seed"), "5");
  EXPECT_EQ(info.at("ticks"), 600);
  EXPECT_EQ(info.at("complete"), true);
  EXPECT_EQ(info.at("players").size(), 3U);
}

TEST_F(ReplayProgram, EachStatusHasItsExitCodeAndTheLowestWins) {
  record_scripted(path, 600);
  const std::string bytes = read_file(path);
  std::filesystem::create_directory(folder / "more");
  copy_replay(path, folder / "more/diverged.kwr", changed_input_at(333));
  copy_replay(path, folder / "unsupported.kwr",
              {.header = [](replays::Header& header) { ++header.rules.version; }});
  write_file(folder / "damaged.kwr", "This is no replay at all.");
  write_file(folder / "incomplete.kwr", bytes.substr(0, bytes.size() - 1));
  write_file(folder / "notes.txt", "Not looked at.");

  for (const auto& [name, code] :
       {std::pair{"more/diverged", 1}, {"damaged", 3}, {"unsupported", 4}, {"incomplete", 5}}) {
    const std::filesystem::path file = folder / (std::string(name) + ".kwr");
    const ProgramResult result = replay({"verify", "--json", path, file});
    EXPECT_EQ(result.exit_code, code);
    EXPECT_EQ(Json::parse(result.out).at("files").at(1).at("status"), file.stem().string());
  }
  const ProgramResult all = replay({"verify", "--json", folder.path()});
  EXPECT_EQ(all.exit_code, 1);
  const Json files = Json::parse(all.out).at("files");
  EXPECT_EQ(files.size(), 5U);
  EXPECT_EQ(files.at(3).at("first_divergent_tick"), 333);

  EXPECT_EQ(replay({"info", folder / "damaged.kwr"}).exit_code, 3);
  const ProgramResult cut = replay({"info", folder / "incomplete.kwr", "--json"});
  EXPECT_EQ(cut.exit_code, 0);
  EXPECT_EQ(Json::parse(cut.out).at("complete"), false);
}

TEST_F(ReplayProgram, JsonNamesWhatCouldNotBeRead) {
  record_scripted(path, 10);
  const std::string junk = folder / "junk.kwr";
  write_file(junk, "This is no replay at all.");
  const ProgramResult verified = replay({"verify", "--json", folder / "absent", junk, path});
  EXPECT_EQ(verified.exit_code, 2);
  const Json report = Json::parse(verified.out);
  EXPECT_EQ(report.at("missed").at(0).at("path"), (folder / "absent").string());
  EXPECT_TRUE(report.at("files").at(0).at("final_hash").is_null());
  EXPECT_EQ(report.at("files").at(1).at("status"), "ok");

  const ProgramResult compared = replay({"diff", "--json", path, junk});
  EXPECT_EQ(compared.exit_code, 3);
  EXPECT_EQ(Json::parse(compared.out).at("b").at("problem").at("status"), "damaged");
}

TEST_F(ReplayProgram, OddNamesStayTextInJson) {
  const std::string odd = folder / "\xff\"\n.kwr";
  record_scripted(odd, 10);
  EXPECT_EQ(Json::parse(replay({"verify", odd, "--json"}).out).at("files").size(), 1U);
  const Json info = Json::parse(replay({"info", odd, "--json"}).out);
  EXPECT_EQ(info.at("players").at(0).at("name"), "Ålpha \"0\"");
}

TEST_F(ReplayProgram, WrongUsageNamesTheCause) {
  expect_refused({}, "record");
  expect_refused({"verfy"}, "verfy");
  expect_refused({"verify", folder.path()}, "no replay");
  expect_refused({"verify", path}, "No such file");
  expect_refused({"info", folder.path()}, "not a file");
  expect_refused({"verify", path, "--simd", "abacus"}, "scalar");
  expect_refused({"record", "-o", path, "--ticks", "-1"}, "--ticks");
  expect_refused({"record", "-o", path, "--ticks", "1", "--bots", "129"}, "--bots");
  expect_refused({"record", "-o", path, "--ticks", "1", "--mode", "golf"}, "--mode");
  expect_refused({"record", "-o", folder / "no/a.kwr", "--ticks", "1"}, "No such file");
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));

  write_file(path, "precious");
  expect_refused({"record", "-o", path, "--ticks", "1"}, "File exists");
  EXPECT_EQ(read_file(path), "precious");
}

TEST_F(ReplayProgram, HasHelpWithExamplesAndAVersion) {
  const ProgramResult help = replay({"--help"});
  EXPECT_EQ(help.exit_code, 0);
  EXPECT_NE(help.out.find("Examples"), std::string::npos);
  EXPECT_EQ(replay({"--version"}).out, replays::version_line("kirkwood-replay") + "\n");
}

}  // namespace
}  // namespace kirkwood::tests
