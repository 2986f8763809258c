#pragma once

// A scenario is a test of the game's rules that says what must happen, not which bytes must result,
// and so survives a change that was meant. docs/scenarios.md has the format.

#include <filesystem>
#include <variant>

#include "sim/events.hpp"
#include "sim/levels/no_effect.hpp"
#include "sim/state/pools.hpp"

namespace kirkwood::replays {

constexpr sim::Tick kMaxScenarioTicks = 216'000;
constexpr std::uint64_t kMaxScenarioSeeds = 1000;
/// Of asteroids, of enemies, of expectations, and of one seat's inputs.
constexpr std::size_t kMaxScenarioEntries = 1000;

/// Both ends count.
template <class T>
struct Range {
  T least;
  T most;

  bool contains(T value) const { return least <= value && value <= most; }
};

/// Controls that are held for some ticks. Where several overlap, their buttons and axes add up.
struct HeldInput {
  Range<sim::Tick> ticks;
  sim::Input input;
};

struct ScenarioSeat {
  std::string name;
  std::size_t line = 0;
  // At most one of these flies it.
  std::vector<HeldInput> script;
  std::optional<sim::BotSkill> pilot;
  std::optional<std::filesystem::path> replay;
  sim::SeatId replay_seat = 0;
  // What is not given stays as the ship spawned.
  std::optional<sim::Vec3> position_m;
  std::optional<sim::Vec3> velocity_mps;
  std::optional<sim::Vec3> facing;
  std::optional<float> shield;
  std::optional<std::uint8_t> lives;
  std::optional<sim::Team> team;

  bool is_placed() const { return position_m || velocity_mps || facing || shield; }
};

struct PlacedAsteroid {
  sim::Vec3 position_m{};
  sim::Vec3 velocity_mps{};
  int rank = 0;
  sim::AsteroidKind kind = sim::AsteroidKind::Rock;
};

struct PlacedEnemy {
  enum class Kind : std::uint8_t { Raider, Drone, Target };

  Kind kind = Kind::Raider;
  sim::Vec3 position_m{};
  sim::Vec3 velocity_mps{};
  sim::Vec3 facing = sim::kForward;
  float health = 1;
};

struct ExpectedEvents {
  sim::EventKind kind{};
  std::optional<sim::SeatId> seat;
  std::optional<sim::SeatId> victim;
  std::optional<std::string> detail;
  Range<sim::Tick> ticks{};
  Range<double> count{};
  /// It forbids something of `seat`, in words that could also mean that `seat` is the victim.
  bool is_ambiguous = false;
};

struct ExpectedField {
  std::string path;  ///< As it was written.
  std::string pool;
  sim::Slot slot = 0;
  std::string field;  ///< Empty for the pool's count.
  sim::Tick tick = 0;
  std::variant<Range<double>, std::string> value;
};

/// Of the first round or level.
struct ExpectedOutcome {
  std::optional<sim::Phase> phase;    ///< None if it must not end.
  std::optional<std::string> winner;  ///< A seat's name, a team, or "nobody".
  Range<sim::Tick> ticks{};
};

struct Expectation {
  std::size_t line = 0;
  double share = 1;  ///< Of the seeds, for which it must hold.
  std::variant<ExpectedEvents, ExpectedField, ExpectedOutcome> what;
};

struct Scenario {
  std::string name;
  sim::Rules rules;  ///< Valid, with the first seed.
  std::uint64_t seeds = 1;
  sim::Tick ticks = 0;
  std::vector<ScenarioSeat> seats;
  std::vector<PlacedAsteroid> asteroids;
  std::vector<PlacedEnemy> enemies;
  sim::Count skipped_stages = 0;          ///< Of the first level's waves or phases.
  std::vector<Expectation> expectations;  ///< At least one.
  sim::Warnings warnings;

  /// Whether its match starts otherwise than its rules would have it.
  bool is_altered() const {
    return !asteroids.empty() || !enemies.empty() || skipped_stages > 0 ||
           std::ranges::any_of(seats, [](const ScenarioSeat& seat) {
             return seat.is_placed() || seat.lives || seat.team;
           });
  }
};

/// An error names the file, the line and the cause.
sim::Result<Scenario> read_scenario(const std::filesystem::path& path);

/// Whether the file is sound TOML with none of a scenario's own keys, as a level is.
bool is_other_toml(const std::filesystem::path& path);

}  // namespace kirkwood::replays
