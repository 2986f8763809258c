#include "server/storage/visit_table.hpp"

#include <algorithm>
#include <utility>

#include "server/storage/stored_names.hpp"

namespace kirkwood::server {

bool VisitFilter::matches(const VisitRecord& visit) const {
  return is_storable_name(name) && (!id || visit.id == *id) &&
         (!player || visit.player == *player) && (!before || visit.joined <= *before) &&
         (room.empty() || stored_name_key(visit.room) == stored_name_key(room)) &&
         (name.empty() ||
          stored_name_key(visit.name).find(stored_name_key(name)) != std::string::npos);
}

VisitTable::VisitTable(SqlConnection& connection)
    : connection_(connection),
      save_(connection.prepare(
          "INSERT INTO visits (joined, id, player, token_hash, name, name_key, room, address, "
          "spectator, last_seen) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) "
          "ON CONFLICT DO UPDATE SET token_hash = ?4, name = ?5, name_key = ?6, room = ?7, "
          "address = ?8, spectator = ?9, last_seen = ?10")) {}

void VisitTable::save(const VisitRecord& visit, WallTime now) {
  save_.run(visit.joined, visit.id, visit.player.bytes, visit.token.bytes, visit.name,
            stored_name_key(visit.name), visit.room, visit.ip, visit.spectator,
            visit.left.value_or(std::max(now, visit.joined)));
}

std::vector<VisitRecord> VisitTable::find(const VisitFilter& filter) {
  std::vector<VisitRecord> visits;
  if (!is_storable_name(filter.name)) return visits;  // It is part of no name.
  SqlStatement rows = connection_.prepare(
      "SELECT id, player, token_hash, name, room, address, spectator, joined, last_seen "
      "FROM visits WHERE (?1 = '' OR instr(name_key, ?1)) AND (?2 IS NULL OR id = ?2) "
      "AND (?3 IS NULL OR player = ?3) ORDER BY joined DESC, id DESC");
  rows.with(stored_name_key(filter.name), filter.id,
            filter.player ? std::optional(filter.player->bytes) : std::nullopt);
  while (visits.size() < filter.limit && rows.next()) {
    VisitRecord visit{.id = static_cast<std::uint32_t>(rows.integer(0)),
                      .name = std::string(rows.text(3)),
                      .room = std::string(rows.text(4)),
                      .spectator = rows.integer(6) != 0,
                      .joined = rows.time(7),
                      .left = rows.time(8)};
    if (std::in_range<std::uint32_t>(rows.integer(0)) && rows.read(1, visit.player.bytes) &&
        rows.read(2, visit.token.bytes) && rows.read(5, visit.ip) && is_storable_name(visit.name) &&
        is_storable_name(visit.room) && filter.matches(visit)) {
      visits.push_back(std::move(visit));
    }
  }
  return visits;
}

bool VisitTable::erase(const PlayerId& player) {
  connection_.prepare("DELETE FROM visits WHERE player = ?").run(player.bytes);
  return connection_.changed_rows() > 0;
}

std::optional<WallTime> VisitTable::expire(WallTime now) {
  connection_.prepare("DELETE FROM visits WHERE last_seen <= ?").run(now - kVisitLifetime);
  connection_.prepare("DELETE FROM visits WHERE number <= (SELECT max(number) FROM visits) - ?")
      .run(kMaxVisits);
  SqlStatement oldest = connection_.prepare("SELECT last_seen FROM visits ORDER BY 1 LIMIT 1");
  if (!oldest.next()) return std::nullopt;
  return oldest.time(0) + kVisitLifetime;
}

}  // namespace kirkwood::server
