#pragma once

#include <limits>

#include "replays/reader.hpp"
#include "replays/summary.hpp"
#include "sim/simulation.hpp"

namespace kirkwood::replays {

struct RerunOptions {
  /// The states that are wanted. The first step that it shows is the one that leads to `from`.
  sim::Tick from = 0;
  sim::Tick to = std::numeric_limits<sim::Tick>::max();
  /// Without, it plays from the file's start as `verify` does, and takes no notice of the hashes.
  bool checked = true;
};

/// Simulates a replay a step at a time, in memory that does not depend on its length. Unlike a
/// `Simulation` it shows each step's hits, which rules 1 did not count.
class Rerun {
 public:
  /// Borrows a reader that has just been opened. Other `rules` than the file's suit only an
  /// unchecked run from tick 0.
  Rerun(Reader& reader, const RerunOptions& options, std::optional<sim::Rules> rules = {});

  /// Moves to the next wanted state. False at the end, or at a `fault`.
  [[nodiscard]] bool next();
  /// Reads the next step without taking it. Null at the end, or at a fault.
  const sim::TickInput* peek();

  /// Goes on from that keyframe of `reader`, which it borrows in place of the last, and which must
  /// have the same rules. No step leads there. False at a `fault`.
  [[nodiscard]] bool jump(Reader& reader, const KeyframePlace& place);

  const sim::World& world() const { return world_; }
  /// Of the step that led to this state. There is none for a file's first.
  const std::optional<sim::TickInput>& input() const { return input_; }
  std::span<const sim::Event> events() const { return buffers_.events.span(); }
  std::span<const sim::Hit> hits() const { return buffers_.hits.span(); }
  /// Who has the seat, or had it last. Their counts are not kept up. Null if nobody has, or if
  /// there is no such seat.
  const PlayerSummary* player_at(sim::SeatId seat) const;
  /// Empty for nobody.
  std::string name_at(sim::SeatId seat) const;

  const std::optional<Fault>& fault() const { return fault_; }
  /// The first tick so far at which the state is not the recorded one.
  std::optional<sim::Tick> first_divergent_tick() const { return first_divergent_tick_; }

 private:
  bool start();
  bool step();
  bool compare_hash(std::uint64_t recorded);
  void note_players();

  Reader* reader_;
  const RerunOptions options_;
  sim::World world_;
  std::unique_ptr<sim::Physics> physics_;
  sim::StepBuffers buffers_;
  bool started_ = false;
  bool ended_ = false;
  std::size_t next_step_ = 0;  ///< In the reader's batch.
  std::size_t steps_ = 0;
  sim::TickInput upcoming_;
  std::optional<sim::TickInput> input_;
  std::vector<std::optional<PlayerSummary>> players_;
  std::optional<Fault> fault_;
  std::optional<sim::Tick> first_divergent_tick_;
};

}  // namespace kirkwood::replays
