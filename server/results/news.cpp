#include "server/results/news.hpp"

#include "server/results/round_replays.hpp"

namespace kirkwood::server {
namespace {

using replays::BestRuns;
using replays::Ledger;
using replays::RoundResult;

std::string place_text(std::size_t place, std::size_t among) {
  return "place " + std::to_string(place) + " of " + std::to_string(among) + '.';
}

template <class Tables>
const BestRuns* table_in(const Tables& tables, const typename Tables::key_type& key) {
  const auto found = tables.find(key);
  return found == tables.end() ? nullptr : &found->second;
}

std::string line_for_run(const Ledger& ledger, const RoundResult& result) {
  if (!replays::is_run_by_people(result)) return "";
  const BestRuns* table = result.is_daily
                              ? table_in(ledger.daily_tables(), result.seed)
                              : table_in(ledger.records(), replays::RecordKind::of(result));
  const std::optional<std::size_t> place = table ? table->place_of_crew(result) : std::nullopt;
  if (!place) return "";
  const bool is_this_run = table->runs()[*place - 1] == &result;
  if (result.is_daily) {
    return (is_this_run ? "Your best today: " : "Your best today keeps ") +
           place_text(*place, table->runs().size());
  }
  if (!is_this_run) return "";
  return *place == 1 ? "A new record on this server!"
                     : "Place " + std::to_string(*place) + " in this server's records.";
}

}  // namespace

NewsOfRound::NewsOfRound(Ledger& ledger, const RoundResult& result) {
  for (const replays::RoundPlayer& player : result.round.players) {
    if (!player.id) continue;
    const replays::Standing* standing = ledger.standings({}).find(*player.id);
    skills_[*player.id] = standing != nullptr ? standing->skill : replays::Skill();
  }
}

std::string NewsOfRound::line_for(const protocol::PlayerId& player, Ledger& ledger,
                                  const RoundResult& result) const {
  if (!sim::rules_of(result.mode).rivals) return line_for_run(ledger, result);
  replays::StandingsTable& table = ledger.standings({});
  const replays::Standing* now = table.find(player);
  const replays::Skill& before = skills_.at(player);
  // Any rated round changes the deviation.
  if (now == nullptr || !now->rating || now->skill.deviation == before.deviation) return "";
  const std::int32_t gain = *now->rating - before.rating();
  return "Rating " + std::to_string(*now->rating) + (gain < 0 ? " (" : " (+") +
         std::to_string(gain) + "), " + place_text(now->place, table.rated());
}

RoundNews NewsOfRound::after(Ledger& ledger, const RoundResult& result, std::string room) const {
  RoundNews news{std::move(room)};
  if (!result.privacy.is_public()) return news;
  news.replay = round_replay_name(result.id);
  for (const auto& [player, skill] : skills_) {
    if (std::string line = line_for(player, ledger, result); !line.empty())
      news.lines[player] = std::move(line);
  }
  return news;
}

}  // namespace kirkwood::server
