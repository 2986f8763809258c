#include "protocol/wire/listing_json.hpp"

#include <nlohmann/json.hpp>

namespace kirkwood::protocol {

std::string listing_json(const Listing& listing) {
  using Json = nlohmann::ordered_json;
  Json rooms = Json::array();
  for (const ListedRoom& room : listing.rooms) {
    rooms.push_back({{"name", room.name},
                     {"mode", sim::mode_name(room.mode)},
                     {"level_name", room.level_name},
                     {"players", room.players},
                     {"max_players", room.max_players},
                     {"locked", listing.locked || room.locked},
                     {"bots", room.bots},
                     {"player_names", room.player_names}});
  }
  const Json all{{"server_name", listing.server_name}, {"motd", listing.motd}, {"rooms", rooms}};
  return all.dump() + '\n';
}

}  // namespace kirkwood::protocol
