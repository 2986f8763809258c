#include "replays/results/ledger.hpp"

#include <algorithm>
#include <utility>

#include "replays/analysis/names.hpp"

namespace kirkwood::replays {
namespace {

constexpr std::size_t kKeptTables = 32;

/// Rounds without a date come first, in the order in which they were added.
bool ended_before(const RoundResult* a, const RoundResult* b) {
  return b->ended && std::pair(a->ended, a->id) < std::pair(b->ended, b->id);
}

void insert_in_order(std::vector<RoundResult*>& list, RoundResult& result) {
  if (list.empty() || ended_before(list.back(), &result)) return list.push_back(&result);
  const auto place = std::ranges::upper_bound(list, &result, ended_before);
  if (place == list.begin() || *(place - 1) != &result) list.insert(place, &result);
}

bool is_in_period(const RoundResult& result, const StandingsFilter& filter) {
  return (!filter.since || result.ended >= filter.since) &&
         (!filter.before || (result.ended && result.ended < filter.before));
}

template <class Lists>
const typename Lists::mapped_type& list_in(const Lists& lists, const std::string& key) {
  static const typename Lists::mapped_type none;
  const auto found = lists.find(key);
  return found == lists.end() ? none : found->second;
}

/// Nobody can get into another's history by taking their id as a name.
std::string search_key(const std::string& name) {
  return '"' + folded_name(name);
}

}  // namespace

bool StandingsFilter::admits(const RoundResult& result) const {
  return is_in_period(result, *this) && (room.empty() || is_same_name(room, result.room));
}

RecordKind RecordKind::of(const RoundResult& result) {
  return {result.rules_version, result.stock_level, result.difficulty,
          result.round.players.size() > 1};
}

bool remove_player(RoundResult& result, const protocol::PlayerId& player) {
  Round& round = result.round;
  for (RoundPlayer& seat : round.players) {
    if (seat.id != player) continue;
    if (round.winner_seat == seat.seat && !seat.left_at_tick) round.winner = kForgottenName;
    seat.name = kForgottenName;
    seat.id.reset();
    seat.token = {};
  }
  return std::ranges::any_of(round.players,
                             [](const RoundPlayer& seat) { return seat.id.has_value(); });
}

void Ledger::Index::add(RoundResult& result) {
  insert_in_order(all, result);
  insert_in_order(by_room[folded_name(result.room)], result);
  for (const RoundPlayer& player : result.round.players) {
    insert_in_order(by_player[search_key(player.name)], result);
    if (player.id) insert_in_order(by_player[player.id->text()], result);
  }
}

const Ledger::List& Ledger::Index::of_room(const std::string& folded) const {
  return folded.empty() ? all : list_in(by_room, folded);
}

void Ledger::enter(RoundResult& result) {
  seats_ += result.round.players.size();
  everything_.add(result);
  if (!result.privacy.is_public()) return;
  public_.add(result);
  if (!counts(result)) return;

  for (auto kept = tables_.begin(); kept != tables_.end();) {
    const StandingsFilter& filter = kept->filter;
    const bool belongs = filter.admits(result);
    // Ratings depend on the order, so a round that comes late has the table made again.
    if (belongs && public_.of_room(filter.room).back() != &result) {
      kept = tables_.erase(kept);
      continue;
    }
    if (belongs) kept->table.add(result);
    ++kept;
  }
  if (!is_run_by_people(result)) return;
  if (result.is_daily) daily_[result.seed].add(result);
  if (result.is_cleared())
    records_.try_emplace(RecordKind::of(result), kRecordsPerTable).first->second.add(result);
}

bool Ledger::add(RoundResult result) {
  const std::uint64_t id = result.id;
  if (all_.contains(id)) return false;
  enter(all_[id] = std::move(result));
  return true;
}

bool Ledger::strike(std::uint64_t id) {
  if (!all_.contains(id)) return false;
  revise([id](RoundResult& result) {
    result.is_struck = result.is_struck || result.id == id;
    return true;
  });
  return true;
}

void Ledger::revise(const std::function<bool(RoundResult&)>& change) {
  const List rounds = std::move(everything_.all);
  everything_ = public_ = {};
  seats_ = 0;
  tables_.clear();
  records_.clear();
  daily_.clear();
  for (RoundResult* result : rounds) {
    const std::uint64_t id = result->id;
    change(*result) ? enter(*result) : void(all_.erase(id));
  }
}

const RoundResult* Ledger::find(std::uint64_t id) const {
  const auto found = all_.find(id);
  return found == all_.end() ? nullptr : &found->second;
}

std::vector<const RoundResult*> Ledger::rounds(const RoundFilter& filter, std::size_t skip,
                                               std::size_t count) const {
  const Index& index = filter.with_private ? everything_ : public_;
  const List* list = &index.of_room(folded_name(filter.room));
  const List* also_in = nullptr;
  if (!filter.player.empty()) {
    const std::optional<protocol::PlayerId> id = protocol::PlayerId::parse(filter.player);
    also_in = &list_in(index.by_player, id ? id->text() : search_key(filter.player));
    if (also_in->size() <= list->size()) std::swap(list, also_in);
    if (also_in == &index.all) also_in = nullptr;
  }
  std::vector<const RoundResult*> found;
  std::size_t next = list->size();
  if (also_in == nullptr) next -= std::min(next, std::exchange(skip, 0));
  while (next-- > 0 && found.size() < count) {
    const RoundResult* result = (*list)[next];
    if (also_in != nullptr &&
        std::ranges::count(std::ranges::equal_range(*also_in, result, ended_before), result) == 0)
      continue;
    skip > 0 ? void(--skip) : found.push_back(result);
  }
  return found;
}

StandingsTable& Ledger::standings(StandingsFilter filter) {
  filter.room = folded_name(filter.room);
  if (const auto kept = std::ranges::find(tables_, filter, &KeptTable::filter);
      kept != tables_.end()) {
    tables_.splice(tables_.begin(), tables_, kept);
    return kept->table;
  }
  const List& list = public_.of_room(filter.room);
  std::list<KeptTable> made(1);
  made.front().filter = filter;
  for (auto next = std::ranges::lower_bound(list, filter.since, {}, &RoundResult::ended);
       next != list.end() && (!filter.before || (*next)->ended < filter.before); ++next) {
    if (counts(**next) && is_in_period(**next, filter)) made.front().table.add(**next);
  }
  if (tables_.size() == kKeptTables) {
    // The table of all rooms and all time stays, since every round's players are told of it.
    tables_.erase(std::prev(tables_.end(), tables_.back().filter == StandingsFilter() ? 2 : 1));
  }
  tables_.splice(tables_.begin(), made);
  return tables_.front().table;
}

}  // namespace kirkwood::replays
