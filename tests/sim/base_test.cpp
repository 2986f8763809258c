#include <gtest/gtest.h>

#include "sim/base/bounded_list.hpp"
#include "sim/base/text.hpp"
#include "sim/math/random.hpp"

namespace kirkwood::tests {
namespace {

using namespace sim;
using namespace std::string_view_literals;

TEST(Text, AnyScriptIsPlain) {
  for (const std::string_view text : {"", "Ada \"1\" <b>", "Ångström", "小惑星", "🚀"}) {
    EXPECT_TRUE(is_plain_text(text)) << text;
    EXPECT_EQ(to_plain_text(text), text);
  }
}

TEST(Text, ControlsAndMalformedUtf8AreNot) {
  for (const std::string_view text :
       {"a\nb"sv, "a\0b"sv, "\x1B[2J"sv, "\x7F"sv, "\xC2\x85"sv, "\xE2\x80\xA8"sv,
        "\xE2\x80\xAE\xE2\x80\xAC"sv, "\xC0\xAF"sv, "\xED\xA0\x80"sv, "\xF4\x90\x80\x80"sv,
        "\xE5\xB0"sv, "\x80"sv, "\xFF"sv}) {
    EXPECT_FALSE(is_plain_text(text)) << testing::PrintToString(text);
    EXPECT_TRUE(is_plain_text(to_plain_text(text))) << testing::PrintToString(text);
  }
  EXPECT_EQ(to_plain_text("a\nb\xFF"), "a?b?");
}

TEST(Text, NameIsCutAtAWholeCharacter) {
  const std::string full(Name::kMaxBytes, 'x');
  EXPECT_EQ(Name::from(full + "y").view(), full);
  EXPECT_EQ(Name::from(full.substr(1) + "é").view(), full.substr(1));
  EXPECT_EQ(Name::from("Ada\nadmin").view(), "Ada");
}

TEST(Text, NumbersAreAsShortAsReadsBack) {
  EXPECT_EQ(number_text(1e6), "1000000");
  EXPECT_EQ(number_text(0.1F), "0.1");
  EXPECT_EQ(number_text(-2.5), "-2.5");
}

TEST(BoundedList, RefusesWhenFullAndRemovesInOrder) {
  BoundedList<int> list(3);
  for (const int item : {1, 2, 3}) EXPECT_TRUE(list.push(item));
  EXPECT_FALSE(list.push(4));
  list.remove_if([](int item) { return item == 1; });
  EXPECT_EQ(std::vector(list.begin(), list.end()), (std::vector{2, 3}));
}

TEST(Random, GivesThePublishedSplitMix64Sequence) {
  std::uint64_t state = 0;
  EXPECT_EQ(Random(state).next(), 0xE220A8397B1DCDAFU);
  EXPECT_EQ(Random(state).next(), 0x6E789E6AA1B965F4U);
}

TEST(Space, OffsetTakesTheShortWayAcrossEachSeam) {
  const Space space({100, 200, 400});
  const Position near_end = space.moved(Position(0), Vec3(-1));
  const Position near_start = space.moved(Position(0), Vec3(2));
  EXPECT_LT(length(space.offset(near_end, near_start) - Vec3(3)), 1e-5F);
  EXPECT_LT(length(space.offset(near_start, near_end) + Vec3(3)), 1e-5F);
}

TEST(Tumble, TurnsAboutTheSpinAxisAtItsRate) {
  Quat orientation = kUnrotated;
  for (Tick tick = 0; tick < kTicksPerSecond; ++tick) orientation = tumble(orientation, {0, 0, 1});
  EXPECT_LT(length(rotate(orientation, kRight) - Vec3(std::cos(1.0F), std::sin(1.0F), 0)), 1e-4F);
}

}  // namespace
}  // namespace kirkwood::tests
