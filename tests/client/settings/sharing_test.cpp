// Two games that share the player's folders.

#include <gtest/gtest.h>

#include <future>
#include <set>

#include "client/settings/progress.hpp"
#include "client/settings/settings.hpp"
#include "client/settings/token.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::client {
namespace {

struct TwoGames : testing::Test {
  tests::TempFolder folder;
  std::filesystem::path file = folder / "file";
};

TEST_F(TwoGames, EachSavesOnlyTheSettingsThatItChanged) {
  const Binding j = binding_named("J", DeviceKind::Keyboard).value_or(Binding{});
  Settings first{.volume = 0.25F};
  first.keyboard.bindings.rebind(Control::Fire, j);
  Settings second{.last_room = "den"};
  second.keyboard.bindings.rebind(Control::Boost, j);
  ASSERT_FALSE(save_settings(file, first, Settings()));
  ASSERT_FALSE(save_settings(file, second, Settings()));
  const Loaded<Settings> both = load_settings(file);
  EXPECT_EQ(both.problem, "");
  EXPECT_EQ(both.value.volume, 0.25F);
  EXPECT_EQ(both.value.last_room, "den");
  EXPECT_EQ(both.value.keyboard.bindings.control_of(j), Control::Boost);
}

TEST_F(TwoGames, SavesAtTheSameMomentAllCount) {
  std::array<std::future<SaveError>, 4> saves;
  for (std::size_t seat = 0; seat < saves.size(); ++seat) {
    saves[seat] = std::async(std::launch::async, [this, seat] {
      Settings own;
      own.names[seat] = std::to_string(seat);
      return save_settings(file, own, Settings());
    });
  }
  for (auto& save : saves) ASSERT_FALSE(save.get());
  EXPECT_EQ(load_settings(file).value.names, (decltype(Settings::names){"0", "1", "2", "3"}));
}

TEST_F(TwoGames, AnOldScoreInOneDoesNotReplaceTheOthersNewOne) {
  Progress before;
  before.begin_level(2, {{10, 1}, {20, 1}});
  ASSERT_FALSE(save_progress(file, before));
  Progress first = before;
  first.begin_level(2, {{500, 3}});
  Progress second = before;
  second.begin_level(3, {{70, 2}});
  ASSERT_FALSE(save_progress(file, first, before));
  ASSERT_FALSE(save_progress(file, second, before));
  const Progress both = load_progress(file).value;
  EXPECT_EQ(both.start_of(2, 0), (SeatProgress{500, 3}));
  EXPECT_EQ(both.start_of(2, 1), (SeatProgress{20, 1}));
  EXPECT_EQ(both.start_of(3, 0), (SeatProgress{70, 2}));
}

TEST_F(TwoGames, FirstStartsAtTheSameMomentAgreeOnTheTokenFile) {
  std::array<std::future<Loaded<PlayerToken>>, 4> loads;
  for (auto& load : loads) load = std::async(std::launch::async, load_token, file);
  for (auto& load : loads) EXPECT_EQ(load.get().value, load_token(file).value);
}

TEST_F(TwoGames, EachHasATokenOfItsOwnAndGetsItBackAfterARestart) {
  std::array<TokenLease, 10> games;
  std::set<PlayerToken> tokens;
  for (TokenLease& game : games) {
    game = lease_token(file);
    tokens.insert(game.token.value);
  }
  EXPECT_EQ(tokens.size(), games.size());
  EXPECT_EQ(games[0].token.value, load_token(file).value);
  for (const int restarted : {1, 0}) {
    const PlayerToken earlier = std::exchange(games[restarted], {}).token.value;
    games[restarted] = lease_token(file);
    EXPECT_EQ(games[restarted].token.value, earlier);
  }
}

}  // namespace
}  // namespace kirkwood::client
