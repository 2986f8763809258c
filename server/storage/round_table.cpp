#include "server/storage/round_table.hpp"

#include <algorithm>

#include "replays/results/ledger.hpp"

namespace kirkwood::server {
namespace {

using replays::Round;
using replays::RoundPlayer;
using replays::RoundResult;

template <class Value>
std::int64_t stored(Value value) {
  return static_cast<std::int64_t>(value);
}

template <class Value>
std::optional<std::int64_t> stored(const std::optional<Value>& value) {
  return value ? std::optional(stored(*value)) : std::nullopt;
}

std::int64_t stored_ms(const std::optional<replays::Moment>& moment) {
  return moment.value_or(replays::Moment()).time_since_epoch().count();
}

/// Reads a row's columns in turn.
class Columns {
 public:
  Columns(const SqlStatement& row, int first) : row_(row), next_(first) {}

  template <class... Values>
  void read(Values&... values) {
    ((take(values), ++next_), ...);
  }

 private:
  template <class Value>
  void take(Value& value) const {
    value = static_cast<Value>(row_.integer(next_));
  }
  template <class Value>
  void take(std::optional<Value>& value) const {
    if (!row_.is_null(next_)) take(value.emplace());
  }
  void take(std::string& text) const { text = sim::to_plain_text(row_.text(next_)); }
  void take(replays::Moment& moment) const {
    moment = replays::Moment(std::chrono::milliseconds(row_.integer(next_)));
  }
  void take(replays::PublicKey& key) const { static_cast<void>(row_.read(next_, key)); }
  void take(protocol::PlayerId& id) const { static_cast<void>(row_.read(next_, id.bytes)); }

