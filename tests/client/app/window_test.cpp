// The real program in a real window, with real key and mouse events.

#include <png.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "client/app/screens/campaign_log.hpp"
#include "client/scene/layout.hpp"
#include "client/settings/progress.hpp"
#include "client/settings/settings.hpp"
#include "replays/reader.hpp"
#include "sim/simulation.hpp"
#include "tests/client/app/desktop.hpp"

namespace kirkwood::client {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;
using ClientWindow = Desktop;

/// How often the threads of a process have been switched out, which a sleeping one never is.
long switches_of(pid_t pid) {
  long total = 0;
  for (const auto& task : fs::directory_iterator("/proc/" + std::to_string(pid) + "/task")) {
    std::ifstream status(task.path() / "status");
    for (std::string line; std::getline(status, line);) {
      if (line.find("ctxt_switches") != std::string::npos)
        total += std::stol(line.substr(line.find(':') + 1));
    }
  }
  return total;
}

bool sleeps(pid_t pid) {
  const long before = switches_of(pid);
  std::this_thread::sleep_for(1s);
  return switches_of(pid) - before < 10;
}

/// The seat whose colour is commonest where the chase camera keeps a pane's ship.
int seat_seen_in(const fs::path& file, std::size_t players, std::size_t pane) {
  png_image image{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_file(&image, file.c_str()) == 0) return -1;
  image.format = PNG_FORMAT_RGB;
  std::vector<std::uint8_t> rgb(PNG_IMAGE_SIZE(image));
  if (png_image_finish_read(&image, nullptr, rgb.data(), 0, nullptr) == 0) return -1;
  const Rect area = split_screen(players, image.width, image.height).panes[pane];
  std::array<int, kMaxPanes> votes{};
  for (int y = area.y + area.height * 0.72F; y < area.y + area.height * 0.88F; ++y) {
    for (int x = area.x + area.width * 0.38F; x < area.x + area.width * 0.62F; ++x) {
      const std::uint8_t* pixel = &rgb[3 * (y * image.width + x)];
      const sim::Vec3 colour(pixel[0], pixel[1], pixel[2]);
      for (std::size_t seat = 0; seat < players; ++seat) {
        const float likeness = glm::dot(colour, glm::normalize(seat_colour(seat)));
        if (likeness > 80 && likeness > 0.985F * glm::length(colour)) ++votes[seat];
      }
    }
  }
  const auto most = std::ranges::max_element(votes);
  return *most > 0 ? most - votes.begin() : -1;
}

TEST_F(ClientWindow, KeysAndMouseFlyTheFirstShipOnly) {
  launch({"--mode", "field", "--asteroids", "0", "--name", "Ada", "--name", "Zoë"});
  ASSERT_TRUE(shows("Field"));
  xdotool({"keydown", "w"});
  EXPECT_TRUE(eventually([&] { return flights_in(replays())["Ada"].furthest_m > 5; }));
  xdotool({"keyup", "w"});
  EXPECT_TRUE(eventually([&] {
    xdotool({"mousemove_relative", "20", "0", "click", "1"});
    const Flown ada = flights_in(replays())["Ada"];
    return ada.turned_right && ada.fired;
  }));
  EXPECT_EQ(close().exit_code, 0);
  const auto flights = flights_in(replays());
  ASSERT_TRUE(flights.contains("Zoë"));
  EXPECT_FALSE(flights.at("Zoë").touched);
}

TEST_F(ClientWindow, EachPaneFollowsItsOwnShipHereAndOnAServer) {
  const fs::path picture = home_ / "picture.png";
  for (Args flags : {Args{"--mode", "field", "--asteroids", "0", "--seed", "1"}, Args{serve()}}) {
    SCOPED_TRACE(flags[0]);
    flags.insert(flags.end(), {"--players", "4", "--size", "640x400", "--frames", "12",
                               "--screenshot", picture});
    const tests::ProgramResult result = run(flags);
    ASSERT_EQ(result.exit_code, 0) << result.err;
    for (int pane = 0; pane < 4; ++pane) EXPECT_EQ(seat_seen_in(picture, 4, pane), pane);
  }
}

TEST_F(ClientWindow, RemoteSplitScreenPlaysUntilTheServerStops) {
  launch({serve(), "--name", "Ada", "--name", "Bo"});
  ASSERT_TRUE(shows("Field"));
  xdotool({"keydown", "w"});
  EXPECT_TRUE(eventually([&] { return flights_in(server_records())["Ada"].furthest_m > 5; }));
  xdotool({"keyup", "w"});
  const auto flights = flights_in(server_records());
  ASSERT_TRUE(flights.contains("Bo"));
  EXPECT_FALSE(flights.at("Bo").touched);

  server_->signal(SIGTERM);
  ASSERT_TRUE(shows("The game has ended"));
  press({"Return"});
  EXPECT_TRUE(shows("Main menu"));
}

TEST_F(ClientWindow, SleepsWhilePausedOrMinimised) {
  launch({"--mode", "field", "--asteroids", "0"});
  ASSERT_TRUE(shows("Field"));
  EXPECT_FALSE(sleeps(client_->pid()));
  press({"Escape"});
  ASSERT_TRUE(shows("Paused"));
  EXPECT_TRUE(eventually([&] { return sleeps(client_->pid()); }));
  press({"Return"});
  ASSERT_TRUE(shows("Field"));
  EXPECT_FALSE(sleeps(client_->pid()));
  xdotool({"windowunmap", window_});
  EXPECT_TRUE(eventually([&] { return sleeps(client_->pid()); }));
  EXPECT_EQ(close().exit_code, 0);
}

TEST_F(ClientWindow, MenusLeadThroughACampaignToItsReplayAndATakeOver) {
  launch({});
  press({"Return", "Return"});
  ASSERT_TRUE(shows("Your name"));
  xdotool({"type", "Player 7"});
  press({"Return", "space", "Return"});
  ASSERT_TRUE(shows("First Light"));
  ASSERT_TRUE(eventually([&] { return flights_in(replays()).contains("Player 7"); }));
  EXPECT_TRUE(eventually([&] {
    return load_progress(home_ / "data/kirkwood/progress.toml").value.start_of(1, 0).lives == 3;
  }));
  EXPECT_EQ(load_settings(settings_file()).value.names[0], "Player 7");

  press({"Escape", "Up", "Up", "Return"});
  ASSERT_TRUE(shows("Main menu"));
  press({"Up", "Up", "Up", "Return", "Return", "Return"});
  ASSERT_TRUE(shows("Replay, paused"));  // at its end
  press({"t"});
  ASSERT_TRUE(shows("First Light"));
  xdotool({"keydown", "w"});
  EXPECT_TRUE(eventually([&] { return flights_in(replays())["Player 7"].thrust_forward; }));
}

TEST_F(ClientWindow, MenusSetUpTeamsAndARotationAndTheWarmUpWaitsForAKey) {
  launch({"--name", "Player 1"});
  press({"Down", "Return", "Up", "Return"});
  ASSERT_TRUE(shows("Options"));
  press({"Right", "Down", "Right", "Down", "Down", "Return", "Right", "Escape", "Down", "Down",
         "Right", "Escape", "Down", "Return", "space", "Down", "Left", "Up", "Return"});
  ASSERT_TRUE(shows("Scrapyard"));
  const auto recorded = [&](auto holds) {
    if (!fs::exists(replays()) || fs::is_empty(replays())) return false;
    auto reader = replays::Reader::open(fs::directory_iterator(replays())->path());
    if (!reader) return false;
    sim::Simulation simulation(reader->header().rules);
    simulation.start();
    for (auto item = reader->next(); item && *item != replays::Reader::Item::End;
         item = reader->next()) {
      for (std::size_t step = 0;
           *item != replays::Reader::Item::Keyframe && step < reader->ticks().size(); ++step) {
        simulation.step(reader->ticks().input(step));
      }
    }
    return holds(simulation.world());
  };
  ASSERT_TRUE(eventually(
      [&] { return recorded([](const sim::World& world) { return world.tick() > 60; }); }));
  recorded([](const sim::World& world) {
    EXPECT_EQ(world.rules.options,
              (sim::MatchOptions{.teams = true, .score_limit = 1000, .warm_up = true}));
    EXPECT_EQ(world.rules.levels.back().number, 1U);
    EXPECT_EQ(std::pair(world.match.phase(), world.ships.team[0]),
              std::pair(sim::Phase::WarmUp, sim::Team::Orange));
    return true;
  });
  press({"Return"});
  EXPECT_TRUE(eventually(
      [&] { return recorded([](const sim::World& world) { return world.match.round() == 2; }); }));
}

TEST_F(ClientWindow, AClearedLevelLeavesARecordForItsDifficultyAlone) {
  Progress progress;
  CampaignLog log;
  Frame frame;
  frame.level.number = 2;
  frame.seats.push(0);
  frame.roster[0].present = true;
  EXPECT_FALSE(log.note(frame, progress)) << "it saved a start before the seat's score had come";
  frame.roster[0] = {
      .present = true, .score = {.lives = 2}, .tally = {.asteroid_points = 40, .time_points = 2}};
  frame.view.match = {.phase = sim::Phase::LevelCleared,
                      .results = {.play_ticks = 600, .medal = sim::Medal::Gold}};
  progress.records[2] = {700, 50, sim::Medal::Bronze};
  EXPECT_TRUE(log.note(frame, progress));
  EXPECT_FALSE(log.note(frame, progress));
  EXPECT_EQ(progress.records[2], (LevelRecord{600, 50, sim::Medal::Gold}));
  EXPECT_EQ(log.news(), "A new best time! ");

  // Level 3 is now unlocked on hard, and so on easy, but only easy's file gains its start.
  ASSERT_FALSE(save_progress(home_ / "data/kirkwood/progress-hard.toml", progress));
  launch({"--name", "Player 1"});
  press({"Return", "Up", "Left", "Down", "Down", "Down", "Return", "space", "Return"});
  ASSERT_TRUE(shows("Heavy Going"));
  EXPECT_TRUE(eventually([&] {
    return load_progress(home_ / "data/kirkwood/progress-easy.toml").value.last_level == 3;
  }));
  EXPECT_FALSE(fs::exists(home_ / "data/kirkwood/progress.toml"));
}

TEST_F(ClientWindow, ARebindingIsSavedAndABrokenSettingsFileIsKept) {
  fs::create_directories(settings_file().parent_path());
  tests::write_file(settings_file(), "volume = [");
  launch({});
  ASSERT_TRUE(shows("A file has a problem"));
  EXPECT_TRUE(has(client_->err(), "settings.toml"));
  press({"Return", "Up", "Up", "Return", "Up", "Up", "Up", "Up", "Up", "Up", "Return", "Down",
         "Down", "Return", "Return", "i", "Escape", "Escape"});
  ASSERT_TRUE(eventually([&] { return load_settings(settings_file()).problem.empty(); }));
  EXPECT_EQ(
      binding_name(load_settings(settings_file()).value.keyboard.bindings[Control::Forward][0]),
      "I");
  EXPECT_EQ(tests::read_file(settings_file().string() + ".broken-1"), "volume = [");
}

TEST_F(ClientWindow, JoinsByAnAddressOrALinkAsTheyArePastedAndRemembersTheServer) {
  const std::string address = serve();
  fs::create_directories(settings_file().parent_path());
  tests::write_file(settings_file(), "[network]\nsearch_local_network = false\n");
  launch({"--room", " den "});
  press({"Down", "Down", "Down", "Return", "Return"});
  ASSERT_TRUE(shows("Address or link"));
  xdotool({"type", " udp://" + address + "/ "});
  press({"Return"});
  ASSERT_TRUE(shows("Kirkwood"));
  press({"Up", "Right", "Up", "Return", "Up", "Return"});
  ASSERT_TRUE(shows("Cannot join"));
  EXPECT_TRUE(has(client_->err(), "it has no room named \"den\""));
  close();

  launch({"http://" + address + "/play?room=den"});
  ASSERT_TRUE(shows("Field"));
  const Settings saved = load_settings(settings_file()).value;
  EXPECT_EQ(saved.last_address, "udp://" + address + "/");
  EXPECT_EQ(saved.last_room, "den");
  EXPECT_EQ(saved.favourite_servers, Args{address});
  EXPECT_EQ(saved.recent_servers, Args{address});
  EXPECT_TRUE(has(run({address, "--list"}).out, "\"den\": field, Field, 1 of 16 players"));
  EXPECT_TRUE(has(run({address, "--list", "--json"}).out, R"("player_names":["Player 1"])"));
}

TEST_F(ClientWindow, ADamagedReplayGetsAMessageAndThenTheMenu) {
  tests::write_file(home_ / "bad.kwr", std::string(500, 'x'));
  launch({"--replay", home_ / "bad.kwr"});
  ASSERT_TRUE(shows("Cannot play the replay"));
  EXPECT_TRUE(has(client_->err(), "bad.kwr"));
  // A click on the page's way back.
  EXPECT_TRUE(eventually([&] {
    xdotool({"mousemove", "--window", window_, "280", "288", "click", "1"});
    return has(xdotool({"getwindowname", window_}), "Main menu");
  }));
}

TEST_F(ClientWindow, SaysWhenThereIsNoDisplayOrNoOpenGl33) {
  const tests::ProgramResult blind =
      run({}, {"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "SDL_VIDEODRIVER",
               "XDG_RUNTIME_DIR=" + home_.path().string()});
  EXPECT_EQ(blind.exit_code, 1);
  EXPECT_TRUE(has(blind.err, "display"));
  const tests::ProgramResult old = run({"--frames", "1"}, {"MESA_GL_VERSION_OVERRIDE=2.1"});
  EXPECT_EQ(old.exit_code, 1);
  EXPECT_TRUE(has(old.err, "OpenGL 3.3"));
}

TEST_F(ClientWindow, WrongFlagsNameTheirCause) {
  const std::vector<std::pair<Args, std::string>> cases = {
      {{"--players", "5"}, "from 1 to 4"},
      {{"--level", "13"}, "no level 13"},
      {{"--size", "640"}, "--size"},
      {{"--screenshot", "a.png"}, "--frames"},
      {{"--players", "1", "--name", "a", "--name", "b"}, "more --name"},
      {{"--name", "a\tb"}, "plain UTF-8"},
      {{"--spectate"}, "server"},
      {{"--replay", "a.kwr", "--bots", "1"}, "--replay"}};
  for (const auto& [flags, cause] : cases) {
    const tests::ProgramResult result = run(flags);
    EXPECT_EQ(result.exit_code, 2) << cause;
    EXPECT_TRUE(has(result.err, cause));
  }
}

}  // namespace
}  // namespace kirkwood::client
