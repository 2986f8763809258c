// The subcommands that tell how a match's rounds went: `stats` and `rerecord`.

#include <algorithm>
#include <iostream>

#include "replays/analysis/rewriting.hpp"
#include "replays/analysis/words.hpp"
#include "replays/cli/commands.hpp"
#include "replays/cli/json.hpp"
#include "replays/cli/opening.hpp"
#include "replays/cli/report.hpp"
#include "replays/inspection/reference.hpp"
#include "replays/results/round_finder.hpp"
#include "replays/results/wording.hpp"
#include "sim/os/process.hpp"
#include "sim/rules/validation.hpp"

namespace kirkwood::replays {
namespace {

/// Of a round in the form that `stats --json` gives, from this build or another.
std::string result_of(const Json& round) {
  if (!round.at("finished").get<bool>()) return "unfinished";
  const std::string team = round.at("winning_team");
  const Json& winner = round.at("winner");
  return round.at("outcome").get<std::string>() + (team != "none" ? ", won by " + team
                                                   : winner.is_string()
                                                       ? ", won by " + winner.get<std::string>()
                                                       : "");
}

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

std::optional<Fault> count_rounds(const std::string& path,
                                  std::function<void(RoundResult)> on_round) {
  RoundFinder finder(RoundFinder::Pace::Simulate, std::move(on_round));
  std::optional<Fault> fault = finder.read(path);
  finder.finish();
  return fault;
}

int stats(const StatsRequest& request) {
  sim::Result<Reader, int> reader = open_replay(request.path);
  if (!reader) return reader.error();
  Table table(request.format, "rounds", {kStatsColumns.begin(), kStatsColumns.end()});
  const char* separator = "\n";
  const std::optional<Fault> fault = count_rounds(request.path, [&](const RoundResult& result) {
    if (request.format == Format::Text) print_lines(describe(result));
    if (request.format == Format::Csv) add_rows(table, json_of_result(result));
    if (request.format == Format::JsonObject)
      std::cout << std::exchange(separator, ",\n") << json_of_result(result);
  });
  table.finish(fault);
  return print_any_fault(request.path, fault);
}

/// The finished rounds as they were recorded, as far as they can be known.
struct RecordedRounds {
  Json rounds = Json::array();
  bool are_all_known = true;
};

sim::Result<RecordedRounds> ask_reference(const RerecordRequest& request) {
  constexpr std::size_t kMaxAnswerBytes = std::size_t{64} << 20;
  const auto answer = os::output_of(
      {request.reference, "stats", ("." / std::filesystem::path(request.path)).string(), "--json"},
      kMaxAnswerBytes, kReferenceTimeLimit);
  if (!answer)
    return sim::Error{"the reference " + request.reference + ' ' + answer.error().message};
  try {
    RecordedRounds recorded;
    const Json json = Json::parse(*answer);
    for (const Json& round : json.at("rounds")) {
      if (result_of(round) != "unfinished" && round.at("last_tick").is_number() &&
          recorded.rounds.size() < kMaxComparedRounds)
        recorded.rounds.push_back(round);
    }
    return recorded;
  } catch (const Json::exception&) {
    return sim::Error{"the reference " + request.reference +
                      " does not answer as `stats --json` does"};
  }
}

RecordedRounds recorded_rounds(const RerecordRequest& request, const Rerecording& rerecording) {
  RecordedRounds recorded;
  if (rerecording.is_same_match) {
    for (const Round& round : rerecording.rounds) recorded.rounds.push_back(json_of_round(round));
    return recorded;
  }
  const std::optional<Fault> fault = count_rounds(request.path, [&](const RoundResult& result) {
    if (result.round.outcome && recorded.rounds.size() < kMaxComparedRounds)
      recorded.rounds.push_back(json_of_round(result.round));
  });
  recorded.are_all_known = !fault || fault->status == VerifyStatus::Incomplete;
  return recorded;
}

std::string moved(const char* what, std::uint32_t before, std::uint32_t after) {
  return what + std::to_string(before) + (before == after ? "" : " -> " + std::to_string(after));
}

/// Each player with their place in the other standings. The same commands give the same seats.
void add_standings(std::vector<std::string>& lines, const Rerecording& result) {
  lines.push_back("At tick " + std::to_string(result.before.tick) + ", recorded -> now:");
  for (const PlayerSummary& before : result.before.players) {
    const auto after = std::ranges::find(result.after.players, before.seat, &PlayerSummary::seat);
    if (after == result.after.players.end()) continue;
    lines.push_back("  seat " + std::to_string(before.seat) + ": " + before.name +
                    moved(", score ", before.score, after->score) +
                    moved(", kills ", before.kills, after->kills) +
                    moved(", deaths ", before.deaths, after->deaths));
  }
}

void add_rounds(std::vector<std::string>& lines, const RecordedRounds& recorded, const Json& now) {
  const auto text = [](const Json& rounds, std::size_t i, const char* otherwise) {
    return i < rounds.size() ? result_of(rounds[i]) + " at tick " + rounds[i]["last_tick"].dump()
                             : otherwise;
  };
  for (std::size_t i = 0; i < std::max(recorded.rounds.size(), now.size()); ++i) {
    const std::string before =
        text(recorded.rounds, i, recorded.are_all_known ? "unfinished" : "unknown");
    const std::string after = text(now, i, "unfinished");
    lines.push_back("Result " + std::to_string(i + 1) + ": " + before +
                    (before == after ? ", unchanged" : " -> " + after));
  }
  if (!recorded.are_all_known)
    lines.emplace_back(
        "The recorded winners after the divergence are known only to a build that verifies the "
        "file; give that as --reference.");
}

void print_rerecording(const RerecordRequest& request, const Rerecording& result,
                       const RecordedRounds& recorded) {
  Json now = Json::array();
  for (const Round& round : result.rounds) now.push_back(json_of_round(round));
  if (request.json) {
    const auto side = [](const Standings& standings, const Json& rounds) {
      Json players = Json::array();
      for (const PlayerSummary& player : standings.players)
        players.push_back(json_of_player(player));
      return Json{{"tick", standings.tick}, {"players", players}, {"rounds", rounds}};
    };
    Json json = {{"path", request.path},
                 {"output", request.output},
                 {"final_hash", hash_text(result.final_hash)},
                 {"before", side(result.before, recorded.rounds)},
                 {"after", side(result.after, now)},
                 {"all_rounds_known", recorded.are_all_known}};
    if (result.first_divergent_tick) json["first_divergent_tick"] = *result.first_divergent_tick;
    if (result.cut_short) json["problem"] = json_of_fault(*result.cut_short);
    return print(json);
  }
  std::vector<std::string> lines = {request.output + ": recorded up to tick " +
                                    std::to_string(result.last_tick) + ", final hash " +
                                    hash_text(result.final_hash)};
  if (result.first_divergent_tick) {
    lines.push_back("It diverges at tick " + std::to_string(*result.first_divergent_tick) +
                    ". From there on, the old inputs answer a world that the players never saw.");
  }
  add_standings(lines, result);
  add_rounds(lines, recorded, now);
  print_lines(lines);
}

int rerecord_file(const RerecordRequest& request) {
  sim::Result<Reader, int> reader = open_replay(request.path);
  if (!reader) return reader.error();
  sim::Rules rules = reader->header().rules;
  if (request.latest_rules && rules.version != sim::kRulesVersion) {
    if (const sim::Tick first = reader->seen().last_tick; first > 0) {
      return print_error(kExitUsage, request.path + " starts at tick " + std::to_string(first) +
                                         ", from a state of older rules; --latest-rules needs a "
                                         "match from tick 0, which `join` can make of its parts");
    }
    rules.version = sim::kRulesVersion;
    if (const std::optional<sim::Error> error = sim::validate(rules))
      return print_error(kExitUsage, "the latest rules do not allow this match: " + error->message);
  }
  std::optional<RecordedRounds> recorded;
  if (!request.reference.empty()) {
    sim::Result<RecordedRounds> answer = ask_reference(request);
    if (!answer) return print_error(kExitUsage, answer.error().message);
    recorded = std::move(*answer);
  }
  const sim::Result<Rerecording, RecordingFailure> result =
      rerecord(*reader, rules, request.output);
  if (!result) return print_failure(request.path, result.error());
  print_rerecording(request, *result, recorded ? *recorded : recorded_rounds(request, *result));
  return print_any_fault(request.path, result->cut_short);
}

}  // namespace

int run_stats(const StatsRequest& request) {
  return run_within_memory(request.path, [&] { return stats(request); });
}

int run_rerecord(const RerecordRequest& request) {
  return run_within_memory(request.path, [&] { return rerecord_file(request); });
}

}  // namespace kirkwood::replays
