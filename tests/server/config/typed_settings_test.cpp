// Settings as env files, Compose and people really give them.

#include <gmock/gmock.h>

#include "server/ops/command_line.hpp"
#include "tests/server/ops/running_server.hpp"

namespace kirkwood::tests {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

struct TypedSettings : testing::Test {
  TempFolder folder;
  server::Configuration read;
  std::string refusal;

  /// Reads the settings as the program does, with only these variables.
  bool accepts(const Words& environment, const Words& flags = {}) {
    std::vector<const char*> arguments = {"kirkwood-server"};
    for (const std::string& flag : flags) arguments.push_back(flag.c_str());
    Words entries = environment;
    std::vector<char*> variables;
    for (std::string& entry : entries) variables.push_back(entry.data());
    variables.push_back(nullptr);
    testing::internal::CaptureStderr();
    char** const own = std::exchange(environ, variables.data());
    auto result = server::read_command_line(static_cast<int>(arguments.size()), arguments.data());
    environ = own;
    refusal = testing::internal::GetCapturedStderr();
    if (auto* asked = std::get_if<server::Invocation>(&result)) read = asked->configuration;
    return result.index() == 0;
  }

  std::string config(const std::string& toml) const {
    write_file(folder / "server.toml", toml);
    return "--config=" + (folder / "server.toml").string();
  }
  const std::string& password() const { return read.service.server.password; }
};

TEST_F(TypedSettings, ThePasswordIsAVariableAFlagAndAKey) {
  for (const char* variable : {"KIRKWOOD_PASSWORD= a b", "KIRKWOOD_PASSWORD=\" a b\"\r",
                               "\uFEFFKIRKWOOD_PASSWORD = a b"}) {
    ASSERT_TRUE(accepts({variable})) << refusal;
    EXPECT_EQ(password(), " a b");
    EXPECT_THAT(read.warnings, Contains(HasSubstr("spaces or quotes around it")));
  }
  ASSERT_TRUE(accepts({"KIRKWOOD_PASSWORD=tcp://x"}));
  EXPECT_EQ(password(), "tcp://x");
  ASSERT_TRUE(accepts({}, {config("password = \"'key'\"")}));
  EXPECT_EQ(password(), "'key'");
  ASSERT_TRUE(accepts({"KIRKWOOD_PASSWORD=variable"}, {"--password=flag"}));
  EXPECT_EQ(password(), "flag");
  ASSERT_TRUE(accepts({"KIRKWOOD_PASSWORD=\r"}));
  EXPECT_THAT(read.warnings, Contains(HasSubstr("sets no password")));
}

TEST_F(TypedSettings, APasswordFileBeatsAPasswordAndSaysSo) {
  write_file(folder / "password", "from the file\n");
  ASSERT_TRUE(accepts({"KIRKWOOD_PASSWORD=other"}, {config("password_file = 'password'")}));
  EXPECT_EQ(password(), "from the file");
  EXPECT_THAT(read.warnings, Contains(HasSubstr("ignoring KIRKWOOD_PASSWORD, since")));
}

TEST_F(TypedSettings, APasswordThatNobodyCanTypeKeepsItsBytesAndGetsAWarning) {
  const std::pair<std::string, std::string> cases[] = {
      {"glac\xE9", " is not valid UTF-8"},
      {"glace\u0301", " has decomposed accents"},
      {"glace\u00A0au", " has a no-break space"},
      {"glace\u2009au", " has a no-break space"},
      {"glace\u200Eau", " has a no-break space or an invisible"}};
  for (const auto& [bytes, cause] : cases) {
    write_file(folder / "password", bytes);
    ASSERT_TRUE(accepts({"KIRKWOOD_PASSWORD=" + bytes})) << refusal;
    EXPECT_THAT(read.warnings, Contains(HasSubstr("KIRKWOOD_PASSWORD" + cause)));
    for (const std::string& flag :
         {"--password=" + bytes, "--password-file=" + (folder / "password").string()}) {
      ASSERT_TRUE(accepts({}, {flag})) << refusal;
      EXPECT_EQ(password(), bytes);
      EXPECT_THAT(read.warnings, Contains(HasSubstr(flag.substr(0, flag.find('=')) + cause)));
      EXPECT_THAT(read.warnings, Not(Contains(HasSubstr("glac"))));
    }
    ASSERT_TRUE(accepts({}, {config("[[rooms]]\nname = 'a'\npassword_file = 'password'")}));
    EXPECT_THAT(read.warnings, Contains(HasSubstr("password_file" + cause)));
  }
  for (const std::string hidden : {"\u00AD", "\u200B", "\u202F", "\u2060", "\uFEFF"}) {
    ASSERT_TRUE(accepts({}, {"--password=glace" + hidden + "au"}));
    EXPECT_THAT(read.warnings, Contains(HasSubstr("an invisible character")));
  }
  // Keyboards give all of these: an input method's full-width forms, and Persian's non-joiner.
  for (const std::string typed :
       {"glac\u00E9", "glace au", "\uFF41\u3000\uFF42", "\u0645\u200C\u0631"}) {
    ASSERT_TRUE(accepts({}, {"--password=" + typed}));
    EXPECT_THAT(read.warnings, testing::IsEmpty()) << typed;
  }
}

TEST_F(TypedSettings, NoRefusalShowsThePassword) {
  const auto expect_silent_refusal = [&](const Words& environment, const Words& flags) {
    EXPECT_FALSE(accepts(environment, flags));
    EXPECT_THAT(refusal, testing::AllOf(HasSubstr("assword"), Not(HasSubstr("1234"))));
  };
  for (const char* toml :
       {"password = x1234", "password = 1234", "Password: 1234", "password = \"\"\"\n1234\\q\"\"\"",
        "password = '1234'\npassword = '1234'", "pasword = '1234'", "password = “1234”"}) {
    expect_silent_refusal({}, {config(toml)});
  }
  expect_silent_refusal({}, {config("password =\u00A0'1234'")});
  EXPECT_THAT(refusal, HasSubstr("no-break space"));
  expect_silent_refusal({}, {"--password", "open", "1234"});
  expect_silent_refusal({}, {"--pasword=1234"});
  expect_silent_refusal({}, {"--pass", "1234"});
  expect_silent_refusal({}, {"--password=a\n1234"});
}

TEST_F(TypedSettings, BotsAndServerShareThePasswordVariable) {
  const Words variable = {"KIRKWOOD_PASSWORD=\"open sesame\"\r"};
  RunningServer server({"--no-record", "--log-level=debug"}, variable);
  const Words bots = {KIRKWOOD_BOTS_PROGRAM, "udp://127.0.0.1:" + server.port() + " ",
                      "--seconds=0"};
  EXPECT_EQ(run_program(bots).exit_code, 1);
  EXPECT_EQ(run_program(bots, variable).exit_code, 0);
  EXPECT_EQ(run_program(bots, {"KIRKWOOD_PASSWORD=open sesame"}).exit_code, 0);
  EXPECT_THAT(server.stop().err, Not(HasSubstr("sesame")));
}

TEST_F(TypedSettings, AMisnamedPasswordStopsTheStartUnlessTheServerHasOne) {
  for (const char* variable :
       {"KIRKWOOD_PASS=x", "KIRKWOOD_SERVER_PASSWORD=x", "kirkwood_password=x",
        "KIRKWOOD_PASWORD=x", "KIRKWOOD_Password=x", "KIRKWOOD_PASSWORD_PATH=/a",
        "KIRKWOOD_PASSWORD_FLIE=/a", "KIRKWOOD_PW=x", "KIRKWOOD_SECRET_FILE=/a",
        "KIRKWOOD_JOINPASSWD=x", "KIRKWOOD_SERVER_PASWORD=x", "KIRKWOOD_PASS=tcp://x"}) {
    EXPECT_FALSE(accepts({variable})) << variable;
    EXPECT_THAT(refusal, HasSubstr("did you mean KIRKWOOD_PASSWORD"));
    EXPECT_TRUE(accepts({variable}, {"--password=x"})) << refusal;
  }
}

TEST_F(TypedSettings, AnyOtherMisspeltVariableGetsAWarningWithTheRightName) {
  for (const server::Setting& setting : server::all_settings()) {
    ASSERT_TRUE(accepts({setting.variable() + "X=1"}, {"--password=x"})) << refusal;
    EXPECT_THAT(read.warnings, Contains(HasSubstr("did you mean " + setting.variable() + "?")));
  }
}

TEST_F(TypedSettings, AFlagWithNothingAfterItsEqualsSignDoesNotSwallowTheNext) {
  EXPECT_FALSE(accepts({}, {"--password=", "--no-record"}));
  EXPECT_THAT(refusal, HasSubstr("--password has no value before --no-record"));
  EXPECT_TRUE(accepts({}, {"--password=--not-a-flag"})) << refusal;
}

TEST_F(TypedSettings, KubernetesVariablesForServicesAreTolerated) {
  for (const std::string service : {"", "SERVER_", "HTTP_", "GAME_", "METRICS_", "KEY_", "WEB_",
                                    "WEBS_", "ADMIN_", "PASSWORD_"}) {
    const std::string name = "KIRKWOOD_" + service;
    ASSERT_TRUE(
        accepts({name + "PORT=udp://10.0.0.1:7000", name + "SERVICE_HOST=10.0.0.1",
                 name + "SERVICE_PORT=7000", name + "SERVICE_PORT_GAME=7000",
                 name + "PORT_7000_UDP=udp://10.0.0.1:7000", name + "PORT_7000_UDP_PORT=7000",
                 name + "PORT_7000_UDP_PROTO=udp", name + "PORT_7000_UDP_ADDR=10.0.0.1"}))
        << refusal;
    EXPECT_EQ(read.service.port, 7777);
  }
  ASSERT_TRUE(accepts({"KIRKWOOD_WEB_PORT=tcp://10.0.0.1:80"})) << refusal;
  EXPECT_FALSE(read.web.value_or(server::WebSettings{.port = 1}).port);
}

TEST_F(TypedSettings, AVariableThatMayBeAnotherProgramsGetsOnlyAWarning) {
  const std::pair<const char*, const char*> cases[] = {
      {"KIRKWOOD_WEB_HOST=a", "did you mean KIRKWOOD_WEB_PORT?"},
      {"KIRKWOOD_NAME=/web/kirkwood", "ignoring the variable KIRKWOOD_NAME"},
      {"KIRKWOOD_ENV_KIRKWOOD_PASSWORD=a", "ignoring the variable KIRKWOOD_ENV_"},
      {"KIRKWOOD_PORT=tcp://10.0.0.1:7777", "; ignoring it"},
      {"KIRKWOOD_CONFIG_FILE=a", "did you mean KIRKWOOD_CONFIG?"},
      {"KIRKWOOD_TEAM=a", "did you mean KIRKWOOD_TEAMS?"},
      {"KIRKWOOD_skill=a", "did you mean KIRKWOOD_SKILL?"},
      {"KIRKWOOD_LOG_FILE=a", "ignoring the variable KIRKWOOD_LOG_FILE"},
      {"KIRKWOOD_MAX_PLAYER=udp://10.0.0.1:1", "ignoring the variable KIRKWOOD_MAX_PLAYER"},
      {"KIRKWOOD_BIND=tcp://0.0.0.0", "KIRKWOOD_BIND must be localhost or a numeric"}};
  for (const auto& [variable, warning] : cases) {
    ASSERT_TRUE(accepts({variable})) << refusal;
    EXPECT_THAT(read.warnings, Contains(HasSubstr(warning)));
  }
}

TEST_F(TypedSettings, APasswordMayHaveOneKibibyteHoweverItsFileIsSaved) {
  const std::string longest(1024, 'x');
  const std::string flag = "--password-file=" + (folder / "password").string();
  write_file(folder / "password", "\uFEFF" + longest + "\r\n");
  ASSERT_TRUE(accepts({}, {flag})) << refusal;
  EXPECT_EQ(password(), longest);
  for (const char* more : {"x\r\n", "\r\nx"}) {
    write_file(folder / "password", "\uFEFF" + longest + more);
    EXPECT_FALSE(accepts({}, {flag}));
    EXPECT_THAT(refusal, HasSubstr("1 KiB"));
  }
}

TEST_F(TypedSettings, AnEnvFilesQuotesAndLineEndsMakeNoStrayFile) {
  const std::string key = folder / "server.key";
  ASSERT_TRUE(accepts({"KIRKWOOD_KEY_FILE=" + key}));
  const protocol::Key first = read.service.server.key.public_key;
  for (const std::string& typed : {'"' + key + '"', key + "\r", key + " ", "file://" + key}) {
    ASSERT_TRUE(accepts({"KIRKWOOD_KEY_FILE=" + typed, "KIRKWOOD_MAX_ROOMS='3'\r",
                         "KIRKWOOD_RECORD_MAX_SIZE=2Gi ", "KIRKWOOD_MODE=\"Field\"",
                         "KIRKWOOD_RESUME=\"\"\r"}))
        << refusal;
    EXPECT_EQ(read.service.server.key.public_key, first);
    EXPECT_EQ(read.service.server.max_rooms, 3U);
    EXPECT_EQ(read.service.server.record_max_bytes, 2ULL << 30);
    EXPECT_EQ(read.service.server.rules.mode, sim::Mode::Field);
    EXPECT_FALSE(read.files.resume);
  }
  EXPECT_FALSE(accepts({"KIRKWOOD_KEY_FILE=" + key + " # ours"}));
  EXPECT_THAT(refusal, HasSubstr("has a comment"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(TypedSettings, ABindAddressMayBeLocalhostInBracketsOrHaveAPort) {
  const auto bound = [&](const std::string& text) {
    if (!accepts({"KIRKWOOD_BIND=" + text})) return refusal;
    return read.service.bind + ' ' + std::to_string(read.service.port);
  };
  EXPECT_EQ(bound("LocalHost"), "127.0.0.1 7777");
  EXPECT_EQ(bound("[::1]"), "::1 7777");
  EXPECT_EQ(bound("::1:80"), "::1:80 7777");
  EXPECT_EQ(bound("[::]:7000"), ":: 7000");
  EXPECT_EQ(bound("udp://127.0.0.1:7000 "), "127.0.0.1 7000");
  for (const char* text : {"example.org", ":7000", "0.0.0.0:65536", "http://0.0.0.0"}) {
    EXPECT_THAT(bound(text), HasSubstr("KIRKWOOD_BIND must be localhost or a numeric"));
  }
  EXPECT_FALSE(accepts({}, {"--bind=tcp://0.0.0.0"}));
  EXPECT_THAT(refusal, HasSubstr("--bind must be localhost or a numeric"));
  ASSERT_TRUE(accepts({}, {"--port=0", "--http-bind=http://localhost:9000/"}));
  EXPECT_EQ(read.http_port, 9000);
  EXPECT_FALSE(accepts({}, {"--bind=0.0.0.0:7000", "--port=7001"}));
  EXPECT_THAT(refusal, HasSubstr("--bind has the port 7000, but --port is 7001"));
}

TEST_F(TypedSettings, AnEmptyConfigFileGetsAWarning) {
  ASSERT_TRUE(accepts({}, {config("")}));
  EXPECT_THAT(read.warnings, Contains(HasSubstr("server.toml sets nothing")));
}

TEST_F(TypedSettings, OfAFlagGivenTwiceTheLastCountsWithAWarning) {
  ASSERT_TRUE(accepts({}, {"--level=2", "--level=3", "--password=a1", "--password=b2"}));
  EXPECT_EQ(read.service.server.rules.levels[0].number, 3U);
  EXPECT_THAT(read.warnings,
              testing::ElementsAre("--level is given more than once; only the last counts: 3",
                                   "--password is given more than once; only the last counts"));
}

}  // namespace
}  // namespace kirkwood::tests
