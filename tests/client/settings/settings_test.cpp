#include "client/settings/settings.hpp"

#include <SDL_scancode.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "client/settings/progress.hpp"
#include "client/settings/token.hpp"
#include "tests/support/temp_folder.hpp"

namespace kirkwood::client {
namespace {

namespace fs = std::filesystem;
using tests::read_file;
using tests::write_file;

constexpr Binding key(std::uint16_t code) {
  return {Binding::Kind::Key, code};
}

struct UserFile : testing::Test {
  tests::TempFolder folder;
  fs::path file = folder / "file.toml";
};

TEST(Bindings, EveryControlHasADefaultOfItsOwn) {
  for (const DeviceKind device : {DeviceKind::Keyboard, DeviceKind::Pad}) {
    const Bindings bindings = default_bindings(device);
    for (std::size_t i = 0; i < kControlCount; ++i) {
      const auto control = static_cast<Control>(i);
      // A pad has no button left for it.
      const bool is_unbound = device == DeviceKind::Pad && control == Control::TeamChat;
      EXPECT_EQ(bindings.control_of(bindings.pairs[i][0]),
                is_unbound ? std::nullopt : std::optional(control));
    }
  }
  EXPECT_EQ(binding_label(Settings().keyboard.bindings[Control::Fire]).view(),
            "Mouse Left / Space");
}

TEST(Bindings, EveryKeyReadsBackFromItsName) {
  for (std::uint16_t code = 1; code < SDL_NUM_SCANCODES; ++code) {
    EXPECT_EQ(binding_named(binding_name(key(code)), DeviceKind::Keyboard), key(code)) << code;
  }
}

TEST(Bindings, TakingAnotherControlsOnlyKeySwapsThem) {
  Bindings bindings = default_bindings(DeviceKind::Keyboard);
  bindings.rebind(Control::RollLeft, key(SDL_SCANCODE_A));
  EXPECT_EQ(bindings.control_of(key(SDL_SCANCODE_A)), Control::RollLeft);
  EXPECT_EQ(bindings.control_of(key(SDL_SCANCODE_Q)), Control::Left);
}

TEST_F(UserFile, SettingsComeBackAsSaved) {
  Settings settings{.dead_zone = kDeadZoneRange.most,
                    .volume = 0,
                    .field_of_view_deg = 85,
                    .cockpit = true,
                    .fullscreen = true,
                    .names = {"Zoë \"Z\" \\", "小惑星", "a = 1 # b", "d"},
                    .last_address = "[::1]:7000",
                    .last_room = "den"};
  settings.keyboard.sensitivity = kSensitivityRange.least;
  settings.pad.invert_pitch = true;
  settings.keyboard.bindings.rebind(Control::Fire, key(SDL_SCANCODE_BACKSLASH));
  settings.keyboard.bindings.rebind(Control::Boost, key(SDL_SCANCODE_NONUSBACKSLASH));
  settings.pad.bindings.rebind(Control::Fire, settings.pad.bindings[Control::Forward][0]);
  settings.pad.bindings[Control::Camera] = {};
  file = folder / "new/folder/settings.toml";
  ASSERT_FALSE(save_settings(file, settings));
  EXPECT_EQ(load_settings(file).problem, "");
  EXPECT_TRUE(load_settings(file).value == settings);
  EXPECT_EQ(std::distance(fs::directory_iterator(file.parent_path()), {}), 1);
}

TEST_F(UserFile, ValuesBeyondTheirLimitsNeverMakeABrokenFile) {
  Settings settings{.volume = 7, .names = {"two\nlines", std::string(31, 'x') + "é", "", "\xFF"}};
  ASSERT_FALSE(save_settings(file, settings));
  const Loaded<Settings> loaded = load_settings(file);
  EXPECT_EQ(loaded.problem, "");
  EXPECT_EQ(loaded.value.volume, 1);
  EXPECT_EQ(loaded.value.names,
            (decltype(settings.names){"two?lines", std::string(31, 'x'), "Player 3", "?"}));
}

TEST_F(UserFile, AShortFileFromWindowsKeepsItsCommentsAndTheOtherDefaults) {
  const std::string text =
      "\xEF\xBB\xBF# mine\r\nformat = 1\r\n[keyboard.bindings]\r\nup = 'space'\r\n";
  write_file(file, text);
  const Loaded<Settings> loaded = load_settings(file);
  Settings expected;
  expected.keyboard.bindings.rebind(Control::Up, key(SDL_SCANCODE_SPACE));
  EXPECT_TRUE(loaded.value == expected) << loaded.problem;
  ASSERT_FALSE(save_settings(file, loaded.value));
  EXPECT_EQ(read_file(file), text);
}

TEST_F(UserFile, BrokenSettingsAreReportedByLineAndKeyAndNeverLost) {
  const std::pair<std::string, std::string> cases[] = {
      {"[sound]\nvolume = 50\n", ":2: sound.volume must be a number from 0 to 1"},
      {"[hosting]\nport = 7000.5\n", ":2: hosting.port must be a whole number from 0 to 65535"},
      {"[hosting]\nport = 65536\n", ":2: hosting.port must be a whole number from 0 to 65535"},
      {"[network]\nshow_chat = false\n",
       ":2: network.show_chat is not a setting; it belongs under [display]"},
      {"[sound]\nvolume = nan\n", ":2: sound.volume must be"},
      {"[sound]\nvolume = 0,5\n", ":2: `volume = 0,5` is not valid TOML"},
      {"volume = 0.5\n", ":1: volume is not a setting; it belongs under [sound]"},
      {"[display]\nfullscreen = false\ncamera = 'top'\n",
       ":3: display.camera must be \"cockpit\" or"},
      {"[pad.bindings]\nfire = ['Space']\n",
       ":2: pad.bindings.fire has \"Space\", which is not on a pad"},
      {"[pad.bindings]\nassist = 'X'\nfire = 'X'\n",
       ":3: pad.bindings.fire has \"X\", which is already bound to assist"},
      {"[pad.bindings]\nup = ['A', 'D-pad Up', 'X']\n",
       ":2: pad.bindings.up must be a list of at most two"},
      {"[names]\nseat_1 = \"a\\u001B\"\n", ":2: names.seat_1 must be one line"},
      {"[=a]", ":1: `[=a]` is not valid TOML"},
      {std::string(70'000, '#'), "larger than 64 KiB"},
  };
  int backups = 0;
  for (const auto& [text, message] : cases) {
    write_file(file, text);
    Loaded<Settings> loaded = load_settings(file);
    EXPECT_NE(loaded.problem.find(message), std::string::npos) << loaded.problem;
    EXPECT_TRUE(loaded.value == Settings());
    ASSERT_FALSE(save_settings(file, loaded.value));
    EXPECT_EQ(read_file(file), text);

    loaded.value.volume = 0.25F;
    ASSERT_FALSE(save_settings(file, loaded.value));
    EXPECT_EQ(read_file(folder / ("file.toml.broken-" + std::to_string(++backups))), text);
    EXPECT_EQ(load_settings(file).value.volume, 0.25F);
  }
}

TEST_F(UserFile, LetterCaseAndQuotesDoNotMatter) {
  write_file(
      file,
      "format = '1'\n[Display]\nCamera = 'Cockpit'\nfullscreen = True\n[SOUND]\nvolume = '0.5'\n"
      "[network]\nlast_room = ' Den '\n");
  const Loaded<Settings> loaded = load_settings(file);
  EXPECT_EQ(loaded.problem, "");
  EXPECT_TRUE(loaded.value ==
              (Settings{.volume = 0.5F, .cockpit = true, .fullscreen = true, .last_room = "Den"}));
}

TEST_F(UserFile, OneBadLineCostsOnlyItself) {
  Settings expected{.volume = 0.5F, .cockpit = true};
  expected.keyboard.bindings.rebind(Control::Up, key(SDL_SCANCODE_LEFTBRACKET));
  for (const std::string bad :
       {"field_of_view_deg = 500", "field_of_view_deg = 7,5", "fullscreen = yes", "colour = 1",
        "fullscreen = [", "fullscreen = \"", "fullscreen = 'glac\xE9'", "camera = 'chase'",
        "CAMERA = 'chase'", "[pad\nvolume = 1"}) {
    write_file(file, "[display]\ncamera = 'cockpit'\n" + bad +
                         "\n[sound]\nvolume = 0.5\n[keyboard.bindings]\nup = [\n  '[',\n]\n"
                         "down = 'F'\n");
    const Loaded<Settings> loaded = load_settings(file);
    EXPECT_TRUE(loaded.value == expected) << bad;
    EXPECT_NE(loaded.problem.find("file.toml:3: "), std::string::npos) << loaded.problem;
    EXPECT_EQ(loaded.problem.find("; file.toml:"), std::string::npos) << loaded.problem;
  }
}

TEST_F(UserFile, ALongNameIsCutAndItsFullTextIsKept) {
  const std::string text = "[names]\nseat_1 = '一二三四五六七八九十百千'\nseat_2 = 'Bo'\n";
  write_file(file, text);
  Loaded<Settings> loaded = load_settings(file);
  EXPECT_EQ(loaded.value.names[0], "一二三四五六七八九十");
  EXPECT_NE(loaded.problem.find("is cut to"), std::string::npos) << loaded.problem;
  loaded.value.volume = 0;
  ASSERT_FALSE(save_settings(file, loaded.value));
  EXPECT_EQ(load_settings(file).value.names[1], "Bo");
  EXPECT_EQ(read_file(folder / "file.toml.broken-1"), text);
}

TEST_F(UserFile, ANewerReleasesFileIsReportedAndNeverReplaced) {
  const std::string text = "colour = 1\nformat = 4\n";
  write_file(file, text);
  EXPECT_NE(load_settings(file).problem.find(":2: format is 4, from a newer release"),
            std::string::npos);
  EXPECT_TRUE(save_settings(file, {.volume = 0.25F}));
  EXPECT_TRUE(save_progress(file, {.unlocked = 2}));
  EXPECT_EQ(read_file(file), text);
}

TEST_F(UserFile, TheFullestProgressReadsBackWhole) {
  Progress fullest;
  for (std::uint32_t level = 1; level <= Progress::kMaxLevel; ++level) {
    fullest.begin_level(level, std::vector<SeatProgress>(4, {UINT32_MAX, 255}));
    fullest.records[level] = {2'159'999, UINT32_MAX, sim::Medal::Silver};
  }
  ASSERT_FALSE(save_progress(file, fullest));
  EXPECT_EQ(load_progress(file).problem, "");
  EXPECT_TRUE(load_progress(file).value == fullest);
}

TEST(Progress, PlayingAloneKeepsTheOtherSeatsStarts) {
  Progress progress;
  progress.begin_level(3, {{100, 2}, {70, 1}});
  progress.begin_level(3, {{150, 3}});
  EXPECT_EQ(progress.start_of(3, 0), (SeatProgress{150, 3}));
  EXPECT_EQ(progress.start_of(3, 1), (SeatProgress{70, 1}));
}

TEST_F(UserFile, SavingFollowsALinkAndReportsAFolderThatCannotBeMade) {
  write_file(folder / "real", "");
  fs::create_symlink("real", file);
  ASSERT_FALSE(save_settings(file, {.volume = 1}));
  EXPECT_TRUE(fs::is_symlink(file));
  EXPECT_EQ(load_settings(folder / "real").value.volume, 1);
  EXPECT_TRUE(save_settings(folder / "real/under", {})
                  .value_or(sim::Error{})
                  .message.starts_with("cannot save"));
}

TEST_F(UserFile, ProgressKeepsEachLevelsStartAndNeverLocksALevelAgain) {
  Progress first;
  first.begin_level(5, {{4'000'000'000, 2}, {70, 255}});
  ASSERT_FALSE(save_progress(file, first));
  EXPECT_TRUE(load_progress(file).value == first);

  Progress second;
  second.begin_level(2, {{10, 3}});
  ASSERT_FALSE(save_progress(file, second));
  const Progress both = load_progress(file).value;
  EXPECT_EQ(both.unlocked, 5U);
  EXPECT_EQ(both.last_level, 2U);
  EXPECT_EQ(both.start_of(5, 1), (SeatProgress{70, 255}));
  EXPECT_EQ(both.start_of(2, 0), (SeatProgress{10, 3}));
  EXPECT_EQ(both.start_of(2, 1), SeatProgress{});
}

TEST_F(UserFile, RecordsKeepTheBestOfEachKindFromEveryGame) {
  write_file(file, "format = 1\nunlocked = 4\n");
  Progress one = load_progress(file).value;
  Progress other = one;
  one.records[3].improve({7001, 900, sim::Medal::Silver});
  other.records[3].improve({8000, 1200, sim::Medal::Bronze});
  ASSERT_FALSE(save_progress(file, one));
  ASSERT_FALSE(save_progress(file, other));
  const Loaded<Progress> both = load_progress(file);
  EXPECT_EQ(both.problem, "");
  EXPECT_EQ(both.value.unlocked, 4U);
  EXPECT_EQ(both.value.records.at(3), (LevelRecord{7001, 1200, sim::Medal::Silver}));

  write_file(file, "[level.2]\nmedal = ' GOLD '\nbest_time_s = -1\nbest_score = '5'");
  const Loaded<Progress> broken = load_progress(file);
  EXPECT_NE(broken.problem.find(":3: level.2.best_time_s must be"), std::string::npos);
  EXPECT_EQ(broken.value.records.at(2), (LevelRecord{0, 5, sim::Medal::Gold}));
}

TEST_F(UserFile, BrokenProgressIsReportedAndKept) {
  const std::string text = "unlocked = 9\n[level.9]\nlives = [256]\n";
  write_file(file, text);
  Loaded<Progress> loaded = load_progress(file);
  EXPECT_NE(loaded.problem.find(":3: level.9.lives must be"), std::string::npos) << loaded.problem;
  loaded.value.begin_level(1, {{}});
  ASSERT_FALSE(save_progress(file, loaded.value));
  EXPECT_EQ(read_file(folder / "file.toml.broken-1"), text);
}

TEST_F(UserFile, OneBadValueOfProgressCostsOnlyItself) {
  write_file(file, "unlocked = nine\nLast_Level = 9\n[Level.9]\nscores = [-1, 70]\nlives = [2, 1]");
  const Progress progress = load_progress(file).value;
  EXPECT_EQ(std::pair(progress.unlocked, progress.last_level), std::pair(9U, 9U));
  EXPECT_EQ(progress.start_of(9, 0), (SeatProgress{0, 2}));
  EXPECT_EQ(progress.start_of(9, 1), (SeatProgress{70, 1}));
}

TEST_F(UserFile, TheTokenIsPrivateLastingAndReplacedIfBroken) {
  const Loaded<PlayerToken> made = load_token(file);
  EXPECT_EQ(made.problem, "");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(load_token(file).value, made.value);

  write_file(file, "abcd");
  const Loaded<PlayerToken> remade = load_token(file);
  EXPECT_NE(remade.problem, "");
  EXPECT_NE(remade.value, made.value);
  EXPECT_EQ(load_token(file).value, remade.value);
  EXPECT_EQ(read_file(folder / "file.toml.broken-1"), "abcd");
}

TEST(UserFiles, FollowTheXdgVariablesUnlessRelative) {
  setenv("HOME", "/home/player", 1);
  setenv("XDG_CONFIG_HOME", "/config", 1);
  setenv("XDG_DATA_HOME", "relative", 1);
  EXPECT_EQ(user_files().settings, "/config/kirkwood/settings.toml");
  EXPECT_EQ(user_files().replays, "/home/player/.local/share/kirkwood/replays");
}

}  // namespace
}  // namespace kirkwood::client
