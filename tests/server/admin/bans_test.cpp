// Whom bans cover, and their file.

#include <gmock/gmock.h>

#include "server/admin/ban_file.hpp"
#include "server/admin/ban_list.hpp"
#include "server/admin/typed_fields.hpp"
#include "tests/support/file_size_limit.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using server::Ban;
using server::BanList;
using server::Suspect;
using server::WallTime;
using testing::HasSubstr;

constexpr WallTime kNow = std::chrono::sys_days(std::chrono::year(2031) / 5 / 17);

protocol::Ip ip(const std::string& text) {
  return protocol::parse_ip(text).value();
}

server::Network range(const std::string& text) {
  return server::typed_range(text).value();
}

/// The player whose id and token both start with `number`.
Suspect player_at(const std::string& address, std::uint8_t number,
                  std::optional<WallTime> known_since = {}) {
  return {ip(address), Suspect::Player{{{number}}, {{number}}, known_since}};
}

sim::Result<std::string> add(BanList& list, const Ban& ban) {
  return list.change(kNow, [&](BanList::Bans& bans) {
    bans.push_back(ban);
    return std::nullopt;
  });
}

struct Bans : testing::Test {
  TempFolder folder;
  std::filesystem::path file = folder / "bans.toml";
  BanList list{file};
};

TEST_F(Bans, DurationsAreReadAsPeopleTypeThem) {
  for (const char* text : {"90m", "1h30m", "1H30M", "1.5 Hours", " 5400 s", "\"1 hr 30 min\""})
    EXPECT_EQ(*server::typed_duration(text), 90min) << text;
  for (const char* text : {"1mo", "1 month", "1MO"})
    EXPECT_EQ(*server::typed_duration(text), 30 * 24h) << text;
  EXPECT_EQ(*server::typed_duration("10y"), 3650 * 24h);
  for (const char* text : {"1M", "1y 6M"})
    EXPECT_THAT(server::typed_duration(text).error().message, HasSubstr("ambiguous")) << text;
  for (const char* text : {"", "30", "h", "-1h", "0s", "11y", "1,5h"})
    EXPECT_FALSE(server::typed_duration(text)) << text;
}

TEST_F(Bans, TimesAreReadAsPeopleTypeThem) {
  for (const char* text : {"2031-05-17T20:00:00Z", "2031-05-17 20:00", " '2031-05-17T20:00' ",
                           "2031-05-17T22:00:00+02:00", "2031-05-17T20:00:00.000Z"})
    EXPECT_EQ(server::typed_time(text), kNow + 20h) << text;
  EXPECT_EQ(server::typed_time("2031-05-17"), kNow);
  for (const char* text : {"", "20:00", "05/06/2031", "2031-02-30", "2031"})
    EXPECT_FALSE(server::typed_time(text)) << text;
}

TEST_F(Bans, ALoneAddressMeansAllThatOneVisitorHasAndASlipBansNoContinent) {
  for (const auto& [typed, meant] : {std::pair(" 192.0.2.7:5000\r", "192.0.2.7"),
                                     {"192.0.2.77/26", "192.0.2.64/26"},
                                     {"::ffff:192.0.2.7", "192.0.2.7"},
                                     {"[2001:DB8::1]:5000", "2001:db8::/64"},
                                     {"2001:db8::1/64", "2001:db8::/64"},
                                     {"2001:db8::1/128", "2001:db8::1"},
                                     {"::1", "::1"},
                                     {"fe80::7", "fe80::7"},
                                     {"64:ff9b::192.0.2.7", "192.0.2.7"},
                                     {"64:ff9b:1::c000:207", "64:ff9b:1::c000:207"},
                                     {"2001:0:4136:e378:8000:63bf:3fff:fdd2", "192.0.2.45"},
                                     {"2002:c000:207:5::1", "192.0.2.7"},
                                     {"0.0.0.0/0", "0.0.0.0/0"},
                                     {"::/0", "::/0"}}) {
    EXPECT_EQ(server::range_text(*server::range_to_ban(typed)), meant);
  }
  for (const char* text : {"", "192.0.2", "192.0.2.*", "192.0.2.0/33", "example.org", "::1, ::2"})
    EXPECT_FALSE(server::range_to_ban(text)) << text;
  for (const char* text : {"127.0.0.3/0", "192.0.2.0/2", "2001:db8::1/6", "::ffff:192.0.2.7/64"})
    EXPECT_THAT(server::range_to_ban(text).error().message, HasSubstr("would ban all of")) << text;
}

TEST_F(Bans, StrangersWhoseAddressesShareAPrefixAreNotOneAddress) {
  for (const auto& [one, other] :
       {std::pair("::1", "192.0.2.1"),
        {"::1", "::2"},
        {"fe80::1", "fe80::2"},
        {"64:ff9b::192.0.2.1", "64:ff9b::192.0.2.2"},
        {"64:ff9b:1::192.0.2.1", "64:ff9b:1::192.0.2.2"},
        {"::ffff:0:192.0.2.1", "::ffff:0:192.0.2.2"},
        {"2001:0:4136:e378::3fff:fdd2", "2001:0:4136:e378::3fff:fdd3"}}) {
    EXPECT_NE(protocol::origin_of(ip(one)), protocol::origin_of(ip(other))) << one;
    const Ban ban{server::range_of_visitor(ip(one))};
    EXPECT_TRUE(ban.covers({ip(one)})) << one;
    EXPECT_FALSE(ban.covers({ip(other)})) << one;
  }
  EXPECT_EQ(protocol::origin_of(ip("2002:c000:201:1::1")),
            protocol::origin_of(ip("2002:c000:201:2::1")));
  EXPECT_TRUE(Ban{range("::/0")}.covers({ip("2001:db8::1")}));
  EXPECT_FALSE(Ban{range("::/0")}.covers({ip("192.0.2.1")}));
  EXPECT_FALSE(Ban{range("0.0.0.0/0")}.covers({ip("::1")}));
}

