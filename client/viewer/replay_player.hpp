#pragma once

#include <atomic>
#include <functional>

#include "client/updates/driver.hpp"
#include "client/updates/feed.hpp"
#include "client/viewer/replay_cursor.hpp"
#include "replays/resumption.hpp"

namespace kirkwood::client {

/// The part of a `ReplayViewer` that its driver polls: it moves the cursor as the main thread
/// wishes, and publishes frames. Its public members are for the main thread.
class ReplayPlayer final : private Pollable {
 public:
  explicit ReplayPlayer(std::unique_ptr<Driver> driver) : driver_(std::move(driver)) {}
  ~ReplayPlayer() override { driver_->stop(); }

  protocol::Time now() const { return driver_->now(); }

  /// What the main thread has asked for.
  struct Wishes {
    bool paused = false;
    float speed = 1;
    std::optional<sim::Tick> seek;  ///< Until it has been reached.
    sim::SeatId followed = sim::kNoSeat;
    std::optional<sim::Position> eye;
    bool operator==(const Wishes&) const = default;
  };

  Wishes wishes() const {
    const std::lock_guard lock(mutex_);
    return wishes_;
  }

  void wish(sim::FunctionRef<void(Wishes&)> change) {
    const std::lock_guard lock(mutex_);
    const Wishes before = wishes_;
    change(wishes_);
    if (wishes_ != before) driver_->wake();
  }

  void start(std::unique_ptr<ReplayCursor> cursor, std::function<void()> on_change) {
    cursor_ = std::move(cursor);
    on_change_ = std::move(on_change);
    tick = first_tick = cursor_->first_tick();
    last_tick = cursor_->last_tick();
    first_seat = cursor_->header().follow;
    driver_->start(*this);
  }

  /// It is answered once no seek is under way.
  void ask_for_handover(sim::SeatId seat, const sim::TokenHash& token) {
    const std::lock_guard lock(mutex_);
    handover_asked_ = {seat, token};
    driver_->wake();
  }

  std::optional<sim::Result<replays::Resumption>> take_handover() {
    const std::lock_guard lock(mutex_);
    return std::exchange(handover_, std::nullopt);
  }

  Feed feed;
  Notices notices;
  sim::Tick first_tick = 0;
  sim::SeatId first_seat = sim::kNoSeat;
  std::atomic<sim::Tick> last_tick = 0;
  std::atomic<sim::Tick> tick = 0;
  std::atomic<bool> verified = true;

 private:
  protocol::Time poll(protocol::Time now) override;
  protocol::Time advance(protocol::Time now);
  void hand_over();
  void give_up();
  bool seek_for_a_while(sim::Tick target, protocol::Time deadline);
  bool play_for_a_while(protocol::Time deadline);
  void publish(const Wishes& asked, protocol::Time now);
  void move_eye(const Wishes& asked);

  mutable std::mutex mutex_;
  Wishes wishes_;
  std::optional<std::pair<sim::SeatId, sim::TokenHash>> handover_asked_;
  std::optional<sim::Result<replays::Resumption>> handover_;

  std::unique_ptr<ReplayCursor> cursor_;
  std::function<void()> on_change_;
  Pace pace_;  ///< As last published.
  std::uint32_t epoch_ = new_epoch();
  std::uint32_t round_ = 0;
  bool out_of_memory_ = false;
  std::optional<sim::Tick> shown_tick_;
  sim::Position eye_{};
  std::unique_ptr<Driver> driver_;
};

}  // namespace kirkwood::client
