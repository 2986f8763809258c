#include "client/viewer/replay_viewer.hpp"

#include <algorithm>

#include "client/viewer/replay_player.hpp"

namespace kirkwood::client {

using Wishes = ReplayPlayer::Wishes;

sim::Result<std::unique_ptr<ReplayViewer>> ReplayViewer::open(const std::filesystem::path& path,
                                                              std::unique_ptr<Driver> driver,
                                                              std::function<void()> on_change) {
  auto file = replays::file_source(path);
  if (!file) return cannot_play(path, file.error());
  return open(path, std::move(*file), std::move(driver), std::move(on_change));
}

sim::Result<std::unique_ptr<ReplayViewer>> ReplayViewer::open(
    const std::filesystem::path& name, std::unique_ptr<replays::ByteSource> bytes,
    std::unique_ptr<Driver> driver, std::function<void()> on_change) {
  try {
    auto player = std::make_unique<ReplayPlayer>(std::move(driver));
    auto cursor = ReplayCursor::open(name, std::move(bytes), player->notices);
    if (!cursor) return cursor.error();
    player->start(std::move(*cursor), std::move(on_change));
    return std::unique_ptr<ReplayViewer>(new ReplayViewer(std::move(player)));
  } catch (const std::bad_alloc&) {
    return cannot_play(name, replays::out_of_memory());
  } catch (const std::system_error& error) {
    return cannot_play(name, {.message = "no thread can be started: " + error.code().message()});
  }
}

ReplayViewer::ReplayViewer(std::unique_ptr<ReplayPlayer> player) : player_(std::move(player)) {}
ReplayViewer::~ReplayViewer() = default;

Feed& ReplayViewer::feed() {
  return player_->feed;
}

protocol::Time ReplayViewer::now() const {
  return player_->now();
}

sim::Tick ReplayViewer::first_tick() const {
  return player_->first_tick;
}

sim::Tick ReplayViewer::last_tick() const {
  return player_->last_tick;
}

sim::SeatId ReplayViewer::first_seat() const {
  return player_->first_seat;
}

void ReplayViewer::set_paused(bool paused) {
  player_->wish([&](Wishes& wishes) {
    if (wishes.paused && !paused && wishes.seek.value_or(player_->tick) >= last_tick()) {
      wishes.seek = first_tick();
    }
    wishes.paused = paused;
  });
}

bool ReplayViewer::paused() const {
  return player_->wishes().paused;
}

void ReplayViewer::set_speed(float speed) {
  player_->wish([&](Wishes& wishes) {
    wishes.speed = speed > kSlowest ? std::min(speed, kFastest) : kSlowest;
  });
}

float ReplayViewer::speed() const {
  return player_->wishes().speed;
}

void ReplayViewer::seek(sim::Tick tick) {
  player_->wish([&](Wishes& wishes) { wishes.seek = std::clamp(tick, first_tick(), last_tick()); });
}

void ReplayViewer::step(std::int64_t ticks) {
  player_->wish([&](Wishes& wishes) {
    const auto from = static_cast<std::int64_t>(wishes.seek.value_or(player_->tick));
    wishes.paused = true;
    wishes.seek = from + std::clamp(ticks, static_cast<std::int64_t>(first_tick()) - from,
                                    static_cast<std::int64_t>(last_tick()) - from);
  });
}

sim::Tick ReplayViewer::target_tick() const {
  const std::optional<sim::Tick> target = player_->wishes().seek;
  return target.value_or(player_->tick);
}

bool ReplayViewer::seeking() const {
  return player_->wishes().seek.has_value();
}

void ReplayViewer::follow(sim::SeatId seat) {
  player_->wish([&](Wishes& wishes) {
    wishes.followed = seat;
    wishes.eye.reset();
  });
}

void ReplayViewer::look_from(sim::Position eye) {
  player_->wish([&](Wishes& wishes) { wishes.eye = eye; });
}

bool ReplayViewer::verified() const {
  return player_->verified;
}

std::optional<std::string> ReplayViewer::take_notice() {
  return player_->notices.take();
}

void ReplayViewer::take_over(sim::SeatId seat, const sim::TokenHash& token) {
  const Frame* shown = feed().frame();
  set_paused(true);
  // At tick 0 nobody has joined yet.
  seek(std::max<sim::Tick>(1, shown != nullptr ? shown->view.tick : 0));
  player_->ask_for_handover(seat, token);
}

std::optional<sim::Result<replays::Resumption>> ReplayViewer::take_match() {
  return player_->take_handover();
}

}  // namespace kirkwood::client
