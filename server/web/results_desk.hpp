#pragma once

// Looks things up in the results, for the pages, the API and the operator alike.

#include "server/results/results.hpp"
#include "server/results/round_replays.hpp"
#include "server/web/results_query.hpp"

namespace kirkwood::server {

struct RecordTable {
  replays::RecordKind kind;
  std::vector<replays::RoundResult> runs;  ///< Fastest first.
};

struct DailyTable {
  std::chrono::sys_days day;
  bool is_today = false;
  sim::Level level;
  PageOf<replays::RoundResult> runs;
};

/// For any thread that may wait for the disk. What it gives are copies.
class ResultsDesk {
 public:
  ResultsDesk(Results& results, RoundReplays& replays, const protocol::Key& server_secret)
      : results_(results), replays_(replays), server_secret_(server_secret) {}

  PageOf<replays::RoundResult> rounds(const replays::RoundFilter& filter, std::size_t page) const;
  PageOf<replays::Standing> standings(const ResultsQuery& query) const;
  /// In the table of all rooms and all time.
  std::optional<replays::Standing> standing_of(const PlayerId& player) const;
  /// With the first `most` runs of each.
  std::vector<RecordTable> records(const ResultsQuery& query, std::size_t most) const;
  /// None for a day that has not begun.
  std::optional<DailyTable> daily(const ResultsQuery& query) const;

  /// The name of its replay, or none if that has been deleted.
  std::optional<std::string> replay_name(const replays::RoundResult& result) const;
  HttpReply round_replay(std::uint64_t id, bool with_private) const;
  RoundReplays& replays() const { return replays_; }

 private:
  Results& results_;
  RoundReplays& replays_;
  const protocol::Key server_secret_;
};

}  // namespace kirkwood::server
