#pragma once

#include <atomic>
#include <future>

#include "client/game/feed.hpp"
#include "client/game/replay_cursor.hpp"
#include "server/shell/timed_thread.hpp"

namespace kirkwood::client {

/// The updating thread of a `ReplayViewer`. Its public members are for the main thread.
class ReplayPlayer {
 public:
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
    if (wishes_ != before) thread_.wake();
  }

  void start(std::unique_ptr<ReplayCursor> cursor, std::function<void()> on_change) {
    cursor_ = std::move(cursor);
    on_change_ = std::move(on_change);
    tick = first_tick = cursor_->first_tick();
    last_tick = cursor_->last_tick();
    thread_.start("kirkwood-replay", [this] { return update(); });
  }

  /// Runs `task` on the updating thread once no seek is under way.
  void run_when_settled(std::function<void(const sim::World&)> task) {
    std::packaged_task<void(const sim::World&)> packaged(std::move(task));
    const std::future<void> done = packaged.get_future();
    {
      const std::lock_guard lock(mutex_);
      task_ = std::move(packaged);
    }
    thread_.wake();
    done.wait();
  }

  Feed feed;
  Notices notices;
  sim::Tick first_tick = 0;
  std::atomic<sim::Tick> last_tick = 0;
  std::atomic<sim::Tick> tick = 0;

 private:
  protocol::Time update();
  protocol::Time advance();
  void give_up();
  bool seek_for_a_while(sim::Tick target, protocol::Time deadline);
  bool play_for_a_while(protocol::Time deadline);
  void publish(const Wishes& asked, protocol::Time now);
  void move_eye(const Wishes& asked);

  mutable std::mutex mutex_;
  Wishes wishes_;
  std::packaged_task<void(const sim::World&)> task_;

  std::unique_ptr<ReplayCursor> cursor_;
  std::function<void()> on_change_;
  Pace pace_;  ///< As last published.
  std::uint32_t epoch_ = new_epoch();
  std::uint32_t round_ = 0;
  bool out_of_memory_ = false;
  std::optional<sim::Tick> shown_tick_;
  sim::Position eye_{};
  server::TimedThread thread_;  ///< Last, so that it stops first.
};

}  // namespace kirkwood::client
