#include <gmock/gmock.h>

#include "server/admin/ban_file.hpp"
#include "server/admin/ban_list.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using namespace std::chrono_literals;
using server::Ban;
using server::BanList;
using server::WallTime;
using testing::HasSubstr;

constexpr WallTime kNow = std::chrono::sys_days(std::chrono::year(2031) / 5 / 17);

protocol::Ip ip(const std::string& text) {
  return protocol::parse_ip(text).value();
}

server::Network range(const std::string& text) {
  return server::typed_range(text).value();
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

TEST_F(Bans, DurationsAndRangesAreReadAsPeopleTypeThem) {
  for (const char* text : {"90m", "1h30m", "1.5 Hours", " 5400 s", "\"1 hr 30 min\""})
    EXPECT_EQ(server::typed_duration(text), 90min) << text;
  for (const char* text : {"", "30", "h", "-1h", "0s", "1 month", "11y", "1,5h"})
    EXPECT_EQ(server::typed_duration(text), std::nullopt) << text;
  for (const auto& [typed, meant] : {std::pair(" 192.0.2.7:5000\r", "192.0.2.7"),
                                     {"192.0.2.77/26", "192.0.2.64/26"},
                                     {"::ffff:192.0.2.7", "192.0.2.7"},
                                     {"[2001:DB8::1]:5000", "2001:db8::1"},
                                     {"2001:db8::1/64", "2001:db8::/64"},
                                     {"0.0.0.0/0", "0.0.0.0/0"}}) {
    EXPECT_EQ(server::range_text(range(typed)), meant);
  }
  for (const char* text : {"", "192.0.2", "192.0.2.*", "192.0.2.0/33", "example.org", "::1, ::2"})
    EXPECT_EQ(server::typed_range(text), std::nullopt) << text;
}

TEST_F(Bans, CoverTheirRangeAndTheirPlayerUntilTheyExpire) {
  const sim::TokenHash token{{1, 2, 3}};
  ASSERT_TRUE(add(
      list, {server::range_of_visitor(ip("2001:db8::1")), 7, "Ann", token, "ramming", kNow + 1h}));
  EXPECT_EQ(list.words_for(ip("2001:db8::ffff"), {}, kNow),
            "you are banned until 2031-05-17 01:00 UTC (ramming)");
  EXPECT_TRUE(list.words_for(ip("192.0.2.1"), token, kNow));
  EXPECT_FALSE(list.words_for(ip("2001:db8:0:1::1"), sim::TokenHash{}, kNow));
  EXPECT_FALSE(list.words_for(ip("2001:db8::1"), token, kNow + 1h));
  ASSERT_TRUE(add(list, {range("192.0.2.0/25")}));
  EXPECT_EQ(list.words_for(ip("192.0.2.127"), token, kNow), "you are banned");
  EXPECT_FALSE(list.words_for(ip("192.0.2.128"), {}, kNow));
}

TEST_F(Bans, TheMostAndLongestReadBackWholeAndOneMoreIsRefused) {
  const Ban longest{range("1111:2222:3333:4444:5555:6666:7777:8888/127"),
                    UINT32_MAX,
                    std::string(32, '\\'),
                    sim::TokenHash{{255, 1}},
                    std::string(120, '"'),
                    kNow + 1s};
  const std::vector<Ban> most(server::kMaxBans, longest);
  ASSERT_FALSE(server::write_ban_file(file, most));
  EXPECT_TRUE(*list.read() == most);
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
  EXPECT_THAT(*add(stranded, {range("::1")}), HasSubstr("only until the server stops"));
  EXPECT_TRUE(stranded.words_for(ip("::1"), {}, kNow));
  std::filesystem::create_directory(folder / "missing");
  EXPECT_EQ(*add(stranded, {range("::2")}), "");
  EXPECT_EQ(server::read_ban_file(folder / "state/bans.toml")->size(), 2U);
}

}  // namespace
}  // namespace kirkwood::tests
