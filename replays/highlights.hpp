#pragma once

// The moments of a match that are worth showing. docs/videos.md says what counts as one.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/events.hpp"
#include "sim/state/world.hpp"

namespace kirkwood::replays {

struct Highlight {
  enum class Kind : std::uint8_t { KillStreak, AsteroidKill, NarrowEscape, LateLead, BossFall };

  Kind kind = Kind::KillStreak;
  sim::SeatId seat = sim::kNoSeat;  ///< The ship to follow.
  sim::Name name;
  sim::Tick from = 0;
  sim::Tick to = 0;
  std::uint32_t merit = 0;  ///< A higher one is better to watch.
  std::uint32_t kills = 0;  ///< Of a streak.
};

/// Such as "kill_streak". Programs rely on these, so they never change.
std::string_view word_for(Highlight::Kind kind);
/// Such as "Ada makes 3 kills in a row".
std::string describe(const Highlight& highlight);

/// Watches a match tick by tick, in memory that does not depend on its length.
class HighlightFinder {
 public:
  /// Beyond this many, the least are dropped.
  static constexpr std::size_t kMost = 1000;

  /// For each state in turn, with the events of the step that led to it.
  void note(const sim::World& world, std::span<const sim::Event> events);
  /// The best first, and among equals the earlier. Each lies within the ticks that were noted.
  std::vector<Highlight> finish();

 private:
  /// What a ship is in the middle of. Its loss ends both.
  struct Run {
    std::optional<Highlight> streak;
    sim::Tick last_kill = 0;
    std::optional<Highlight> escape;
  };

  Highlight moment(const sim::World& world, Highlight::Kind kind, sim::SeatId seat,
                   std::uint32_t merit) const;
  void note_event(const sim::World& world, const sim::Event& event);
  void note_kill(const sim::World& world, sim::SeatId seat, std::uint32_t merit);
  void note_damage(const sim::World& world, sim::SeatId seat);
  void note_lead(const sim::World& world);
  void end_streak(Run& run);
  void add(const Highlight& highlight);
  void keep_best();

  std::optional<sim::Tick> first_tick_;
  sim::Tick tick_ = 0;
  std::vector<Run> runs_;
  std::optional<std::size_t> leader_;            ///< A seat, or a team. The last to be ahead alone.
  std::optional<sim::Tick> lead_taken_;          ///< From an earlier leader, in this round.
  sim::SeatId last_boss_hitter_ = sim::kNoSeat;  ///< Who last destroyed a weak point.
  std::vector<Highlight> found_;
};

}  // namespace kirkwood::replays
