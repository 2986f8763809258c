// Standing rooms in the config file.

#include <gmock/gmock.h>

#include "server/config/configuration.hpp"
#include "server/config/sources.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

sim::Result<server::ServerSettings> host_from(const TempFolder& folder, const std::string& text) {
  write_file(folder / "server.toml", text);
  server::Settings settings;
  if (const auto error = server::read_config_file(folder / "server.toml", settings)) return *error;
  const auto configuration = server::configure(settings, server::Purpose::Reload);
  if (!configuration) return configuration.error();
  return configuration->service.server;
}

std::vector<sim::Count> numbers_of(const server::StandingRoom& room) {
  std::vector<sim::Count> numbers(room.rules.levels.size());
  std::ranges::transform(room.rules.levels, numbers.begin(), &sim::Level::number);
  return numbers;
}

TEST(ConfigFile, WhatHasNoEffectIsToldOnceWithItsFileAndLine) {
  const TempFolder folder;
  write_file(folder / "own.toml", "[sky]\ncolour = 0.5\n[[asteroids]]\n");
  write_file(folder / "server.toml", R"(difficulty = "hard"
no_web = true
publish_replays = true
level = "own.toml"
[[rooms]]
name = "plain"
[[rooms]]
name = "story"
mode = "campaign"
teams = true
)");
  server::Settings settings;
  ASSERT_FALSE(server::read_config_file(folder / "server.toml", settings));
  const auto configuration = server::configure(settings, server::Purpose::Reload);
  ASSERT_TRUE(configuration) << configuration.error().message;
  using testing::ContainsRegex;
  EXPECT_THAT(configuration->warnings,
              ElementsAre(HasSubstr("own.toml:2: sky.colour makes this a level of format 2"),
                          ContainsRegex("server.toml:1.* has no effect in the mode versus"),
                          ContainsRegex("server.toml:10.* has no effect in the mode campaign"),
                          ContainsRegex("server.toml:3.* has no effect with .*no_web")));
}

TEST(StandingRooms, TakeTheServersSettingsWhereTheyHaveNoneOfTheirOwn) {
  const TempFolder folder;
  write_file(folder / "club.txt", "sesame\r\n");
  write_file(folder / "own.toml", "format = 2\n[[asteroids]]\ncount = 9\n");
  const auto host = host_from(folder, R"(
level = 7
bots = 2
password = "front door"
[[rooms]]
name = "plain"
[[rooms]]
name = "club"
levels = [5, "own.toml", "8"]
teams = true
max_players = 4
password_file = "club.txt"
listed = false
[[rooms]]
name = "story"
mode = "Campaign"
levels = [11]
bots = 0
[[rooms]]
name = "sandbox"
mode = "field"
asteroids = 50
)");
  ASSERT_TRUE(host) << host.error().message;
  const std::vector<server::StandingRoom>& rooms = host->standing_rooms;
  ASSERT_EQ(rooms.size(), 4U);
  EXPECT_THAT(numbers_of(rooms[0]), ElementsAre(7));
  EXPECT_TRUE(rooms[0].privacy().is_public());
  EXPECT_THAT(numbers_of(rooms[1]), ElementsAre(5, 0, 8));
  EXPECT_TRUE(rooms[1].rules.has_teams());
  EXPECT_EQ(rooms[1].rules.seats, 6U);
  EXPECT_EQ(rooms[1].password, "sesame");
  EXPECT_FALSE(rooms[1].listed);
  EXPECT_THAT(numbers_of(rooms[2]), ElementsAre(11));
  EXPECT_EQ(rooms[2].bots, 0U);
  EXPECT_EQ(rooms[3].rules.levels[0].asteroid_count(), 50U);
}

TEST(StandingRooms, TheMostRoomsMayEachListTheMostLevelFiles) {
  const TempFolder folder;
  write_file(folder / "own.v1.toml", "format = 2\n");
  std::string levels;
  for (std::size_t i = 0; i < sim::kMaxLevels; ++i) levels += "'./own.v1.toml', ";
  std::string text;
  for (std::size_t i = 0; i < server::kMaxStandingRooms; ++i)
    text += "[[rooms]]\nname = " + std::to_string(i) + "\nlevels = [" + levels + "]\n";
  const auto host = host_from(folder, text);
  ASSERT_TRUE(host) << host.error().message;
  ASSERT_EQ(host->standing_rooms.size(), 64U);
  EXPECT_EQ(host->standing_rooms.back().rules.levels.size(), 64U);
}

TEST(StandingRooms, ASlipIsNamedWithItsLine) {
  const TempFolder folder;
  const std::string room = "[[rooms]]\nname = 'a'\n";
  std::string too_many;
  for (int i = 0; i <= 64; ++i) too_many += "[[rooms]]\nname = " + std::to_string(i) + '\n';
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"[rooms]\nname = 'a'", "double brackets"},
           {"[[room]]\nname = 'a'", "[[rooms]]"},
           {"[[rooms]]\nbots = 1", ":1: [[rooms]] needs a name"},
           {room + "[[rooms]]\nname = 'A'", ":3: [[rooms]] has the same name"},
           {room + "motd = 'hi'", ":3: motd is for the whole server"},
           {room + "lsited = true", "did you mean listed?"},
           {room + "levels = []", ":3: levels must name"},
           {room + "levels = [1, 13]", ":3: levels: there is no level 13"},
           {room + "levels = ['gone.toml']", "gone.toml"},
           {room + "mode = 'field'\nlevels = [1, 2]", "takes one level"},
           {room + "bots = 127", "add up to 128"},
           {room + "password_file = 'gone'", ":3: password_file"},
           {"[[rooms]]\nname = ' '", ":2: name must be 1 to 32"},
           {too_many, "at most 64"}}) {
    const auto host = host_from(folder, text);
    ASSERT_FALSE(host) << text;
    EXPECT_THAT(host.error().message, HasSubstr(cause));
  }
}

TEST(StandingRooms, ThePackagesConfigLoadsWithAllOfItsExamplesTurnedOn) {
  const TempFolder folder;
  write_file(folder / "password", "sesame");
  std::string text = read_file(KIRKWOOD_SOURCE_DIR "/server/packaging/server.toml");
  ASSERT_TRUE(host_from(folder, text));
  for (std::size_t at = 0; (at = text.find("\n#", at)) != std::string::npos; ++at) {
    if (text[at + 2] != ' ' && text[at + 2] != '\n') text.erase(at + 1, 1);
  }
  const std::string etc = "/etc/kirkwood/";
  const auto host = host_from(folder, text.erase(text.find(etc), etc.size()));
  ASSERT_TRUE(host) << host.error().message;
  EXPECT_EQ(host->standing_rooms.size(), 2U);
}

}  // namespace
}  // namespace kirkwood::tests
