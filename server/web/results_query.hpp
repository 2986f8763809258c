#pragma once

// What a page, a route of the API or an operator's command asks of the results.

#include "replays/results/ledger.hpp"
#include "sim/base/result.hpp"

namespace kirkwood::server {

struct ResultsQuery {
  static constexpr std::size_t kRoundsPerPage = 50;
  static constexpr std::size_t kPlayersPerPage = 100;

  /// Reads a URL's query. A field that is empty counts as missing.
  static sim::Result<ResultsQuery> parse(const std::string& query);

  replays::RoundFilter rounds() const { return {room, player}; }
  /// Without a `level` or a `difficulty`, all are wanted.
  bool wants(const replays::RecordKind& kind) const;

  std::string room;
  std::string player;
  std::string since;  ///< As it was typed.
  std::string until;
  replays::StandingsFilter standings;
  std::optional<sim::Count> level;
  std::optional<sim::Difficulty> difficulty;
  std::optional<std::chrono::sys_seconds> day;
  std::size_t page = 1;
};

/// One page of a list.
template <class Row>
struct PageOf {
  std::vector<Row> rows;
  std::size_t skipped = 0;  ///< The rows of earlier pages.
  bool has_next = false;
};

template <class Row>
PageOf<Row> page_of(std::span<const Row> all, std::size_t page) {
  const std::size_t skipped = std::min((page - 1) * ResultsQuery::kPlayersPerPage, all.size());
  const std::size_t count = std::min(ResultsQuery::kPlayersPerPage, all.size() - skipped);
  const std::span<const Row> rows = all.subspan(skipped, count);
  return {{rows.begin(), rows.end()}, skipped, skipped + count < all.size()};
}

/// They are copies, so that the ledger need not stay locked while their replays are looked for.
PageOf<replays::RoundResult> page_of_rounds(const replays::Ledger& ledger,
                                            const replays::RoundFilter& filter, std::size_t page);
PageOf<replays::RoundResult> page_of_runs(const replays::BestRuns& table, std::size_t page);
PageOf<replays::Standing> page_of_standings(replays::Ledger& ledger, const ResultsQuery& query);

}  // namespace kirkwood::server
