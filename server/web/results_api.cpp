#include "server/web/results_api.hpp"

#include "replays/daily.hpp"

namespace kirkwood::server {
namespace {

using replays::Json;
using replays::RoundResult;

/// It leads to the same place from a route under /api/ as from the site's root.
constexpr std::string_view kReplayFolder = "replays/";

Json replay_json(const ResultsDesk& desk, const RoundResult& result, std::string_view folder) {
  const std::optional<std::string> name = desk.replay_name(result);
  return name ? Json(std::string(folder) + *name) : Json();
}

template <class Row>
Json next_page_json(const PageOf<Row>& listed, std::size_t page) {
  return listed.has_next ? Json(page + 1) : Json();
}

void add_runs(Json& rows, const ResultsDesk& desk, std::span<const RoundResult> runs,
              std::size_t skipped) {
  for (const RoundResult& run : runs) {
    rows.push_back(replays::json_of_run(run, ++skipped));
    rows.back()["replay"] = replay_json(desk, run, kReplayFolder);
  }
}

Json standings_json(const ResultsDesk& desk, const ResultsQuery& query) {
  const PageOf<replays::Standing> listed = desk.standings(query);
  Json players = Json::array();
  for (const replays::Standing& standing : listed.rows)
    players.push_back(replays::json_of_standing(standing));
  return {{"players", std::move(players)}, {"next_page", next_page_json(listed, query.page)}};
}

Json records_json(const ResultsDesk& desk, const ResultsQuery& query) {
  Json rows = Json::array();
  for (const RecordTable& table : desk.records(query, replays::kRecordsPerTable))
    add_runs(rows, desk, table.runs, 0);
  std::ranges::stable_sort(rows.get_ref<Json::array_t&>(), {},
                           [](const Json& row) { return row["play_ticks"].get<std::uint32_t>(); });
  return {{"records", std::move(rows)}};
}

Json daily_json(const ResultsDesk& desk, const DailyTable& table, std::size_t page) {
  Json rows = Json::array();
  add_runs(rows, desk, table.runs.rows, table.runs.skipped);
  return {{"day", time_text(table.day, "%Y-%m-%d")},
          {"level", table.level.number},
          {"level_name", table.level.name},
          {"room", replays::kDailyRoom},
          {"runs", std::move(rows)},
          {"next_page", next_page_json(table.runs, page)}};
}

}  // namespace

Json rounds_json(const ResultsDesk& desk, const replays::RoundFilter& filter, std::size_t page,
                 std::string_view folder) {
  const PageOf<RoundResult> listed = desk.rounds(filter, page);
  Json rounds = Json::array();
  for (const RoundResult& result : listed.rows) {
    Json& row = rounds.emplace_back(replays::json_of_result(result));
    row["replay"] = replay_json(desk, result, folder);
    row["struck"] = result.is_struck;
    if (filter.with_private) row["private"] = !result.privacy.is_public();
  }
  return {{"rounds", std::move(rounds)}, {"next_page", next_page_json(listed, page)}};
}

Json replays_json(const ReplayPage& listed) {
  Json replays = Json::array();
  for (const PublishedReplay& replay : listed.replays) {
    replays.push_back({{"name", replay.name},
                       {"room", replay.room},
                       {"started", time_text(replay.started)},
                       {"bytes", replay.bytes}});
  }
  return {{"replays", std::move(replays)},
          {"next_page", listed.has_next ? Json(listed.number + 1) : Json()}};
}

std::optional<HttpReply> answer_results_api(const ResultsDesk& desk, std::string_view path,
                                            const ResultsQuery& query) {
  Json json;
  if (path == "/api/rounds") json = rounds_json(desk, query.rounds(), query.page, kReplayFolder);
  if (path == "/api/standings") json = standings_json(desk, query);
  if (path == "/api/records") json = records_json(desk, query);
  if (path == "/api/daily") {
    const std::optional<DailyTable> table = desk.daily(query);
    if (!table) return HttpReply{404, "that day has not begun\n"};
    json = daily_json(desk, *table, query.page);
  }
  if (json.is_null()) return std::nullopt;
  return HttpReply{200, json.dump() + '\n', "application/json"};
}

}  // namespace kirkwood::server
