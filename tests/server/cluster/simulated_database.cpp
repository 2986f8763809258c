#include "tests/server/cluster/simulated_database.hpp"

#include <algorithm>

#include "server/names.hpp"

namespace kirkwood::tests {

void SimulatedDatabase::set_failing(bool failing) {
  if (failing != is_failing()) on_disk_ = failing ? std::optional(contents_) : std::nullopt;
}

std::optional<server::Remembered> SimulatedDatabase::take_remembered() {
  if (on_disk_) contents_ = *std::exchange(on_disk_, std::nullopt);
  server::Remembered remembered;
  for (const auto& [id, player] : contents_.players) remembered.players.push_back(player);
  std::ranges::sort(remembered.players, {}, &server::PlayerRecord::last_seen);
  for (const auto& [key, room] : contents_.rooms) remembered.rooms.push_back(room);
  return remembered;
}

void SimulatedDatabase::save(const server::PlayerRecord& player) {
  contents_.players.insert_or_assign(player.id, server::PlayerRecord(player));
}

void SimulatedDatabase::save(const server::VisitRecord& visit) {
  visits_.insert_or_assign(visit.id, server::VisitRecord(visit));
}

void SimulatedDatabase::save(const server::RoomRecord& room) {
  server::RoomRecord stored = room;
  for (server::PlaceRecord& place : stored.places)
    place = {place.player, place.token, place.seats, place.spectator_name};
  contents_.rooms.insert_or_assign(server::name_key(room.name), std::move(stored));
}

void SimulatedDatabase::erase_room(const std::string& name) {
  contents_.rooms.erase(server::name_key(name));
}

}  // namespace kirkwood::tests
