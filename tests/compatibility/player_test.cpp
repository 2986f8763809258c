// A release's game: the player's files and its flags.

#include "client/settings/progress.hpp"
#include "client/settings/settings.hpp"
#include "client/settings/token.hpp"
#include "tests/compatibility/samples.hpp"

namespace kirkwood::tests {
namespace {

TEST(Released, APlayersSettingsOpenWhole) {
  const auto [settings, problem] = client::load_settings(sample("settings.toml"));
  EXPECT_EQ(problem, "");
  EXPECT_EQ(std::tuple(settings.fullscreen, settings.cockpit, settings.field_of_view_deg,
                       settings.volume),
            std::tuple(true, true, 85.0F, 0.25F));
  EXPECT_THAT(settings.names, testing::ElementsAre("Zoë", "小惑星", "Three", "Four"));
  EXPECT_EQ(settings.last_address, "[::1]:7000");
  EXPECT_EQ(settings.last_room, "den");
  EXPECT_EQ(std::tuple(settings.keyboard.sensitivity, settings.pad.sensitivity, settings.dead_zone),
            std::tuple(2.0F, 0.5F, 0.25F));
  EXPECT_TRUE(settings.keyboard.invert_pitch && settings.pad.invert_pitch);
  EXPECT_EQ(client::binding_name(settings.keyboard.bindings[client::Control::Fire][0]), "J");
  EXPECT_EQ(client::binding_name(settings.pad.bindings[client::Control::Fire][0]), "LT");
}

TEST(Released, APlayersProgressAndTokenOpenWhole) {
  const auto [progress, problem] = client::load_progress(sample("progress.toml"));
  EXPECT_EQ(problem, "");
  EXPECT_EQ(std::pair(progress.unlocked, progress.last_level), std::pair(5U, 2U));
  EXPECT_EQ(progress.start_of(5, 1), (client::SeatProgress{70, 1}));
  EXPECT_EQ(progress.start_of(2, 0), (client::SeatProgress{1500, 4}));

  const TempFolder folder;  // since a token that cannot be read is replaced
  std::filesystem::copy(sample("token"), folder / "token");
  const client::Loaded<client::PlayerToken> token = client::load_token(folder / "token");
  EXPECT_EQ(token.problem, "");
  EXPECT_EQ(std::pair(int{token.value[0]}, int{token.value[31]}), std::pair(1, 32));
}

TEST(Released, TheGameKeepsItsFlags) {
  expect_names_of("flags/client.txt", run_program({KIRKWOOD_CLIENT_PROGRAM, "--help"}).out);
}

}  // namespace
}  // namespace kirkwood::tests
