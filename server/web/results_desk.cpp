#include "server/web/results_desk.hpp"

#include "server/room/daily.hpp"

namespace kirkwood::server {

using replays::Ledger;
using replays::RoundResult;

PageOf<RoundResult> ResultsDesk::rounds(const replays::RoundFilter& filter,
                                        std::size_t page) const {
  return results_.look([&](const Ledger& ledger) { return page_of_rounds(ledger, filter, page); });
}

PageOf<replays::Standing> ResultsDesk::standings(const ResultsQuery& query) const {
  return results_.look([&](Ledger& ledger) { return page_of_standings(ledger, query); });
}

std::optional<replays::Standing> ResultsDesk::standing_of(const PlayerId& player) const {
  return results_.look([&](Ledger& ledger) {
    const replays::Standing* standing = ledger.standings({}).find(player);
    return standing != nullptr ? std::optional(*standing) : std::nullopt;
  });
}

std::vector<RecordTable> ResultsDesk::records(const ResultsQuery& query, std::size_t most) const {
  return results_.look([&](const Ledger& ledger) {
    std::vector<RecordTable> tables;
    for (const auto& [kind, table] : ledger.records()) {
      if (!query.wants(kind)) continue;
      tables.push_back({kind});
      for (const RoundResult* run : table.runs().first(std::min(most, table.runs().size())))
        tables.back().runs.push_back(*run);
    }
    return tables;
  });
}

std::optional<DailyTable> ResultsDesk::daily(const ResultsQuery& query) const {
  const auto today = std::chrono::floor<std::chrono::days>(wall_now());
  const auto day = std::chrono::floor<std::chrono::days>(query.day.value_or(today));
  if (day > today) return std::nullopt;
  sim::Rules rules = daily_rules(server_secret_, day);
  DailyTable table{day, day == today, std::move(rules.levels[0])};
  results_.look([&](const Ledger& ledger) {
    const auto found = ledger.daily_tables().find(rules.seed);
    if (found != ledger.daily_tables().end()) table.runs = page_of_runs(found->second, query.page);
  });
  return table;
}

std::optional<std::string> ResultsDesk::replay_name(const RoundResult& result) const {
  return replays_.has(result) ? std::optional(round_replay_name(result.id)) : std::nullopt;
}

HttpReply ResultsDesk::round_replay(std::uint64_t id, bool with_private) const {
  const std::optional<RoundResult> result = results_.look([&](const Ledger& ledger) {
    const RoundResult* found = ledger.find(id);
    const bool shows = found != nullptr && (with_private || found->privacy.is_public());
    return shows ? std::optional(*found) : std::nullopt;
  });
  return result ? replays_.reply_with(*result) : HttpReply{404, "this server has no such replay\n"};
}

}  // namespace kirkwood::server
