#include "server/match/lobby.hpp"

#include "server/match/choices.hpp"

namespace kirkwood::server {
namespace {

using protocol::People;

constexpr sim::Tick kPingTicks = sim::Tick{2} * sim::kTicksPerSecond;

std::uint8_t ping_of(const ClientSlot& client) {
  const auto steps = std::chrono::round<std::chrono::milliseconds>(client.replicator.round_trip()) /
                     People::kPingStepMs;
  return static_cast<std::uint8_t>(std::clamp<std::int64_t>(steps.count(), 1, UINT8_MAX));
}

}  // namespace

void Lobby::pass_on_messages(List clients) {
  for (ClientSlot* client : clients) {
    if (!client->request_waits) continue;
    if (client->request.is_chat()) sender_.relay_chat(*client, clients);
    client->request_waits =
        !client->request.is_chat() && !client->mailbox.requests().push(client->request);
  }
  if (mailbox_.has_results && mailbox_.has_results.exchange(false)) {
    for (ClientSlot* client : clients) {
      const auto tell = [&](const protocol::ChatText& text) { sender_.tell_result(*client, text); };
      while (client->mailbox.results().pop(tell)) {
      }
    }
  }
  mailbox_.replay_links.pop(
      [&](const protocol::ReplayLink& link) { sender_.set_replay_link(link); });
  mailbox_.notices.pop([&](const Notice& notice) {
    for (ClientSlot* client : clients) {
      if (notice.connection == 0 || notice.connection == client->connection)
        sender_.notify(*client, notice.text.view());
    }
  });
}

void Lobby::settle_choices(List clients, const ClientSlot* owner, Seating& seating) {
  if (mailbox_.awaits_players) return withhold_readiness(world_, seating);
  const ChoicesOutcome outcome = carry_out_choices(world_, clients, owner, seating);
  sender_.set(&People::votes, outcome.votes);
  if (outcome.overruled == sim::kNoSeat) return;
  for (ClientSlot* client : clients) {
    if (std::ranges::count(client->seats, outcome.overruled) > 0 &&
        !std::exchange(client->told.needed_on_other_side, true)) {
      sender_.notify(*client,
                     "Each team needs a player. You change sides once someone else is there.");
    }
  }
}

void Lobby::list_spectators(List clients) {
  decltype(People::spectator_names) names{};
  std::uint8_t count = 0;
  for (const ClientSlot* client : clients) {
    if (client->players.empty()) names[count++] = client->spectator_name;
  }
  sender_.set(&People::spectators, count);
  sender_.set(&People::spectator_names, names);
}

void Lobby::measure_connections(List clients) {
  decltype(People::pings) pings{};
  for (ClientSlot* client : clients) {
    const protocol::Replicator& link = client->replicator;
    client->mailbox.connection_stats().push(
        {link.round_trip(), link.settled_datagrams(), link.lost_datagrams()});
    for (const sim::SeatId seat : client->seats) pings[seat] = ping_of(*client);
  }
  // Every other second, starting with the first.
  if (world_.tick() % kPingTicks != 0) sender_.set(&People::pings, pings);
}

void Lobby::update(const Clients& clients, Seating& seating) {
  const List list = clients.list();
  pass_on_messages(list);

  const auto found = std::ranges::find(list, mailbox_.owner.load(), &ClientSlot::connection);
  const ClientSlot* owner = found != list.end() ? *found : nullptr;
  sender_.set(&People::owner, owner != nullptr ? owner->seats[0] : sim::kNoSeat);
  sender_.set(&People::free_seats, static_cast<std::uint8_t>(seating.free_seats()));
  settle_choices(list, owner, seating);
  if (std::exchange(listed_revision_, clients.revision()) != clients.revision())
    list_spectators(list);
  if (world_.tick() % sim::kTicksPerSecond == 0) measure_connections(list);
}

}  // namespace kirkwood::server
