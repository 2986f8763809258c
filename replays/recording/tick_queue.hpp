#pragma once

#include <array>
#include <atomic>
#include <vector>

#include "replays/file/contents.hpp"
#include "sim/state/world.hpp"

namespace kirkwood::replays {

/// Carries steps and keyframes, in order, from one thread to one other, without locks. Only making
/// it allocates. The producer must ask for room before it adds.
class TickQueue {
 public:
  static constexpr std::size_t kEntries = 10 * sim::kTicksPerSecond;
  static constexpr std::size_t kCommands = 16 * sim::kMaxCommandsPerTick;
  /// One that starts a file, one on the minute and one that ends the file.
  static constexpr std::size_t kKeyframes = 3;

  /// Borrows from the queue until `pop`.
  struct Item {
    sim::Tick tick = 0;
    // For a step:
    sim::TickInput input;
    std::optional<std::uint64_t> hash;
    // For a keyframe:
    std::optional<Keyframe> keyframe;
    std::optional<Ending> ending;
    Privacy privacy;  ///< Of the play from there on.
    bool shows_results = false;
  };

  explicit TickQueue(const sim::World& world);

  // For the producer.
  std::size_t free_entries() const;
  std::size_t free_commands() const;
  std::size_t free_keyframes() const;
  /// Takes an entry. Until `end_step`, the consumer sees it only as the unfinished step.
  void begin_step(sim::Tick tick, const sim::TickInput& input);
  void end_step(std::uint64_t hash);
  /// Takes an entry and a keyframe.
  void push_keyframe(const sim::World& world, std::optional<Ending> ending, Privacy privacy);

  // For the consumer.
  std::optional<Item> front();
  void pop();
  /// The step that has begun, if it is next in line. It has no hash, and must not be popped.
  std::optional<Item> unfinished_step();

 private:
  struct Entry {
    sim::Tick tick = 0;
    std::uint64_t hash = 0;
    std::size_t commands = 0;
    std::size_t state_bytes = 0;  ///< 0 for a step.
    std::optional<Ending> ending;
    Privacy privacy;
    bool shows_results = false;
  };

  std::span<sim::Input> inputs_of(std::uint64_t entry);
  Item step_at(std::uint64_t entry);

  std::size_t seats_;
  std::vector<Entry> entries_;
  std::vector<sim::Input> inputs_;
  std::vector<sim::Command> commands_;
  std::array<std::vector<std::uint8_t>, kKeyframes> states_;
  /// The consumer's copy of one step's commands, which may wrap around their ring.
  std::vector<sim::Command> step_commands_;

  // Counts since the start. The producer writes the first four, and the consumer the rest.
  std::uint64_t commands_pushed_ = 0;
  std::uint64_t keyframes_pushed_ = 0;
  std::atomic<std::uint64_t> entries_begun_ = 0;
  std::atomic<std::uint64_t> entries_pushed_ = 0;
  std::atomic<std::uint64_t> entries_popped_ = 0;
  std::atomic<std::uint64_t> commands_popped_ = 0;
  std::atomic<std::uint64_t> keyframes_popped_ = 0;
};

}  // namespace kirkwood::replays
