#include "client/game/game.hpp"

#include <pthread.h>

#include <thread>

#include "client/game/local_play.hpp"
#include "client/game/own_addresses.hpp"
#include "client/game/remote_play.hpp"
#include "server/shell/udp_socket.hpp"

namespace kirkwood::client {

struct Game::Parts {
  std::unique_ptr<server::UdpSocket> socket;
  std::uint16_t port = 0;
  std::vector<std::string> addresses;
  Exchange exchange;
  std::thread thread;
};

sim::Result<std::unique_ptr<Game>> Game::local(LocalOptions options) {
  sim::Result<server::HostSettings> settings = local_settings(options);
  if (!settings) return settings.error();
  auto parts = std::make_unique<Parts>();
  if (options.hosting) {
    auto socket = server::UdpSocket::open(options.hosting->bind, options.hosting->port);
    if (!socket) return socket.error();
    parts->socket = std::move(*socket);
    parts->port = parts->socket->local_address().port;
    parts->addresses = reachable_addresses(parts->socket->local_address());
  }
  parts->exchange.on_change = options.play.on_change;
  parts->thread = std::thread(play_locally, std::move(options.play), std::move(*settings),
                              parts->socket.get(), std::ref(parts->exchange));
  return std::unique_ptr<Game>(new Game(std::move(parts)));
}

std::unique_ptr<Game> Game::remote(RemoteOptions options) {
  auto parts = std::make_unique<Parts>();
  parts->exchange.on_change = options.play.on_change;
  parts->thread = std::thread(play_remotely, std::move(options), std::ref(parts->exchange));
  return std::unique_ptr<Game>(new Game(std::move(parts)));
}

Game::Game(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {
  pthread_setname_np(parts_->thread.native_handle(), "kirkwood-update");
}

Game::~Game() {
  parts_->exchange.quitting = true;
  parts_->exchange.loop.wake();
  parts_->thread.join();
}

Feed& Game::feed() {
  return parts_->exchange.feed;
}

void Game::steer(std::size_t index, const sim::Input& held, sim::Vec3 turn_rad) {
  Exchange& exchange = parts_->exchange;
  KIRKWOOD_ASSERT(index < exchange.controls.size());
  if (!exchange.paused) exchange.controls[index].deliver(held, turn_rad, steady_now());
}

void Game::watch(sim::SeatId seat) {
  parts_->exchange.watched = seat;
}

void Game::set_paused(bool paused) {
  Exchange& exchange = parts_->exchange;
  if (exchange.paused.exchange(paused) == paused) return;
  for (SeatControls& controls : exchange.controls) controls.release();
  exchange.loop.wake();
}

GameState Game::state() const {
  return parts_->exchange.state;
}

std::string Game::explanation() const {
  return state() == GameState::Ended ? parts_->exchange.explanation : "";
}

std::optional<std::string> Game::take_notice() {
  return parts_->exchange.notices.take();
}

bool Game::stopped() const {
  return parts_->exchange.stopped;
}

std::size_t Game::guests() const {
  return parts_->exchange.guests;
}

std::uint16_t Game::port() const {
  return parts_->port;
}

const std::vector<std::string>& Game::addresses() const {
  return parts_->addresses;
}

}  // namespace kirkwood::client