TEST_F(Bans, APlayersBanCoversThemAnywhereAndOnlyNewcomersAtTheirAddress) {
  ASSERT_TRUE(add(list, {.range = server::range_of_visitor(ip("2001:db8::1")),
                         .newcomers_after = kNow,
                         .player = protocol::PlayerId{{1}},
                         .token = sim::TokenHash{{2}},
                         .reason = "ramming",
                         .until = kNow + 1h}));
  EXPECT_EQ(list.words_for(player_at("192.0.2.1", 1, kNow - 1h), kNow),
            "you are banned until 2031-05-17 01:00 UTC (ramming)");
  EXPECT_TRUE(list.words_for(player_at("192.0.2.1", 2, kNow - 1h), kNow));
  EXPECT_TRUE(list.words_for(player_at("2001:db8::ffff", 3), kNow));
  EXPECT_TRUE(list.words_for(player_at("2001:db8::1", 3, kNow + 1s), kNow + 2s));
  EXPECT_FALSE(list.words_for(player_at("2001:db8::1", 3, kNow), kNow));
  EXPECT_FALSE(list.words_for(player_at("2001:db8:0:1::1", 3), kNow));
  EXPECT_FALSE(list.words_for({ip("2001:db8::1")}, kNow));
  EXPECT_FALSE(list.words_for(player_at("2001:db8::1", 1), kNow + 1h));
}

TEST_F(Bans, ABanOfARangeCoversEveryoneThere) {
  ASSERT_TRUE(add(list, {range("192.0.2.0/25")}));
  EXPECT_EQ(list.words_for({ip("192.0.2.127")}, kNow), "you are banned");
  EXPECT_TRUE(list.words_for(player_at("192.0.2.1", 1, kNow - 1h), kNow));
  EXPECT_FALSE(list.words_for({ip("192.0.2.128")}, kNow));
}

TEST_F(Bans, TheMostAndLongestReadBackWholeAndOneMoreIsRefused) {
  const Ban longest{range("1111:2222:3333:4444:5555:6666:7777:8888/127"),
                    kNow,
                    protocol::PlayerId{{255, 1}},
                    sim::TokenHash{{255, 1}},
                    UINT32_MAX,
                    std::string(32, '\\'),
                    std::string(120, '"'),
                    kNow + 1s};
  const std::vector<Ban> most(server::kMaxBans, longest);
  ASSERT_FALSE(server::write_ban_file(file, most));
  EXPECT_TRUE(list.read()->in_file == most);
  EXPECT_THAT(add(list, longest).error().message, HasSubstr("2000 bans already"));
}

TEST_F(Bans, AChangeKeepsAnEditAndLeavesABrokenFileAlone) {
  write_file(
      file,
      "\xEF\xBB\xBF[[bans]]\r\naddress = ' 192.0.2.1'\r\nuntil = "
      "2031-05-17T03:00:00+02:00\r\n[[bans]]\r\naddress = '::2'\r\nuntil = '2031-05-17'\r\n");
  ASSERT_TRUE(add(list, {range("::1")}));
  const std::vector<Ban> saved = *server::read_ban_file(file);
  ASSERT_EQ(saved.size(), 2U);
  EXPECT_EQ(saved[0].until, kNow + 1h);
  for (const auto& [text, cause] :
       {std::pair("[[bans]]\nadress = '::1'", ":2: adress is not"),
        {"[bans]\naddress = '::1'", "[[bans]]"},
        {"[[bans]]\nreason = 'x'", "no address"},
        {"[[bans]]\naddress = '::1'\nuntil = 'soon'", ":3: until must"}}) {
    write_file(file, text);
    EXPECT_THAT(add(list, {range("::3")}).error().message, HasSubstr(cause));
    EXPECT_EQ(read_file(file), text);
    EXPECT_EQ(list.in_force(kNow).size(), 2U);
  }
}

TEST_F(Bans, OneThatCannotBeSavedStillHoldsAndIsSavedWithTheNext) {
  std::filesystem::create_symlink(folder / "missing", folder / "state");
  BanList stranded(folder / "state/bans.toml");
  EXPECT_THAT(*add(stranded, {range("::1")}), HasSubstr("cannot write the ban file"));
  EXPECT_TRUE(stranded.words_for({ip("::1")}, kNow));
  std::filesystem::create_directory(folder / "missing");
  EXPECT_EQ(*add(stranded, {range("::2")}), "");
  EXPECT_EQ(server::read_ban_file(folder / "state/bans.toml")->size(), 2U);
}

TEST_F(Bans, AFullDiskLosesNoSavedBanAndNoLaterEdit) {
  ASSERT_EQ(*add(list, {range("::1")}), "");
  {
    const FileSizeLimit full(10);
    EXPECT_NE(*add(list, {range("::2")}), "");
    EXPECT_TRUE(list.save_unsaved(kNow));
  }
  EXPECT_EQ(*server::read_ban_file(file), std::vector<Ban>{{range("::1")}});
  write_file(file, "[[bans]]\naddress = '::3'\n");
  list.adopt(*list.read());
  const std::vector<Ban> edited_and_unsaved = {{range("::3")}, {range("::2")}};
  EXPECT_EQ(list.in_force(kNow), edited_and_unsaved);
  EXPECT_FALSE(list.save_unsaved(kNow));
  EXPECT_EQ(*server::read_ban_file(file), edited_and_unsaved);
}

}  // namespace
}  // namespace kirkwood::tests
