#include "client/viewer/replay_player.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "client/viewer/take_over.hpp"
#include "protocol/view/observe.hpp"
#include "replays/summary.hpp"

namespace kirkwood::client {
namespace {

using protocol::Time;

constexpr Time kFramePeriod = protocol::duration_of_ticks(1);

}  // namespace

Time ReplayPlayer::poll(Time now) {
  try {
    if (!out_of_memory_) return advance(now);
  } catch (const std::bad_alloc&) {
    out_of_memory_ = true;
    cursor_.reset();  // Which makes room for the notice, and for the rest of the game.
    notices.add("this replay cannot be played: " + replays::out_of_memory().message);
  }
  give_up();
  return protocol::kNever;
}

/// Declines whatever the main thread has asked for, so that it does not wait.
void ReplayPlayer::give_up() {
  {
    const std::lock_guard lock(mutex_);
    wishes_.paused = true;
    wishes_.seek.reset();
    if (handover_asked_) hand_over();
  }
  if (on_change_) on_change_();
}

/// With the mutex held.
void ReplayPlayer::hand_over() {
  const auto [seat, token] = *std::exchange(handover_asked_, std::nullopt);
  handover_ = sim::Error{"out of memory"};  // short enough to need none
  try {
    if (cursor_) handover_ = hand_over_seat(cursor_->simulation().world(), seat, token);
  } catch (const std::bad_alloc&) {  // The replay itself can still be watched.
  }
}

Time ReplayPlayer::advance(Time now) {
  Wishes asked = wishes();
  bool ended = false;
  if (asked.seek) {
    pace_ = {};
    if (!seek_for_a_while(*asked.seek, now + kFramePeriod)) return now;
  } else {
    pace_.fraction += static_cast<float>(protocol::to_seconds(now - pace_.at)) * pace_.ticks_per_s;
    // A pause takes no further step, so that it stays on the tick that is on show.
    if (asked.paused) pace_.fraction = std::min(pace_.fraction, 1.0F);
    ended = !asked.paused && !play_for_a_while(now + kFramePeriod);
  }
  asked.paused = asked.paused || ended;
  last_tick = cursor_->last_tick();
  verified = cursor_->verified();
  publish(asked, now);
  {
    const std::lock_guard lock(mutex_);
    tick = cursor_->tick();
    if (ended && !wishes_.seek) wishes_.paused = true;
    if (wishes_.seek == asked.seek) wishes_.seek.reset();
    if (handover_asked_ && !wishes_.seek) hand_over();
  }
  if (asked.paused) {
    if (on_change_) on_change_();
    return protocol::kNever;
  }
  const std::chrono::duration<float> to_next_tick((1 - pace_.fraction) / pace_.ticks_per_s);
  return now + (asked.speed > 1 ? kFramePeriod : std::chrono::ceil<Time>(to_next_tick));
}

/// Returns whether it is as near as it can get.
bool ReplayPlayer::seek_for_a_while(sim::Tick target, Time deadline) {
  // A single step forward leads on from what was drawn, and keeps its effects.
  if (shown_tick_ == cursor_->tick() && target == cursor_->tick() + 1) {
    pace_.fraction = 1;
    play_for_a_while(protocol::kNever);
    return true;
  }
  cursor_->approach(target);
  while (cursor_->tick() < target && cursor_->step()) {
    if (driver_->now() >= deadline) return false;
  }
  if (shown_tick_ != cursor_->tick()) epoch_ = new_epoch();
  return true;
}

/// Takes the whole ticks of the fraction. Returns false at the end.
bool ReplayPlayer::play_for_a_while(Time deadline) {
  const sim::World& world = cursor_->simulation().world();
  while (pace_.fraction >= 1) {
    if (!cursor_->step()) {
      pace_.fraction = 0;
      if (cursor_->tick() >= cursor_->last_tick() || !cursor_->skip_damage()) return false;
      epoch_ = new_epoch();
      break;
    }
    for (const sim::Event& event : cursor_->simulation().events()) {
      if (sim::is_announcement(event.kind) ||
          world.space().within(eye_, event.position, world.tuning().world_view_range_m)) {
        feed.add_event(event);
      }
    }
    pace_.fraction -= 1;
    // A machine that cannot keep up plays slower, rather than falling ever further behind.
    if (driver_->now() >= deadline) pace_.fraction -= std::floor(pace_.fraction);
  }
  return true;
}

void ReplayPlayer::move_eye(const Wishes& asked) {
  const sim::Ships& ships = cursor_->simulation().world().ships;
  if (asked.eye) {
    eye_ = *asked.eye;
    return;
  }
  for (const sim::Slot seat : ships.live()) {
    if (seat != asked.followed && asked.followed != sim::kNoSeat) continue;
    eye_ = ships.position[seat];
    return;
  }
}

void ReplayPlayer::publish(const Wishes& asked, Time now) {
  sim::Simulation& simulation = cursor_->simulation();
  const sim::World& world = simulation.world();
  if (std::exchange(round_, world.match.round()) != world.match.round()) epoch_ = new_epoch();
  move_eye(asked);

  Frame& frame = feed.next_frame();
  if (frame.epoch == 0) frame.view = protocol::View(sim::capacities_of(world.rules));
  if (frame.epoch != epoch_) frame.level = world.level();
  frame.epoch = epoch_;
  protocol::observe(world, simulation.refreshed_physics(), eye_, world.tuning().world_view_range_m,
                    frame.view);
  for (protocol::ShipView& ship : frame.view.ships) ship.input = cursor_->inputs()[ship.seat];
  for (sim::Slot seat = 0; seat < world.ships.capacity(); ++seat) {
    frame.roster[seat] = protocol::player_at(world, seat);
    if (world.ships.is_live(seat)) frame.pilots[seat] = replays::pilot_in(world, seat);
  }
  pace_.at = now;
  pace_.ticks_per_s = asked.paused ? 0 : asked.speed * sim::kTicksPerSecond;
  shown_tick_ = world.tick();
  feed.publish(pace_);
}

}  // namespace kirkwood::client
