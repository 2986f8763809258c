#include <gtest/gtest.h>

#include "server/config/password_file.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::client {
namespace {

sim::Result<std::string> password_in(const std::string& contents) {
  const tests::TempFolder folder;
  tests::write_file(folder / "password", contents);
  return server::read_password_file(folder / "password");
}

TEST(PasswordFile, AnyEditorsLineGivesTheSamePassword) {
  for (const char* contents :
       {" a b ", " a b \n", " a b \r\n", " a b \n\n \n", "\xEF\xBB\xBF a b \r\n"}) {
    EXPECT_EQ(*password_in(contents), " a b ");
  }
  EXPECT_EQ(password_in(std::string(1024, 'x'))->size(), 1024U);
}

TEST(PasswordFile, RefusalsNameTheCause) {
  const std::pair<std::string, const char*> cases[] = {{"", "empty"},
                                                       {"\xEF\xBB\xBF\r\n", "empty"},
                                                       {"a\nb", "more than one line"},
                                                       {"\na\n", "more than one line"},
                                                       {"\n\n", "empty"},
                                                       {std::string("a\0", 2), "UTF-8"},
                                                       {std::string(1025, 'x'), "1 KiB"}};
  for (const auto& [contents, cause] : cases) {
    EXPECT_NE(password_in(contents).error().message.find(cause), std::string::npos) << cause;
  }
  const tests::TempFolder folder;
  EXPECT_TRUE(server::read_password_file(folder.path()).error().message.ends_with("a directory"));
  EXPECT_NE(server::read_password_file(folder / "gone").error().message.find("gone\": No such"),
            std::string::npos);
}

TEST(BotsUsage, AWrongFlagGivesExitCode2AndIsNamed) {
  const std::vector<std::vector<std::string>> cases = {{"--clients", "0"},
                                                       {"--clients", "-1"},
                                                       {"--clients", "10001"},
                                                       {"--seats", "5"},
                                                       {"--seconds", "nan"},
                                                       {"--loss", "101"},
                                                       {"--latency", "5ms"},
                                                       {"--jitter", "-1"},
                                                       {"--duplicate", "x"},
                                                       {"--mode", "golf"},
                                                       {"--level", "0"},
                                                       {"--bots", "128"},
                                                       {"--room", "a\nb"},
                                                       {"--name", "a\nb"},
                                                       {"--name", ""},
                                                       {"--server-key", "abc"},
                                                       {"--password-file", "/no/such/file"},
                                                       {"--no-such-flag"},
                                                       {"--seats", "1", "--seats", "2"},
                                                       {"--rooms", "2", "--room", "a"}};
  for (std::vector<std::string> args : cases) {
    const std::string flag = args[0];
    // A host that cannot exist, so that nothing is sent even if the flag is accepted.
    args.insert(args.begin(), {KIRKWOOD_BOTS_PROGRAM, "no..such"});
    const tests::ProgramResult result = tests::run_program(args);
    EXPECT_EQ(result.exit_code, 2) << flag;
    EXPECT_NE(result.err.find(flag), std::string::npos) << result.err;
    EXPECT_EQ(result.out, "");
  }
  EXPECT_EQ(tests::run_program({KIRKWOOD_BOTS_PROGRAM}).exit_code, 2);
  EXPECT_EQ(tests::run_program({KIRKWOOD_BOTS_PROGRAM, "no..such:0"}).exit_code, 2);
}

TEST(BotsUsage, AnUnknownHostIsAFailureToJoin) {
  const tests::ProgramResult result =
      tests::run_program({KIRKWOOD_BOTS_PROGRAM, "no..such", "--json"});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_NE(result.err.find("cannot find the host \"no..such\""), std::string::npos) << result.err;
  EXPECT_NE(result.out.find("\"connected\": 0"), std::string::npos) << result.out;
}

TEST(BotsUsage, HelpHasExamplesAndVersionNamesTheProgram) {
  const tests::ProgramResult help = tests::run_program({KIRKWOOD_BOTS_PROGRAM, "--help"});
  EXPECT_EQ(help.exit_code, 0);
  EXPECT_NE(help.out.find("Examples:"), std::string::npos);
  const tests::ProgramResult version = tests::run_program({KIRKWOOD_BOTS_PROGRAM, "--version"});
  EXPECT_TRUE(version.out.starts_with("kirkwood-bots "));
}

}  // namespace
}  // namespace kirkwood::client
