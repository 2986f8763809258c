#include "replays/recording/tick_queue.hpp"

#include <algorithm>

#include "sim/state/encoding.hpp"

namespace kirkwood::replays {

static_assert(std::atomic<std::uint64_t>::is_always_lock_free);

TickQueue::TickQueue(const sim::World& world)
    : seats_(world.rules.seats),
      entries_(kEntries),
      inputs_(kEntries * seats_),
      commands_(kCommands),
      step_commands_(sim::kMaxCommandsPerTick) {
  for (std::vector<std::uint8_t>& state : states_) state.resize(sim::max_state_bytes(world));
}

std::size_t TickQueue::free_entries() const {
  return kEntries - (entries_pushed_ - entries_popped_);
}

std::size_t TickQueue::free_commands() const {
  return kCommands - (commands_pushed_ - commands_popped_);
}

std::size_t TickQueue::free_keyframes() const {
  return kKeyframes - (keyframes_pushed_ - keyframes_popped_);
}

void TickQueue::begin_step(sim::Tick tick, const sim::TickInput& input) {
  KIRKWOOD_ASSERT(input.commands.size() <= std::min(free_commands(), sim::kMaxCommandsPerTick));
  KIRKWOOD_ASSERT(free_entries() > 0);
  const std::uint64_t entry = entries_pushed_;
  entries_[entry % kEntries] = {.tick = tick, .commands = input.commands.size()};
  const std::span<sim::Input> inputs = inputs_of(entry);
  for (std::size_t seat = 0; seat < seats_; ++seat) {
    inputs[seat] = seat < input.inputs.size() ? input.inputs[seat] : sim::Input{};
  }
  for (const sim::Command& command : input.commands) {
    commands_[commands_pushed_++ % kCommands] = command;
  }
  entries_begun_ = entry + 1;
}

void TickQueue::end_step(std::uint64_t hash) {
  entries_[entries_pushed_ % kEntries].hash = hash;
  ++entries_pushed_;
}

void TickQueue::push_keyframe(const sim::World& world, std::optional<Ending> ending,
                              Privacy privacy) {
  KIRKWOOD_ASSERT(free_entries() > 0 && free_keyframes() > 0);
  const std::size_t bytes = sim::save_state(world, states_[keyframes_pushed_++ % kKeyframes]);
  entries_[entries_pushed_ % kEntries] = {.tick = world.tick(),
                                          .state_bytes = bytes,
                                          .ending = ending,
                                          .privacy = privacy,
                                          .shows_results = sim::shows_results(world.match.phase())};
  ++entries_pushed_;
}

std::optional<TickQueue::Item> TickQueue::front() {
  const std::uint64_t next = entries_popped_;
  if (next == entries_pushed_) return std::nullopt;
  const Entry& entry = entries_[next % kEntries];
  if (entry.state_bytes > 0) {
    const auto state = std::span(states_[keyframes_popped_ % kKeyframes]).first(entry.state_bytes);
    return Item{.tick = entry.tick,
                .keyframe = Keyframe{entry.tick, state},
                .ending = entry.ending,
                .privacy = entry.privacy,
                .shows_results = entry.shows_results};
  }
  Item step = step_at(next);
  step.hash = entry.hash;
  return step;
}

void TickQueue::pop() {
  const Entry& entry = entries_[entries_popped_ % kEntries];
  commands_popped_ += entry.commands;
  if (entry.state_bytes > 0) ++keyframes_popped_;
  ++entries_popped_;
}

std::optional<TickQueue::Item> TickQueue::unfinished_step() {
  const std::uint64_t next = entries_popped_;
  if (entries_begun_ != next + 1) return std::nullopt;
  return step_at(next);
}

std::span<sim::Input> TickQueue::inputs_of(std::uint64_t entry) {
  return std::span(inputs_).subspan(entry % kEntries * seats_, seats_);
}

TickQueue::Item TickQueue::step_at(std::uint64_t entry) {
  const Entry& step = entries_[entry % kEntries];
  const auto commands = std::span(step_commands_).first(step.commands);
  std::uint64_t next = commands_popped_;
  for (sim::Command& command : commands) command = commands_[next++ % kCommands];
  return {.tick = step.tick, .input = {.commands = commands, .inputs = inputs_of(entry)}};
}

}  // namespace kirkwood::replays