  const SqlStatement& row_;
  int next_;
};

RoundResult round_in(const SqlStatement& row) {
  RoundResult result;
  Round& round = result.round;
  std::string files;
  std::optional<std::uint32_t> blue;
  std::optional<std::uint32_t> orange;
  Columns(row, 1).read(
      result.id, result.started, result.ended, result.room, result.privacy.unlisted,
      result.privacy.locked, result.mode, result.difficulty, result.rules_version, result.seed,
      result.has_stock_rules, result.stock_level, result.is_daily, result.is_struck,
      result.signed_by, files, result.span.start.tick, result.span.start.offset, round.number,
      round.level_name, round.first_tick, round.last_tick, round.outcome, round.winner_seat,
      round.winning_team, round.play_ticks, round.medal, blue, orange);
  for (std::string_view rest = files; !rest.empty();)
    result.span.files.emplace_back(sim::take_until(rest, '/'));
  if (blue && orange) round.team_scores = {*blue, *orange};
  round.has_start = true;
  return result;
}

void add_player(const SqlStatement& row, Round& round) {
  RoundPlayer& player = round.players.emplace_back();
  Columns(row, 2).read(player.id, player.name, player.seat, player.bot, player.pilot,
                       player.is_guest, player.team, player.score, player.kills, player.deaths,
                       player.shots, player.hits, player.seated_ticks, player.left_at_tick);
  if (round.winner_seat == player.seat && !player.left_at_tick) round.winner = player.name;
}

bool makes_sense(const RoundResult& result) {
  const Round& round = result.round;
  return is_known(result.mode) && is_known(result.difficulty) && round.outcome &&
         sim::shows_results(*round.outcome) && is_known(round.winning_team) &&
         is_known(round.medal) && round.first_tick <= round.last_tick &&
         result.span.start.tick <= round.first_tick &&
         std::ranges::all_of(round.players, [](const RoundPlayer& player) {
           return is_known(player.pilot) && is_known(player.team);
         });
}

}  // namespace

void RoundTable::save(std::span<const RoundResult> rounds) {
  SqlStatement save_round = connection_.prepare(
      "INSERT OR IGNORE INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
      "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  SqlStatement save_player = connection_.prepare(
      "INSERT OR REPLACE INTO round_players VALUES ((SELECT number FROM rounds WHERE id = ?), ?, "
      "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  for (const RoundResult& result : rounds) {
    const Round& round = result.round;
    std::string files;
    for (const std::string& file : result.span.files) files += (files.empty() ? "" : "/") + file;
    const auto team_score = [&](std::size_t team) {
      return round.team_scores ? std::optional(stored((*round.team_scores)[team])) : std::nullopt;
    };
    save_round.run(stored(result.id), stored_ms(result.started), stored_ms(result.ended),
                   result.room, result.privacy.unlisted, result.privacy.locked, stored(result.mode),
                   stored(result.difficulty), result.rules_version, stored(result.seed),
                   result.has_stock_rules, result.stock_level, result.is_daily, result.is_struck,
                   result.signed_by, files, stored(result.span.start.tick),
                   stored(result.span.start.offset), round.number, round.level_name,
                   stored(round.first_tick), stored(round.last_tick), stored(round.outcome),
                   stored(round.winner_seat), stored(round.winning_team), round.play_ticks,
                   stored(round.medal), team_score(0), team_score(1));
    if (connection_.changed_rows() == 0) continue;
    std::int64_t position = 0;
    for (const RoundPlayer& player : round.players) {
      save_player.run(stored(result.id), position++,
                      player.id ? std::optional(player.id->bytes) : std::nullopt, player.name,
                      player.seat, player.bot, stored(player.pilot), player.is_guest,
                      stored(player.team), player.score, player.kills, player.deaths, player.shots,
                      player.hits, stored(player.seated_ticks), stored(player.left_at_tick));
    }
  }
}

std::optional<std::int64_t> RoundTable::load(std::int64_t after, std::size_t most,
                                             std::vector<RoundResult>& rounds) {
  SqlStatement rows =
      connection_.prepare("SELECT * FROM rounds WHERE number > ? ORDER BY number LIMIT ?");
  SqlStatement players =
      connection_.prepare("SELECT * FROM round_players WHERE round = ? ORDER BY position");
  std::optional<std::int64_t> last;
  for (rows.with(after, stored(most)); rows.next();) {
    last = rows.integer(0);
    RoundResult result = round_in(rows);
    for (players.with(last); players.next();) add_player(players, result.round);
    result.round.players.shrink_to_fit();
    if (makes_sense(result)) rounds.push_back(std::move(result));
  }
  return last;
}

void RoundTable::strike(std::uint64_t id) {
  connection_.prepare("UPDATE rounds SET struck = 1 WHERE id = ?").run(stored(id));
}

void RoundTable::erase(std::span<const std::uint64_t> ids) {
  SqlStatement players = connection_.prepare(
      "DELETE FROM round_players WHERE round = (SELECT number FROM rounds WHERE id = ?)");
  SqlStatement round = connection_.prepare("DELETE FROM rounds WHERE id = ?");
  for (const std::uint64_t id : ids) {
    players.run(stored(id));
    round.run(stored(id));
  }
}

void RoundTable::forget(const protocol::PlayerId& player) {
  std::vector<std::uint64_t> theirs_alone;
  SqlStatement rows = connection_.prepare(
      "SELECT id FROM rounds WHERE number IN (SELECT round FROM round_players WHERE player = ?1) "
      "AND NOT EXISTS (SELECT 1 FROM round_players WHERE round = number AND player <> ?1)");
  for (rows.with(player.bytes); rows.next();) theirs_alone.push_back(rows.integer(0));
  erase(theirs_alone);
  connection_.prepare("UPDATE round_players SET player = NULL, name = ? WHERE player = ?")
      .run(replays::kForgottenName, player.bytes);
}

void RoundTable::save(const ReadReplays& files) {
  SqlStatement save = connection_.prepare("INSERT OR REPLACE INTO read_replays VALUES (?, ?, ?)");
  for (const auto& [name, progress] : files)
    save.run(name, stored(progress.last_tick), progress.is_done);
}

ReadReplays RoundTable::read_replays() {
  ReadReplays files;
  SqlStatement rows = connection_.prepare("SELECT name, last_tick, is_done FROM read_replays");
  while (rows.next()) {
    ReadingProgress& progress = files[std::string(rows.text(0))];
    Columns(rows, 1).read(progress.last_tick, progress.is_done);
  }
  return files;
}

void RoundTable::erase_read_replays(std::span<const std::string> names) {
  SqlStatement erase = connection_.prepare("DELETE FROM read_replays WHERE name = ?");
  for (const std::string& name : names) erase.run(name);
}

}  // namespace kirkwood::server
