#pragma once

#include <unordered_map>

#include "replays/results/rating.hpp"
#include "replays/results/round_result.hpp"

namespace kirkwood::replays {

/// Tells one player from another: by id, or else by name. What a bot or a program flew under a
/// player's id is kept apart from what they flew themselves.
std::string player_key(const PlayerSummary& player);
std::string person_key(const protocol::PlayerId& id);

/// Whether the seat's player, or their team, won.
bool has_won(const Round& round, const RoundPlayer& player);

struct Standing {
  std::optional<protocol::PlayerId> id;
  std::string name;  ///< In their last round.
  sim::Pilot pilot = sim::Pilot::Person;
  std::uint32_t rounds = 0;
  std::uint32_t wins = 0;
  std::uint32_t kills = 0;
  std::uint32_t deaths = 0;
  Skill skill;
  std::optional<std::int32_t> rating;  ///< None until they have met another person.
  std::size_t arrival = 0;             ///< How many were in the table before them.
  std::size_t place = 0;               ///< From 1, as of the last `ranked`.
};

/// One table of versus rounds. docs/results.md has its rules.
class StandingsTable {
 public:
  StandingsTable() = default;
  StandingsTable(const StandingsTable&) = delete;
  StandingsTable& operator=(const StandingsTable&) = delete;

  /// Rounds come in the order in which they ended. Those of other modes add nothing.
  void add(const RoundResult& result);

  /// Best first. Equal ratings share a place, as in 1, 1, 3.
  std::span<Standing* const> ranked();
  /// With their place. Null if they have no round here.
  const Standing* find(const protocol::PlayerId& person);
  /// How many have a rating. They come first.
  std::size_t rated() const { return rated_; }

 private:
  Standing& standing_of(const RoundPlayer& player);

  std::unordered_map<std::string, Standing> by_key_;
  std::vector<Standing*> ranked_;
  bool is_sorted_ = true;
  std::size_t rated_ = 0;
};

}  // namespace kirkwood::replays
