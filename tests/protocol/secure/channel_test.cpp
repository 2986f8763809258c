#include "protocol/secure/channel.hpp"

#include <gtest/gtest.h>

namespace kirkwood::protocol {
namespace {

using Buffer = std::vector<std::uint8_t>;

const Key kKey = {7};

Buffer sealed_at(std::uint64_t counter, const Key& key = kKey) {
  DatagramBuffer buffer;
  const Bytes datagram = Sealer(key, 1, counter).seal(bytes_of("text"), buffer);
  return {datagram.begin(), datagram.end()};
}

std::string outcome(Opener& opener, Bytes datagram) {
  DatagramBuffer buffer;
  const std::optional<Opened> opened = opener.open(datagram, buffer);
  if (!opened) return "refused";
  EXPECT_EQ(std::string(opened->plain.begin(), opened->plain.end()), "text");
  return opened->newest ? "newest" : "overtaken";
}

class ChannelFrom : public testing::TestWithParam<std::uint64_t> {
 protected:
  std::string open(std::uint64_t offset) {
    return outcome(opener_, sealed_at(GetParam() + offset));
  }

  Opener opener_{kKey, GetParam()};
};

TEST_P(ChannelFrom, OpensEachDatagramOnceInAnyOrder) {
  for (std::uint64_t pair = 0; pair < 600; pair += 2) {
    ASSERT_EQ(open(pair + 1), "newest") << pair;
    ASSERT_EQ(open(pair), "overtaken") << pair;
    ASSERT_EQ(open(pair), "refused") << pair;
    ASSERT_EQ(open(pair + 1), "refused") << pair;
  }
}

TEST_P(ChannelFrom, RefusesWhatIsOlderThanTheWindow) {
  EXPECT_EQ(open(Opener::kWindow), "newest");
  EXPECT_EQ(open(0), "refused");
  EXPECT_EQ(open(1), "overtaken");
  EXPECT_EQ(open(1'000'000), "newest");
  EXPECT_EQ(open(Opener::kWindow), "refused");
  EXPECT_EQ(open(999'999), "overtaken");
}

INSTANTIATE_TEST_SUITE_P(Counter, ChannelFrom,
                         testing::Values(0, (1ULL << 31) - 100, (1ULL << 32) - 100,
                                         (5ULL << 32) - 1));

TEST(Channel, ADatagramFromTheLastLapOfTheCounterDoesNotOpen) {
  Opener opener(kKey, 1ULL << 32);
  EXPECT_EQ(outcome(opener, sealed_at(5)), "refused");
  EXPECT_EQ(outcome(opener, sealed_at((1ULL << 32) + 5)), "newest");
}

TEST(Channel, ForgedAndDamagedDatagramsChangeNothing) {
  Opener opener(kKey);
  const Buffer intact = sealed_at(0);
  for (std::size_t bit = 0; bit < 8 * intact.size(); ++bit) {
    Buffer damaged = intact;
    damaged[bit / 8] ^= 1U << bit % 8;
    EXPECT_EQ(outcome(opener, damaged), "refused") << bit;
    EXPECT_EQ(outcome(opener, Bytes(intact).first(bit / 8)), "refused") << bit;
  }
  Buffer oversized = intact;
  oversized.resize(2 * kMaxDatagramBytes);
  EXPECT_EQ(outcome(opener, oversized), "refused");
  EXPECT_EQ(outcome(opener, sealed_at(100'000, Key{8})), "refused");
  EXPECT_EQ(outcome(opener, intact), "newest");
}

TEST(Keys, ReadBackFromTheirTextAndFromNothingElse) {
  const Key key = random_key();
  const std::string text = key_text(key);
  EXPECT_EQ(parse_key(text), key);
  for (const std::string& bad : {text.substr(2), text + "00", text.substr(2) + "zz"}) {
    EXPECT_FALSE(parse_key(bad)) << bad;
  }
}

}  // namespace
}  // namespace kirkwood::protocol
