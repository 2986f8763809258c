// The subcommand `standings`: a server's tables, from replays alone.

#include <iomanip>
#include <iostream>
#include <set>

#include "replays/cli/commands.hpp"
#include "replays/cli/find_matches.hpp"
#include "replays/cli/json.hpp"
#include "replays/cli/opening.hpp"
#include "replays/cli/report.hpp"
#include "replays/daily.hpp"
#include "replays/results/round_finder.hpp"
#include "replays/results/wording.hpp"
#include "sim/typed/counted.hpp"

namespace kirkwood::replays {
namespace {

constexpr auto kStandingColumns = sim::words("place", "player_id", "name", "pilot", "rounds",
                                             "wins", "kills", "deaths", "rating");

/// The whole rounds, and the exit code for the files that could not be read to their ends.
std::pair<std::vector<RoundResult>, int> rounds_in(std::span<const Chain> chains) {
  std::vector<RoundResult> rounds;
  RoundFinder finder(RoundFinder::Pace::Skim, [&](RoundResult result) {
    if (result.is_whole()) rounds.push_back(std::move(result));
  });
  int exit_code = 0;
  for (const Chain& chain : chains) {
    for (const Part& part : chain.parts) {
      if (sim::rules_of(part.mode).goal == sim::Goal::None) continue;
      const std::optional<Fault> fault = finder.read(part.path);
      if (fault && fault->status != VerifyStatus::Incomplete)
        exit_code = lowest_failure(exit_code, print_fault(part.path.string(), *fault));
    }
    finder.finish();
  }
  return {std::move(rounds), exit_code};
}

/// Of a round that is in several files, as after `cut` or `join`, the copy that proves most stays.
void drop_copies(std::vector<RoundResult>& rounds) {
  std::ranges::stable_sort(
      rounds, {}, [](const RoundResult& each) { return std::pair(!each.signed_by, !each.ended); });
  std::set<std::uint64_t> seen;
  std::vector<RoundResult> originals;
  for (RoundResult& result : rounds) {
    if (seen.insert(result.last_hash).second || result.signed_by)
      originals.push_back(std::move(result));
  }
  rounds = std::move(originals);
}

void fill(Ledger& ledger, std::vector<RoundResult> rounds, const StandingsRequest& request) {
  drop_copies(rounds);
  std::size_t private_rounds = 0;
  for (RoundResult& result : rounds) {
    if (!request.filter.admits(result) || (request.signer && result.signed_by != request.signer))
      continue;
    if (request.with_private) result.privacy = {};
    const bool is_private = !result.privacy.is_public();
    private_rounds += ledger.add(std::move(result)) && is_private ? 1 : 0;
  }
  if (private_rounds > 0) {
    print_error(0, "left out " + sim::counted(private_rounds, "round") +
                       " of unlisted or locked rooms, as a server does; --private counts them");
  }
}

void add_runs(Json& rows, const BestRuns& table) {
  std::size_t place = 0;
  for (const RoundResult* run : table.runs()) {
    rows.push_back(json_of_run(*run, ++place));
    rows.back()["files"] = run->span.files;
  }
}

void print_json(Ledger& ledger, const Search& found) {
  Json json = {{"players", Json::array()}, {"records", Json::array()}, {"daily", Json::array()}};
  for (const Standing* standing : ledger.standings({}).ranked())
    json["players"].push_back(json_of_standing(*standing));
  for (const auto& [kind, table] : ledger.records()) add_runs(json["records"], table);
  for (const auto& [seed, table] : ledger.daily_tables()) {
    json["daily"].push_back(
        {{"day", moment_text(day_of_daily_seed(seed), "%Y-%m-%d")}, {"runs", Json::array()}});
    add_runs(json["daily"].back()["runs"], table);
  }
  json["missed"] = json_of_paths(found.missed);
  json["skipped"] = json_of_paths(found.skipped);
  print(json);
}

void print_csv(Ledger& ledger) {
  Table table(Format::Csv, "players", {kStandingColumns.begin(), kStandingColumns.end()});
  for (const Standing* standing : ledger.standings({}).ranked()) {
    const Json row = json_of_standing(*standing);
    std::vector<Cell> cells;
    cells.reserve(kStandingColumns.size());
    for (const std::string_view key : kStandingColumns) cells.push_back(cell_of(row, key));
    table.add(cells);
  }
  table.finish(std::nullopt);
}

void print_runs(const std::string& title, const BestRuns& table) {
  std::cout << '\n' << sim::to_plain_text(title) << '\n';
  std::size_t place = 0;
  for (const RoundResult* run : table.runs()) {
    std::cout << std::setw(5) << ++place << std::setw(14) << run_text(*run);
    const char* separator = "  ";
    for (const RoundPlayer& player : run->round.players)
      std::cout << std::exchange(separator, ", ") << player.name;
    std::cout << '\n';
  }
}

void print_text(Ledger& ledger) {
  const std::span<Standing* const> ranked = ledger.standings({}).ranked();
  std::cout
      << (ranked.empty()
              ? "no finished versus rounds\n"
              : "Place  Rating  Rounds    Wins   Kills  Deaths  Id                    Name\n");
  for (const Standing* each : ranked) {
    std::cout << std::setw(5) << each->place << std::setw(8)
              << (each->rating ? std::to_string(*each->rating) : "-");
    for (const std::uint32_t count : {each->rounds, each->wins, each->kills, each->deaths})
      std::cout << std::setw(8) << count;
    std::cout << "  " << (each->id ? each->id->text() : "-" + std::string(19, ' ')) << "  "
              << name_and_pilot({.name = each->name, .pilot = each->pilot}) << '\n';
  }
  for (const auto& [kind, table] : ledger.records()) {
    print_runs("Level " + std::to_string(kind.level) + ", " + table.runs()[0]->round.level_name +
                   ", " + std::string(word_for(kind.difficulty)) +
                   (kind.together ? ", together" : ", alone") + ", rules " +
                   std::to_string(kind.rules_version),
               table);
  }
  for (const auto& [seed, table] : ledger.daily_tables())
    print_runs("Daily challenge of " + moment_text(day_of_daily_seed(seed), "%Y-%m-%d"), table);
}

int standings(const StandingsRequest& request) {
  Search found(request.paths);
  std::vector<Chain> chains;
  const int missed_code = find_matches(found, chains);
  Ledger ledger;
  auto [rounds, fault_code] = rounds_in(chains);
  fill(ledger, std::move(rounds), request);
  if (request.format == Format::JsonObject) print_json(ledger, found);
  if (request.format == Format::Csv) print_csv(ledger);
  if (request.format == Format::Text) print_text(ledger);
  return lowest_failure(missed_code, fault_code);
}

}  // namespace

int run_standings(const StandingsRequest& request) {
  return run_within_memory("standings", [&] { return standings(request); });
}

}  // namespace kirkwood::replays
