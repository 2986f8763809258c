#include "server/storage/database_writer.hpp"

#include "server/log.hpp"
#include "server/storage/player_table.hpp"
#include "server/storage/room_table.hpp"
#include "server/storage/stored_names.hpp"
#include "server/storage/visit_table.hpp"

namespace kirkwood::server {
namespace {

void check_every_page(SqlConnection& connection) {
  SqlStatement check = connection.prepare("PRAGMA quick_check(1)");
  if (check.next() && check.text(0) != "ok") {
    throw SqlError(SqlError::Kind::Damaged, "it fails SQLite's integrity check");
  }
}

}  // namespace

DatabaseWriter::Outcome DatabaseWriter::attempt(const Job& work) {
  Outcome outcome;
  try {
    try {
      work(file_.open());
    } catch (const SqlError& error) {
      if (!file_.is_damaged(error)) throw;
      if (const auto kept = file_.set_aside()) {
        outcome.found_damage = true;
        log(LogLevel::Error, file_.title() + " is damaged (" + error.what() + "); it is kept as " +
                                 kept->string() + ", and a new one is started");
      }
      work(file_.open());
    }
  } catch (const std::exception& error) {
    file_.close();  // First, since the sentence may find no memory.
    outcome.failure = "cannot use " + file_.title() + ": " + error.what();
  }
  file_.close();
  return outcome;
}

DatabaseWriter::Outcome DatabaseWriter::load(Remembered& remembered) {
  std::size_t damaged_rooms = 0;
  Outcome outcome = attempt([&](SqlConnection& connection) {
    // Rooms come first, and are kept even if the players turn out to be damaged.
    RoomTable::Loaded loaded = RoomTable(connection, server_secret_).load(wall_now());
    for (const RoomRecord& room : loaded.rooms) rooms_[stored_name_key(room.name)] = room;
    if (!loaded.rooms.empty()) remembered.rooms = std::move(loaded.rooms);
    damaged_rooms += loaded.damaged_keys.size();
    for (std::string& key : loaded.damaged_keys) {
      if (!pending_.rooms.contains(key)) pending_.erase_room(std::move(key));
    }
    remembered.players = PlayerTable(connection).load();
  });
  if (damaged_rooms > 0) {
    outcome.found_damage = true;
    log(LogLevel::Error, file_.title() + " has rooms that were damaged or edited, and are " +
                             "forgotten: " + std::to_string(damaged_rooms));
  }
  return outcome;
}

DatabaseWriter::Outcome DatabaseWriter::write(const std::vector<VisitRecord>& open_visits,
                                              const Job& job) {
  const std::uint64_t generation_before = generation_with_rooms_;
  Outcome outcome = attempt([&](SqlConnection& connection) {
    if (checked_generation_ != file_.generation()) check_every_page(connection);
    checked_generation_ = file_.generation();
    write_changes(connection, open_visits);
    if (job) job(connection);
  });
  if (generation_before != 0 && generation_with_rooms_ != generation_before &&
      !outcome.found_damage) {
    outcome.found_damage = true;
    log(LogLevel::Warn, file_.title() + " was deleted or replaced; its rooms are written again");
  }
  return outcome;
}

void DatabaseWriter::write_changes(SqlConnection& connection,
                                   const std::vector<VisitRecord>& open_visits) {
  const WallTime now = wall_now();
  SqlTransaction transaction(connection);

  RoomTable rooms(connection, server_secret_);
  if (generation_with_rooms_ != file_.generation()) {
    for (const auto& [key, room] : rooms_) rooms.restore(room);
  }
  for (const std::string& key : pending_.erased_rooms) rooms.erase(key);
  for (const auto& [key, room] : pending_.rooms) rooms.save(room);

  PlayerTable players(connection);
  for (const auto& [id, player] : pending_.players) players.save(player);
  if (file_.is_in_memory() && !pending_.players.empty()) players.trim();

  VisitTable visits(connection);
  for (const VisitRecord& visit : open_visits) visits.save(visit, now);
  for (const auto& [key, visit] : pending_.visits) visits.save(visit, now);

  const WallTime next_expiry = std::min(rooms.expire(now).value_or(WallTime::max()),
                                        visits.expire(now).value_or(WallTime::max()));
  transaction.commit();

  next_expiry_ = next_expiry;
  generation_with_rooms_ = file_.generation();
  std::erase_if(rooms_, [&](const auto& entry) {
    return pending_.erased_rooms.contains(entry.first) || pending_.rooms.contains(entry.first) ||
           has_expired(entry.second, now);
  });
  rooms_.merge(pending_.rooms);
  pending_ = {};
  file_.delete_old_damaged(now);
}

}  // namespace kirkwood::server
