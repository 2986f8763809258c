#include "client/game/game.hpp"

#include "client/game/local_play.hpp"
#include "client/game/remote_play.hpp"

namespace kirkwood::client {

struct Game::Parts {
  Parts(const PlayOptions& options, Platform& platform) : driver(platform.make_network_driver()) {
    shared.on_change = options.on_change;
    shared.choices = options.choices;
  }

  std::unique_ptr<NetworkDriver> driver;
  std::unique_ptr<GuestPort> guest_port;
  std::vector<std::string> addresses;
  SharedState shared;
  std::unique_ptr<Pollable> play;
};

sim::Result<std::unique_ptr<Game>> Game::local(LocalOptions options, Platform& platform) {
  sim::Result<server::ServerSettings> settings = local_settings(options);
  if (!settings) return settings.error();
  auto parts = std::make_unique<Parts>(options.play, platform);
  if (options.hosting) {
    auto port = parts->driver->listen(*options.hosting);
    if (!port) return port.error();
    parts->guest_port = std::move(*port);
    parts->addresses = parts->guest_port->addresses();
  }
  parts->play = make_local_play(std::move(options.play), std::move(*settings),
                                parts->guest_port.get(), platform, parts->shared);
  return std::unique_ptr<Game>(new Game(std::move(parts)));
}

std::unique_ptr<Game> Game::remote(const RemoteOptions& options, Platform& platform) {
  auto parts = std::make_unique<Parts>(options.play, platform);
  parts->play = make_remote_play(options, *parts->driver, parts->shared);
  return std::unique_ptr<Game>(new Game(std::move(parts)));
}

Game::Game(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {
  parts_->driver->start(*parts_->play);
}

Game::~Game() {
  parts_->driver->stop();
}

protocol::Time Game::now() const {
  return parts_->driver->now();
}

Feed& Game::feed() {
  return parts_->shared.feed;
}

void Game::steer(std::size_t index, const sim::Input& held, sim::Vec3 turn_rad) {
  SharedState& shared = parts_->shared;
  KIRKWOOD_ASSERT(index < shared.controls.size());
  if (!shared.paused) shared.controls[index].deliver(held, turn_rad, now());
}

void Game::watch(sim::SeatId seat, std::optional<sim::Position> eye) {
  const std::lock_guard lock(parts_->shared.wishes_mutex);
  parts_->shared.watched = seat;
  parts_->shared.eye = eye;
}

void Game::choose(const protocol::Choices& choices, std::uint32_t remakes) {
  const std::lock_guard lock(parts_->shared.wishes_mutex);
  parts_->shared.choices = choices;
  parts_->shared.choices_remakes = remakes;
}

bool Game::request(const protocol::Request& request) {
  const std::lock_guard lock(parts_->shared.wishes_mutex);
  return parts_->shared.requests.push(request);
}

void Game::rename(std::size_t index, std::string name) {
  const std::lock_guard lock(parts_->shared.wishes_mutex);
  parts_->shared.new_names.at(index) = std::move(name);
}

void Game::set_paused(bool paused) {
  SharedState& shared = parts_->shared;
  if (shared.paused.exchange(paused) == paused) return;
  for (SeatControls& controls : shared.controls) controls.release();
  parts_->driver->wake();
}

GameState Game::state() const {
  return parts_->shared.state;
}

std::string Game::wait_reason() const {
  const std::lock_guard lock(parts_->shared.wait_reason_mutex);
  return state() == GameState::Connecting ? parts_->shared.wait_reason : "";
}

protocol::Ending Game::ending() const {
  return state() == GameState::Ended ? parts_->shared.ending : protocol::Ending{};
}

std::optional<std::string> Game::take_notice() {
  return parts_->shared.notices.take();
}

bool Game::stopped() const {
  return parts_->shared.stopped;
}

std::size_t Game::guests() const {
  return parts_->shared.guests;
}

std::uint16_t Game::port() const {
  return parts_->guest_port ? parts_->guest_port->port() : 0;
}

const std::vector<std::string>& Game::addresses() const {
  return parts_->addresses;
}

}  // namespace kirkwood::client
