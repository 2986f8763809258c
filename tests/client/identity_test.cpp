// A player's secret: its code and link, and the file that keeps it.

#include "client/settings/identity.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "client/net/destination.hpp"
#include "client/net/identity_code.hpp"
#include "sim/base/text.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::client {
namespace {

/// Of the bytes 0 to 31, worked out with Python's hmac and base64. People keep their codes.
const std::string kCountingCode =
    "000G-40R4-0M30-E209-185G-R38E-1W81-24GK-2GAH-C5RR-34D1-P70X-3RFV-XFQP";

PlayerSecret counting_secret(std::uint8_t first = 0) {
  PlayerSecret secret{};
  std::iota(secret.begin(), secret.end(), first);
  return secret;
}

std::string code_with(char old, const std::string& replacement) {
  std::string code;
  for (const char each : kCountingCode) code += each == old ? replacement : std::string(1, each);
  return code;
}

TEST(IdentityCode, IsReadAsPeopleTypeAndPasteIt) {
  EXPECT_EQ(identity_code(counting_secret()), kCountingCode);
  const std::string link = identity_link("https://example.org:8443/play", counting_secret());
  EXPECT_EQ(link, "https://example.org:8443/play#identity=" + kCountingCode);
  for (const std::string& typed :
       {kCountingCode, sim::lowered(kCountingCode), code_with('-', ""), code_with('-', " "),
        code_with('-', " – "), code_with('-', "\u2011"), code_with('-', "\u00A0"),
        code_with('-', "-\r\n"), code_with('-', "\t"), code_with('0', "O"), code_with('1', "l"),
        code_with('1', "I"), code_with('4', "４"), "\uFEFF “" + kCountingCode + "”\n",
        kCountingCode + ".", link, " <" + link + ">", '"' + link + '"',
        "http://h/play#identity=" + code_with('-', "%20")}) {
    const sim::Result<PlayerSecret> secret = typed_identity(typed);
    ASSERT_TRUE(secret) << typed << ": " << secret.error().message;
    EXPECT_EQ(*secret, counting_secret());
  }
}

TEST(IdentityCode, AnyOneWrongCharacterIsCaught) {
  for (std::size_t place = 0; place < kCountingCode.size(); ++place) {
    for (const char wrong : std::string_view("0123456789ABCDEFGHJKMNPQRSTVWXYZ")) {
      std::string code = kCountingCode;
      if (std::exchange(code[place], wrong) == wrong) continue;
      EXPECT_FALSE(typed_identity(code)) << code;
    }
  }
}

TEST(IdentityCode, ARefusalNamesTheCauseAndRepeatsNoneOfTheCode) {
  const std::pair<std::string, const char*> cases[] = {
      {"", "but that has 0"},
      {kCountingCode.substr(0, 64), "has 56 letters and digits, but that has 52"},
      {kCountingCode + "7", "but that has 57"},
      {code_with('W', "U"), "group 7 is mistyped"},
      {code_with('M', "\xFF"), "group 3 is mistyped"},
      {code_with('W', "V"), "typing mistake"},
      {"http://example.org/play?room=den", "that link holds no identity"}};
  for (const auto& [typed, cause] : cases) {
    const std::string message = typed_identity(typed).error().message;
    EXPECT_NE(message.find(cause), std::string::npos) << message;
    EXPECT_EQ(message.find("40R4"), std::string::npos) << message;
  }
}

TEST(IdentityCode, NeitherItNorItsLinkIsTakenForAServersName) {
  for (const std::string& typed : {identity_link("http://example.org/play", counting_secret()),
                                   kCountingCode, code_with('-', "")}) {
    const auto link = typed_destination(typed);
    EXPECT_EQ(link->server.host, "");
    EXPECT_EQ(*typed_identity(link->identity.value_or("")), counting_secret());
  }
}

TEST(RoomLink, ANameOfOnlySpacesDoesNotLeadToMain) {
  EXPECT_EQ(typed_destination("http://example.org/play?room=+%20&unlisted=1").error().message,
            "a room's name cannot be only spaces");
}

struct IdentityFile : testing::Test {
  Identities load() const { return load_identities(file, token).value; }

  tests::TempFolder folder;
  std::filesystem::path file = folder / "identities";
  PlayerToken token = counting_secret();
};

TEST_F(IdentityFile, ThePlayerIsTheirTokenUntilTheyBringAnotherAndCanGoBack) {
  EXPECT_EQ(load().current, token);
  EXPECT_FALSE(std::filesystem::exists(file));
  ASSERT_FALSE(save_identity(file, token, counting_secret(1)));
  ASSERT_FALSE(save_identity(file, token, counting_secret(2)));
  EXPECT_EQ(load().current, counting_secret(2));
  EXPECT_EQ(load().earlier, (std::vector{counting_secret(1), token}));
  ASSERT_FALSE(save_identity(file, token, token));
  EXPECT_EQ(load().current, token);
  EXPECT_EQ(load().earlier, (std::vector{counting_secret(2), counting_secret(1)}));
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(file).permissions(), perms::owner_read | perms::owner_write);
}

TEST_F(IdentityFile, AtItsLimitItRefusesANewOneAndDropsNone) {
  for (std::uint8_t i = 1; i <= kMaxEarlierIdentities; ++i)
    ASSERT_FALSE(save_identity(file, token, counting_secret(i)));
  EXPECT_TRUE(save_identity(file, token, counting_secret(200)));
  EXPECT_EQ(load().earlier.back(), token);
  EXPECT_FALSE(save_identity(file, token, token));
}

TEST_F(IdentityFile, ADamagedLineIsToldAndKeptWhileTheRestCounts) {
  const std::string text = "\uFEFF" + protocol::key_text(counting_secret(1)) + "\r\n\r\n12ab\r\n";
  tests::write_file(file, text);
  EXPECT_NE(load_identities(file, token).problem.find("not 64 hexadecimal"), std::string::npos);
  EXPECT_EQ(load().current, counting_secret(1));
  ASSERT_FALSE(save_identity(file, token, counting_secret(2)));
  EXPECT_EQ(tests::read_file(file.string() + ".broken-1"), text);
}

}  // namespace
}  // namespace kirkwood::client
