#include "tests/client/app/desktop.hpp"

#include <csignal>

#include "replays/playback.hpp"

namespace kirkwood::client {
namespace {

using namespace std::chrono_literals;

void add_flights(const std::filesystem::path& file, std::map<std::string, Flown>& flights) {
  sim::Result<replays::Reader, replays::Fault> reader = replays::Reader::open(file);
  if (!reader) return;
  const replays::Index index = reader->index();
  if (index.keyframes.empty()) return;
  sim::Simulation simulation(reader->header().rules);
  const sim::World& world = simulation.world();
  std::map<sim::Slot, std::pair<sim::Position, sim::Vec3>> starts;
  const auto note = [&](const sim::TickInput& tick) {
    for (const sim::Slot seat : world.ships.live()) {
      if (!world.ships.is_flying(seat) || seat >= tick.inputs.size()) continue;
      const sim::Input& input = tick.inputs[seat];
      Flown& flown = flights[std::string(world.ships.player_name[seat].view())];
      flown.thrust_forward |= input.thrust[2] < 0;
      flown.turned_right |= input.turn[1] < 0;
      flown.fired |= input.holds(sim::Input::kFire);
      flown.touched |= input != sim::Input{};
      const sim::Position position = world.ships.position[seat];
      const sim::Vec3 heading = sim::rotate(world.ships.orientation[seat], {0, 0, -1});
      const auto& [origin, ahead] = starts.try_emplace(seat, position, heading).first->second;
      flown.furthest_m =
          std::max(flown.furthest_m, glm::dot(world.space().offset(origin, position), ahead));
    }
  };
  const auto fault = replays::play(*reader, index.keyframes[0], index.last_tick, simulation, note);
  if (fault) ADD_FAILURE() << fault->message;
}

Args joined(Args first, const Args& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string first_line(const std::string& text) {
  return text.substr(0, text.find('\n'));
}

}  // namespace

std::map<std::string, Flown> flights_in(const std::filesystem::path& folder) {
  std::map<std::string, Flown> flights;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder, missing))
    add_flights(entry.path(), flights);
  return flights;
}

Computer::Computer() {
  x_server_ = std::make_unique<tests::Process>(Args{"Xvfb", "-displayfd", "1", "-screen", "0",
                                                    "640x400x24", "-nolisten", "tcp", "-noreset"});
  eventually([&] { return has(x_server_->out(), "\n") || !x_server_->running(); });
  if (!x_server_->running()) throw std::runtime_error("these tests need Xvfb: " + x_server_->err());
  environment_ = {"DISPLAY=:" + first_line(x_server_->out()),
                  "XDG_CONFIG_HOME=" + (home_ / "config").string(),
                  "XDG_DATA_HOME=" + (home_ / "data").string(),
                  "SDL_VIDEODRIVER=x11",
                  "SDL_AUDIODRIVER=dummy",
                  "LP_NUM_THREADS=1"};
}

Computer::~Computer() {
  client_.reset();
  // Asked nicely, it removes its socket.
  x_server_->signal(SIGTERM);
  x_server_->wait();
}

void Computer::launch(const Args& flags) {
  client_ = std::make_unique<tests::Process>(
      joined({KIRKWOOD_CLIENT_PROGRAM, "--size", "480x300"}, flags), environment_);
  ASSERT_TRUE(eventually([&] {
    window_ = first_line(xdotool({"search", "--name", " - Kirkwood$"}));
    return !window_.empty() || !client_->running();
  }));
  ASSERT_TRUE(client_->running()) << client_->err();
  xdotool({"windowfocus", "--sync", window_});
}

tests::ProgramResult Computer::run(const Args& flags, const Args& extra) {
  return tests::run_program(
      joined(joined({"env"}, extra), joined({KIRKWOOD_CLIENT_PROGRAM}, flags)), environment_, 120s);
}

tests::ProgramResult Computer::close() {
  client_->signal(SIGINT);
  return client_->wait();
}

std::string Computer::serve(const Args& flags) {
  const std::string port = server_port_.emplace().text();
  // The seed fixes which sky and which rivals are behind each ship in a picture.
  server_ = std::make_unique<tests::Process>(joined(
      {KIRKWOOD_SERVER_PROGRAM, "--bind", "127.0.0.1", "--port", port, "--http-port", "0", "--mode",
       "field", "--asteroids", "0", "--seed", "1", "--record-dir", server_records()},
      flags));
  EXPECT_TRUE(server_->wait_for_line("listening on")) << server_->err();
  return "127.0.0.1:" + port;
}

nlohmann::json Computer::admin(const Args& words) {
  const std::string line = server_->wait_for_line("serving HTTP on").value_or("");
  const std::string port = std::to_string(std::stoi(line.substr(line.find("127.0.0.1:") + 10)));
  const tests::ProgramResult result =
      tests::run_program(joined(joined({KIRKWOOD_SERVER_PROGRAM, "admin"}, words),
                                {"--json", "--http-port", port, "--data-dir", server_data()}));
  EXPECT_EQ(result.exit_code, 0) << result.err;
  return nlohmann::json::parse(result.out);
}

std::string Computer::xdotool(const Args& args) {
  return tests::run_program(joined({"xdotool"}, args), environment_).out;
}

void Computer::press(const Args& keys) {
  xdotool(joined({"key"}, keys));
}

testing::AssertionResult Computer::shows(const std::string& subject) {
  std::string title;
  const bool shown = eventually([&] {
    title = this->title();
    return title == subject + " - Kirkwood\n" || !client_->running();
  });
  return testing::AssertionResult(shown && client_->running())
         << "the title is " << title << client_->err();
}

}  // namespace kirkwood::client
