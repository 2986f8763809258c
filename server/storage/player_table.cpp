#include "server/storage/player_table.hpp"

#include <algorithm>

#include "server/storage/stored_names.hpp"

namespace kirkwood::server {

PlayerTable::PlayerTable(SqlConnection& connection)
    : connection_(connection),
      save_player_(connection.prepare(
          "INSERT INTO players (id, first_seen, last_seen) VALUES (?, ?, ?) ON CONFLICT DO UPDATE "
          "SET first_seen = min(first_seen, excluded.first_seen), last_seen = excluded.last_seen")),
      erase_names_(connection.prepare("DELETE FROM player_names WHERE player = ?")),
      save_name_(connection.prepare("INSERT INTO player_names (player, position, asked, given, "
                                    "used) VALUES (?, ?, ?, ?, ?)")) {}

void PlayerTable::save(const PlayerRecord& player) {
  save_player_.run(player.id.bytes, player.first_seen, player.last_seen);
  erase_names_.run(player.id.bytes);
  std::int64_t position = 0;
  for (const PlayerRecord::UsedName& name : player.names) {
    save_name_.run(player.id.bytes, position++, name.asked, name.given, name.used);
  }
}

std::vector<PlayerRecord> PlayerTable::load() {
  // In the order of the ids, both tables are read from end to end and not at random.
  SqlStatement rows = connection_.prepare(
      "SELECT id, first_seen, last_seen, asked, given, used "
      "FROM players LEFT JOIN player_names ON player = id "
      "WHERE id IN (SELECT id FROM players ORDER BY last_seen DESC LIMIT ?) ORDER BY id, position");
  rows.with(kMaxKnownPlayers);
  std::vector<PlayerRecord> players;
  while (rows.next()) {
    PlayerId id;
    if (!rows.read(0, id.bytes)) continue;
    if (players.empty() || players.back().id != id) {
      players.push_back({.id = id, .first_seen = rows.time(1), .last_seen = rows.time(2)});
    }
    std::vector<PlayerRecord::UsedName>& names = players.back().names;
    if (!rows.is_null(3) && names.size() < kMaxNamesOfAPlayer && is_storable_name(rows.text(3)) &&
        is_storable_name(rows.text(4))) {
      names.push_back({std::string(rows.text(3)), std::string(rows.text(4)), rows.time(5)});
    }
  }
  std::ranges::stable_sort(players, {}, &PlayerRecord::last_seen);
  return players;
}

bool PlayerTable::erase(const PlayerId& id) {
  erase_names_.run(id.bytes);
  connection_.prepare("DELETE FROM players WHERE id = ?").run(id.bytes);
  return connection_.changed_rows() > 0;
}

void PlayerTable::trim() {
  SqlStatement surplus = connection_.prepare(
      "DELETE FROM players WHERE id IN "
      "(SELECT id FROM players ORDER BY last_seen DESC LIMIT -1 OFFSET ?) RETURNING id");
  surplus.with(kMaxKnownPlayers);
  for (PlayerId id; surplus.next();) {
    if (surplus.read(0, id.bytes)) erase_names_.run(id.bytes);
  }
}

}  // namespace kirkwood::server
