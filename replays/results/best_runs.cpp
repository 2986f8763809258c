#include "replays/results/best_runs.hpp"

#include <algorithm>
#include <set>

#include "replays/results/standings.hpp"

namespace kirkwood::replays {
namespace {

std::string crew_of(const RoundResult& result) {
  std::set<std::string> members;
  for (const RoundPlayer& player : result.round.players) members.insert(player_key(player));
  std::string crew;
  for (const std::string& member : members) crew += member;
  return crew;
}

/// Lower is better.
auto rank_of(const RoundResult* result) {
  std::int64_t measure = result->round.play_ticks;
  if (!result->is_cleared()) {
    measure = 0;
    for (const RoundPlayer& player : result->round.players) measure -= player.score;
  }
  return std::tuple(!result->is_cleared(), measure, result->ended, result->id);
}

}  // namespace

bool is_run_by_people(const RoundResult& result) {
  const std::vector<RoundPlayer>& players = result.round.players;
  return result.mode == sim::Mode::Campaign && result.has_stock_rules && result.stock_level != 0 &&
         !players.empty() && std::ranges::all_of(players, [](const RoundPlayer& player) {
           return player.pilot == sim::Pilot::Person && player.id;
         });
}

void BestRuns::add(const RoundResult& result) {
  const auto rank = rank_of(&result);
  if (runs_.size() == most_ && rank > rank_of(runs_.back())) return;
  const RoundResult*& best = by_crew_[crew_of(result)];
  if (best != nullptr && rank_of(best) < rank) return;
  if (best != nullptr) runs_.erase(std::ranges::lower_bound(runs_, rank_of(best), {}, rank_of));
  best = &result;
  runs_.insert(std::ranges::lower_bound(runs_, rank, {}, rank_of), &result);
  if (runs_.size() <= most_) return;
  by_crew_.erase(crew_of(*runs_.back()));
  runs_.pop_back();
}

std::optional<std::size_t> BestRuns::place_of_crew(const RoundResult& result) const {
  const auto found = by_crew_.find(crew_of(result));
  if (found == by_crew_.end()) return std::nullopt;
  return std::ranges::lower_bound(runs_, rank_of(found->second), {}, rank_of) - runs_.begin() + 1;
}

}  // namespace kirkwood::replays
