// The files that a release's game saved. Each release's have the values of those before it.

#include <gmock/gmock.h>

#include "client/settings/identity.hpp"
#include "client/settings/progress.hpp"
#include "client/settings/settings.hpp"
#include "client/settings/token.hpp"
#include "protocol/secure/identity.hpp"
#include "tests/compatibility/samples.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using ReleasedPlayer = testing::TestWithParam<Release>;
INSTANTIATE_TEST_SUITE_P(, ReleasedPlayer, testing::ValuesIn(kReleases));

TEST_P(ReleasedPlayer, SettingsOpenWhole) {
  const auto [settings, problem] = client::load_settings(GetParam() / "settings.toml");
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

TEST_P(ReleasedPlayer, ProgressOpensWhole) {
  const auto [progress, problem] = client::load_progress(GetParam() / "progress.toml");
  EXPECT_EQ(problem, "");
  EXPECT_EQ(std::pair(progress.unlocked, progress.last_level), std::pair(5U, 2U));
  EXPECT_EQ(progress.start_of(5, 1), (client::SeatProgress{70, 1}));
  EXPECT_EQ(progress.start_of(2, 0), (client::SeatProgress{1500, 4}));
}

TEST(Released, APlayersTokenOpensWhole) {
  const TempFolder folder;  // since a token that cannot be read is replaced
  std::filesystem::copy(kRelease1p0 / "token", folder / "token");
  const client::Loaded<client::PlayerToken> token = client::load_token(folder / "token");
  EXPECT_EQ(token.problem, "");
  EXPECT_EQ(std::pair(int{token.value[0]}, int{token.value[31]}), std::pair(1, 32));
}

TEST(Released1p1, APlayersNewSettingsAndRecordsOpenWhole) {
  const client::Settings settings = client::load_settings(kRelease1p1 / "settings.toml").value;
  EXPECT_EQ(std::tuple(settings.frame_cap, settings.render_scale, settings.text_size,
                       settings.hosting_port),
            std::tuple(90.0F, 0.5F, 1.25F, 7004.0F));
  EXPECT_TRUE(settings.colour_blind && settings.calm);
  EXPECT_FALSE(settings.vsync || settings.show_chat || settings.search_local_network ||
               settings.hosting_open);
  EXPECT_EQ(settings.difficulty, sim::Difficulty::Hard);
  EXPECT_THAT(settings.recent_servers, testing::ElementsAre("example.org", "[::1]:7000"));
  EXPECT_THAT(settings.favourite_servers, testing::ElementsAre("192.0.2.1:7001"));
  EXPECT_EQ(client::binding_name(settings.keyboard.bindings[client::Control::Missile][0]), "K");

  const client::Progress progress = client::load_progress(kRelease1p1 / "progress.toml").value;
  EXPECT_EQ(progress.records, (decltype(progress.records){{2, {3701, 1800, sim::Medal::Gold}},
                                                          {4, {9000, 700, sim::Medal::Bronze}}}));
}

TEST(Released1p2, APlayersNewSettingsOpenWhole) {
  const client::Settings settings = client::load_settings(kRelease1p2 / "settings.toml").value;
  EXPECT_TRUE(settings.pad_aim_assist && settings.name_asked && settings.touch.invert_pitch);
  EXPECT_FALSE(settings.auto_render_scale);
  EXPECT_EQ(settings.touch.sensitivity, 1.5F);
  EXPECT_EQ(std::tuple(settings.keyboard.learned, settings.pad.learned, settings.touch.learned),
            std::tuple(client::Lessons(0b111111), client::Lessons(0b100010), client::Lessons(0b1)));
}

TEST(Released1p2, APlayersIdentitiesOpenWholeAndGiveTheSameId) {
  const auto [identities, problem] = client::load_identities(kRelease1p2 / "identities", {});
  EXPECT_EQ(problem, "");
  EXPECT_THAT(identities.earlier, testing::ElementsAre(client::PlayerSecret{7}));
  const protocol::Key server_key =
      protocol::parse_key(read_file(kRelease1p2 / "server.pub").substr(0, 64)).value();
  EXPECT_EQ(protocol::player_id_of(protocol::identity_for(identities.current, server_key)).text(),
            kSamplePlayerId);
}

}  // namespace
}  // namespace kirkwood::tests
