#include <gmock/gmock.h>

#include <cstdlib>

#include "sim/typed/paths.hpp"
#include "sim/typed/text.hpp"
#include "sim/typed/values.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::sim {
namespace {

using testing::HasSubstr;

/// `value` as env files, Compose, word processors and web pages leave it.
std::vector<std::string> wrappings_of(const std::string& value) {
  return {value,
          value + "\r",
          value + " ",
          "\t" + value + "\n",
          '"' + value + '"',
          '\'' + value + "' ",
          '"' + value + "\"\r",
          "“" + value + "”",
          "\u00A0" + value + "\u3000",
          "\uFEFF" + value + "\u200B"};
}

std::string outcome(const Result<std::string>& result) {
  return result ? *result : "refused: " + result.error().message;
}

TEST(Typed, WhatSurroundsAValueIsNotPartOfIt) {
  for (const std::string& text : wrappings_of("Versus")) EXPECT_EQ(typed_word(text), "versus");
  for (const std::string& text : wrappings_of("010")) EXPECT_EQ(typed_whole(text, 0, 99), 10U);
  for (const std::string& text : wrappings_of("2.5")) EXPECT_EQ(typed_number(text), 2.5);
  for (const std::string& text : wrappings_of("3")) EXPECT_EQ(outcome(typed_level(text)), "3");
  for (const std::string& text : wrappings_of("/no such/a b.key")) {
    EXPECT_EQ(outcome(typed_path(text)), "/no such/a b.key");
  }
  for (const std::string& text : wrappings_of("[fe80::1%Eth0]:7")) {
    EXPECT_EQ(outcome(typed_address(text, "udp")), "[fe80::1%Eth0]:7");
  }
}

TEST(Typed, AWholeNumberMayBeGroupedButIsNeverGuessed) {
  for (const char* text :
       {"10,000", "10 000", "10\u202F000", "10_000", "+10000", "10000.0", "１００００"}) {
    EXPECT_EQ(typed_whole(text, 0, UINT64_MAX), 10'000U) << text;
  }
  for (const char* text : {"", "1,5", "10.000", "0,500", ",000", "1,00,000", "1,000 000", "1 2",
                           "-1", "1e3", "0x10", "10⁶", "5 # five", "18446744073709551616"}) {
    EXPECT_EQ(typed_whole(text, 0, UINT64_MAX), std::nullopt) << text;
  }
  for (const char* text : {"", "0,5", "nan", "inf", "5ms"})
    EXPECT_FALSE(typed_number(text)) << text;
}

TEST(Typed, LevelsMayBeListedWithCommasAndSpaces) {
  EXPECT_EQ(outcome(typed_level("5,8,3")), "5,8,3");
  EXPECT_EQ(outcome(typed_level("5, 8")), "5,,8");  // Empty places are skipped.
  EXPECT_EQ(outcome(typed_level("./5,8")), "./5,8");
}

TEST(Typed, ANameIsCutBetweenCharacters) {
  EXPECT_EQ(typed_name("一二三四五六七八九十百千", 32), "一二三四五六七八九十");
  EXPECT_EQ(typed_name("abe\u0301", 4), "ab");
  EXPECT_EQ(typed_name("a🇯🇵🇫🇷", 14), "a🇯🇵");
  EXPECT_EQ(typed_name("a👩\u200D🚀", 9), "a");
  EXPECT_EQ(typed_name("e\u0301\u0302\u0303", 6), "e\u0301\u0302");
  EXPECT_EQ(typed_name("ab cd", 3), "ab");
  EXPECT_EQ(typed_name(" \"Z\"\u00A0", 3), "\"Z\"");
  const std::string flag = "🏴\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F";
  EXPECT_EQ(typed_name(flag, 32), flag);
  EXPECT_EQ(last_character_at("ae\u0301"), 1U);
}

TEST(Typed, APasswordKeepsItsOwnSpacesAndQuotes) {
  for (const char* value : {" a b ", " a b \r", "\" a b \"", "' a b ' \r"}) {
    EXPECT_EQ(password_in_variable(value), " a b ");
  }
  EXPECT_EQ(password_in_variable("it's \"x\""), "it's \"x\"");
  EXPECT_EQ(password_in_variable("'\"x\"'"), "\"x\"");
}

TEST(Typed, AnAddressMayBeCopiedFromALinkOrALog) {
  for (const char* text :
       {"udp://host:7", "UDP://host:7/", "host:7/udp", "host:7 (UDP)", "host：7"}) {
    EXPECT_EQ(outcome(typed_address(text, "udp")), "host:7");
  }
  EXPECT_THAT(outcome(typed_address("http://host", "udp")), HasSubstr("or with udp://"));
}

struct TypedPath : testing::Test {
  tests::TempFolder folder;
  std::string root = folder.path();

  std::string meant(const std::string& text) { return outcome(typed_path(text, folder.path())); }
};

TEST_F(TypedPath, MayBeDraggedInOrStartAtHome) {
  std::filesystem::create_directory(folder / "it's é");
  tests::write_file(folder / "it's é/a b", "");
  setenv("HOME", root.c_str(), 1);
  for (const std::string& text : std::vector<std::string>{
           "file://" + root + "/it's%20%C3%A9/a%20b\r\n", R"(it\'s\ é/a\ b)", R"(~/it\'s\ é/a\ b)",
           "~/it's é/a b", "\"$HOME/it's é/a b\"", "${HOME}/it's é/a b"}) {
    EXPECT_EQ(meant(text), root + "/it's é/a b") << text;
  }
  EXPECT_EQ(meant(R"(new\ dir/key\ \(1\))"), root + "/new dir/key (1)");
  unsetenv("HOME");
  EXPECT_THAT(meant("~/a"), HasSubstr("HOME is not set"));
}

TEST_F(TypedPath, AFileThatHasTheVeryNameIsTheOneMeant) {
  tests::write_file(folder / "key", "");
  for (const char* name : {"key ", "key\r", "\"key\"", "~", "${KEY}", "a\\ b", "a # b", "\xE9"}) {
    tests::write_file(folder / name, "");
    EXPECT_EQ(meant(name), folder / name);
    EXPECT_EQ(outcome(typed_level(name, folder.path())), folder / name);
  }
  for (const char* name :
       {"~draft", "$5", "take #2", "12\" x.kwr", "it's", "a%20b", "a\\b", "12:30"}) {
    EXPECT_EQ(meant(name), folder / name);
  }
}

TEST_F(TypedPath, OneThatWouldMakeAStrayFileIsRefusedWithTheCause) {
  const std::pair<std::string, const char*> cases[] = {{"\"/data/key", "quote"},
                                                       {"'/data/key", "quote"},
                                                       {"/data/key\"", "quote"},
                                                       {"'key", "quote"},
                                                       {"\u201Ckey", "quote"},
                                                       {"/data/key # ours", "comment"},
                                                       {"$DATA/key", "variable"},
                                                       {"/data/${NAME}.key", "variable"},
                                                       {"~ann/key", "home folder"},
                                                       {"C:\\data\\key", "not a path on this"},
                                                       {"smb://nas/key", "not a path on this"},
                                                       {"file://nas/key", "not a path on this"},
                                                       {"a\nb", "line break"},
                                                       {std::string(".\0a", 3), "control"}};
  for (const auto& [text, cause] : cases) {
    EXPECT_THAT(typed_path(text, folder.path()).error().message, HasSubstr(cause)) << text;
  }
}

}  // namespace
}  // namespace kirkwood::sim
