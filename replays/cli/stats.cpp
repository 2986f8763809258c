// The subcommand `stats`: each round's winner and scores.

#include <iostream>

#include "replays/analysis/words.hpp"
#include "replays/cli/commands.hpp"
#include "replays/cli/json.hpp"
#include "replays/cli/opening.hpp"
#include "replays/cli/report.hpp"
#include "replays/results/round_finder.hpp"
#include "replays/results/wording.hpp"

namespace kirkwood::replays {
namespace {

std::vector<std::string> describe(const RoundResult& result) {
  const Round& round = result.round;
  std::vector<std::string> lines = {
      "Round " + std::to_string(round.number) + ", " + sim::in_quotes(round.level_name) +
      ", ticks " + std::to_string(round.first_tick) + " to " + std::to_string(round.last_tick) +
      ": " + result_of(json_of_round(round))};
  std::string facts =
      "  room " + sim::in_quotes(result.room) + ", time " + clock_text(round.play_ticks);
  if (round.medal != sim::Medal::None) facts += ", " + std::string(word_for(round.medal));
  if (const auto& scores = round.team_scores)
    facts += ", blue " + std::to_string((*scores)[0]) + ", orange " + std::to_string((*scores)[1]);
  if (round.outcome && result.ended) facts += ", ended " + moment_text(*result.ended);
  lines.push_back(facts + (result.has_stock_rules ? "" : ", modified rules"));
  for (const RoundPlayer& player : round.players) {
    lines.push_back(
        "  seat " + std::to_string(player.seat) + ": " + name_and_pilot(player) + ", score " +
        std::to_string(player.score) + ", kills " + std::to_string(player.kills) + ", deaths " +
        std::to_string(player.deaths) + ", hits " + std::to_string(player.hits) + " of " +
        std::to_string(player.shots) +
        (player.left_at_tick ? ", left at tick " + std::to_string(*player.left_at_tick) : "") +
        (player.id ? ", id " + player.id->text() : ""));
  }
  return lines;
}

/// A new one goes last. Each is a field of the player, or else of the round.
constexpr auto kStatsColumns =
    sim::words("round", "level_name", "first_tick", "last_tick", "finished", "outcome", "winner",
               "winner_seat", "winning_team", "seat", "name", "bot", "team", "score", "kills",
               "deaths", "shots", "hits", "left_at_tick", "player_id", "pilot", "guest", "id",
               "room", "ended", "play_ticks", "medal", "team_score", "stock_rules", "signed_by");

/// One for each player, or else one for the round alone.
void add_rows(Table& table, const Json& round) {
  for (Json player : round["players"].empty() ? Json::array({Json::object()}) : round["players"]) {
    for (const Json& team : round["teams"]) {
      if (team["team"] == player.value("team", "")) player["team_score"] = team["score"];
    }
    std::vector<Cell> cells;
    cells.reserve(kStatsColumns.size());
    for (const std::string_view key : kStatsColumns)
      cells.push_back(cell_of(player.contains(key) ? player : round, key));
    table.add(cells);
  }
}

int stats(const StatsRequest& request) {
  sim::Result<Reader, int> reader = open_replay(request.path);
  if (!reader) return reader.error();
  Table table(request.format, "rounds", {kStatsColumns.begin(), kStatsColumns.end()});
  const char* separator = "\n";
  const std::optional<Fault> fault = simulate_rounds(request.path, [&](const RoundResult& result) {
    if (request.format == Format::Text) print_lines(describe(result));
    if (request.format == Format::Csv) add_rows(table, json_of_result(result));
    if (request.format == Format::JsonObject)
      std::cout << std::exchange(separator, ",\n") << json_of_result(result);
  });
  table.finish(fault);
  return print_any_fault(request.path, fault);
}

}  // namespace

int run_stats(const StatsRequest& request) {
  return run_within_memory(request.path, [&] { return stats(request); });
}

}  // namespace kirkwood::replays
