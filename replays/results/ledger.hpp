#pragma once

// Finished rounds, and all the tables that follow from them. A server and `kirkwood-replay
// standings` both fill one from replays, so they agree. The tables do not depend on the order in
// which rounds are added, as long as those have dates.

#include <list>
#include <map>

#include "replays/results/best_runs.hpp"
#include "replays/results/standings.hpp"

namespace kirkwood::replays {

constexpr std::size_t kRecordsPerTable = 10;
/// What a forgotten player is called in the rounds that others played too.
constexpr std::string_view kForgottenName = "(forgotten)";

/// A table of records. Levels differ from one version of the rules to the next.
struct RecordKind {
  sim::RulesVersion rules_version = sim::kRulesVersion;
  sim::Count level = 0;
  sim::Difficulty difficulty = sim::Difficulty::Normal;
  bool together = false;

  static RecordKind of(const RoundResult& result);
  auto operator<=>(const RecordKind&) const = default;
};

struct StandingsFilter {
  std::string room;  ///< Empty for all.
  std::optional<Moment> since;
  std::optional<Moment> before;

  bool admits(const RoundResult& result) const;
  bool operator==(const StandingsFilter&) const = default;
};

struct RoundFilter {
  std::string room;    ///< Empty for all.
  std::string player;  ///< An id or a name, or empty for all.
  bool with_private = false;
};

/// Takes the player's id and names out of the round. False if nobody with an id is left in it.
bool remove_player(RoundResult& result, const protocol::PlayerId& player);

/// For one thread at a time. What it returns lasts until it is next changed. Private rounds are in
/// no table, and only `with_private` lists them.
class Ledger {
 public:
  /// If it `needs_signatures`, a round that is not signed from start to end is in no table.
  explicit Ledger(bool needs_signatures = false) : needs_signatures_(needs_signatures) {}

  /// False if it has that round already. The round must be whole.
  bool add(RoundResult result);
  /// False if there is no such round.
  bool strike(std::uint64_t id);
  /// Takes out the rounds that `change` returns false for, which may also alter them.
  void revise(const std::function<bool(RoundResult&)>& change);

  std::size_t size() const { return all_.size(); }
  std::size_t seats() const { return seats_; }  ///< In all its rounds.
  /// Null if there is none.
  const RoundResult* find(std::uint64_t id) const;
  /// Newest first: up to `count`, after the first `skip`.
  std::vector<const RoundResult*> rounds(const RoundFilter& filter, std::size_t skip,
                                         std::size_t count) const;
  /// The last few that were asked for are kept up to date. Another takes a pass over its rounds.
  StandingsTable& standings(StandingsFilter filter);
  const std::map<RecordKind, BestRuns>& records() const { return records_; }
  /// By their seeds.
  const std::map<std::uint64_t, BestRuns>& daily_tables() const { return daily_; }

 private:
  using List = std::vector<RoundResult*>;  ///< In the order in which they ended.
  using Lists = std::unordered_map<std::string, List>;
  struct Index {
    List all;
    Lists by_room;
    Lists by_player;  ///< By the text of an id, and by folded name.

    void add(RoundResult& result);
    const List& of_room(const std::string& folded) const;
  };
  struct KeptTable {
    StandingsFilter filter;
    StandingsTable table;
  };

  bool counts(const RoundResult& result) const {
    return !result.is_struck && (result.signed_by || !needs_signatures_);
  }
  void enter(RoundResult& result);

  bool needs_signatures_;
  std::unordered_map<std::uint64_t, RoundResult> all_;
  std::size_t seats_ = 0;
  Index everything_;
  Index public_;
  std::list<KeptTable> tables_;  ///< The last used first.
  std::map<RecordKind, BestRuns> records_;
  std::map<std::uint64_t, BestRuns> daily_;
};

}  // namespace kirkwood::replays
