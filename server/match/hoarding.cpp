#include "server/match/hoarding.hpp"

#include <algorithm>

namespace kirkwood::server {

std::span<const InactiveClient> hoarders_of_seats(std::span<InactiveClient> clients,
                                                  sim::Count needed, const protocol::Ip& newcomer) {
  std::ranges::sort(clients, std::greater(), [](const InactiveClient& client) {
    return std::pair(client.inactive_ticks, client.number);
  });
  std::size_t chosen = 0;
  sim::Count freed = 0;
  for (std::size_t i = 0; i < clients.size() && freed < needed; ++i) {
    const InactiveClient client = clients[i];
    const bool hoards =
        std::ranges::count(clients.subspan(i + 1), client.origin, &InactiveClient::origin) > 0;
    if (!hoards || client.origin == newcomer) continue;
    clients[chosen++] = client;
    freed += client.seats;
  }
  return clients.first(freed < needed ? 0 : chosen);
}

ClientSlot* hoarder_of_spectators(std::span<ClientSlot* const> clients,
                                  const protocol::Ip& newcomer) {
  const auto places_of = [&](const std::optional<protocol::Ip>& origin) -> std::size_t {
    return std::ranges::count_if(clients, [&](const ClientSlot* client) {
      return client->players.empty() && client->origin == origin;
    });
  };
  ClientSlot* hoarder = nullptr;
  std::size_t most = std::max(kFairSpectators + 1, places_of(newcomer) + 2);
  for (ClientSlot* client : clients) {
    if (!client->players.empty() || places_of(client->origin) < most) continue;
    hoarder = client;
    most = places_of(client->origin);
  }
  return hoarder;
}

}  // namespace kirkwood::server
