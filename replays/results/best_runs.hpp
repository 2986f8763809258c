#pragma once

#include <unordered_map>

#include "replays/results/round_result.hpp"

namespace kirkwood::replays {

/// Whether a round may stand in such a table: a level of the campaign under stock rules, flown by
/// people alone.
bool is_run_by_people(const RoundResult& result);

/// Each crew's best run at one level, best first: those who cleared it by their time, and then the
/// others by their score. Of two that are equal, the earlier is ahead. It borrows the rounds.
class BestRuns {
 public:
  explicit BestRuns(std::size_t most = SIZE_MAX) : most_(most) {}

  void add(const RoundResult& result);
  std::span<const RoundResult* const> runs() const { return runs_; }
  /// That of the best run by this round's crew, from 1. None if it is not in the table.
  std::optional<std::size_t> place_of_crew(const RoundResult& result) const;

 private:
  std::size_t most_;
  std::vector<const RoundResult*> runs_;
  std::unordered_map<std::string, const RoundResult*> by_crew_;
};

}  // namespace kirkwood::replays
