#include "replays/results/standings.hpp"

#include <algorithm>
#include <utility>

#include "replays/analysis/names.hpp"

namespace kirkwood::replays {
namespace {

constexpr std::uint64_t kMeritOfStaying = std::uint64_t{1} << 32;

/// Whoever leaves ranks below all who stay, so that leaving dodges no defeat. One who left and came
/// back has the sum of two scores, which must not put them above the winner.
std::uint64_t merit_of(const Round& round, const RoundPlayer& player) {
  if (player.left_at_tick) return player.score;
  return (has_won(round, player) ? 2 : 1) * kMeritOfStaying + player.score;
}

/// A person without an id is a seat that was held for someone who never came.
bool has_a_row(const RoundPlayer& player) {
  return !player.is_guest && (player.id || player.pilot != sim::Pilot::Person);
}

bool is_rated(const Round& round, const RoundPlayer& player) {
  return player.pilot == sim::Pilot::Person &&
         4 * player.seated_ticks >= round.last_tick - round.first_tick;
}

/// Higher is better. Wins and kills order those without a rating, and those who share one.
auto order_of(const Standing& each) {
  return std::tuple(each.rating, each.pilot == sim::Pilot::Person, each.wins, each.kills);
}

bool share_a_place(const Standing& a, const Standing& b) {
  return a.rating ? a.rating == b.rating : order_of(a) == order_of(b);
}

}  // namespace

std::string person_key(const protocol::PlayerId& id) {
  return player_key({.id = id});
}

std::string player_key(const PlayerSummary& player) {
  std::string key{static_cast<char>(player.pilot), player.id ? '#' : '"'};
  return player.id ? key.append(player.id->bytes.begin(), player.id->bytes.end())
                   : key + folded_name(player.name);
}

bool has_won(const Round& round, const RoundPlayer& player) {
  if (player.left_at_tick) return false;
  return round.team_scores
             ? round.winning_team != sim::Team::None && player.team == round.winning_team
             : round.winner_seat == player.seat;
}

Standing& StandingsTable::standing_of(const RoundPlayer& player) {
  const auto [place, is_new] = by_key_.try_emplace(player_key(player));
  if (is_new) {
    place->second = {.id = player.id, .pilot = player.pilot, .arrival = ranked_.size()};
    ranked_.push_back(&place->second);
  }
  return place->second;
}

void StandingsTable::add(const RoundResult& result) {
  if (!sim::rules_of(result.mode).rivals) return;
  const Round& round = result.round;
  // A player with several seats counts once, by the best.
  std::vector<std::pair<Standing*, const RoundPlayer*>> seats;
  for (const RoundPlayer& player : round.players) {
    if (!has_a_row(player)) continue;
    Standing* standing = &standing_of(player);
    const auto same = std::ranges::find(seats, standing, &decltype(seats)::value_type::first);
    if (same == seats.end()) {
      seats.emplace_back(standing, &player);
    } else if (merit_of(round, player) > merit_of(round, *same->second)) {
      same->second = &player;
    }
  }

  std::vector<RatedTeam> teams;
  if (round.team_scores) {
    for (const std::uint32_t score : *round.team_scores)
      teams.push_back({{}, kMeritOfStaying + score});
  }
  for (const auto& [standing, player] : seats) {
    standing->name = player->name;
    ++standing->rounds;
    standing->wins += has_won(round, *player) ? 1 : 0;
    standing->kills += player->kills;
    standing->deaths += player->deaths;
    if (!is_rated(round, *player)) continue;
    RatedTeam& team = round.team_scores && !player->left_at_tick
                          ? teams[player->team == sim::Team::Blue ? 0 : 1]
                          : teams.emplace_back(RatedTeam{{}, merit_of(round, *player)});
    team.members.push_back(&standing->skill);
  }
  is_sorted_ = false;

  std::erase_if(teams, [](const RatedTeam& team) { return team.members.empty(); });
  if (teams.size() < 2) return;
  for (const RatedTeam& team : teams) std::ranges::for_each(team.members, &Skill::age);
  rate(teams);
  for (const auto& [standing, player] : seats) {
    if (!is_rated(round, *player)) continue;
    rated_ += standing->rating ? 0 : 1;
    standing->rating = standing->skill.rating();
  }
}

std::span<Standing* const> StandingsTable::ranked() {
  if (std::exchange(is_sorted_, true)) return ranked_;
  std::ranges::sort(ranked_, std::greater(), [](const Standing* each) {
    return std::pair(order_of(*each), ~each->arrival);
  });
  for (std::size_t i = 0; i < ranked_.size(); ++i) {
    const bool is_tied = i > 0 && share_a_place(*ranked_[i - 1], *ranked_[i]);
    ranked_[i]->place = is_tied ? ranked_[i - 1]->place : i + 1;
  }
  return ranked_;
}

const Standing* StandingsTable::find(const protocol::PlayerId& person) {
  ranked();
  const auto found = by_key_.find(person_key(person));
  return found == by_key_.end() ? nullptr : &found->second;
}

}  // namespace kirkwood::replays
