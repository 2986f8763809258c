// The part of a room's tick that is for its people rather than its world: who owns it, and what
// they choose, say and ask for.

#include <algorithm>

#include "server/match/choices.hpp"
#include "server/match/match.hpp"

namespace kirkwood::server {
namespace {

using Kind = protocol::Request::Kind;

constexpr sim::Tick kPingTicks = sim::Tick{2} * sim::kTicksPerSecond;
/// The end of the results counts as a break. The host looks ten times within it.
constexpr sim::Tick kBreakTicks = sim::kTicksPerSecond / 2;

std::uint8_t ping_of(const ClientSlot& client) {
  const auto steps = std::chrono::round<std::chrono::milliseconds>(client.replicator.round_trip()) /
                     protocol::People::kPingStepMs;
  return static_cast<std::uint8_t>(std::clamp<std::int64_t>(steps.count(), 1, UINT8_MAX));
}

}  // namespace

// The first player in the list owns the room, so the owner whom the plan names goes to the front.
void Match::welcome(ClientSlot& client) {
  if (!client.players.empty() && client.players[0].token == planned_owner_) {
    std::rotate(clients_.begin(), clients_.end() - 1, clients_.end());
    owner_wait_ticks_ = 0;
  }
  client.replicator.welcome(tracker_, name_, client.seats.span());
  message_sender_.notify(client, client.greeting.view());
}

ClientSlot* Match::owner() const {
  if (owner_wait_ticks_ > 0) return nullptr;
  const auto* found = std::ranges::find_if(
      clients_, [](const ClientSlot* client) { return !client->seats.empty(); });
  return found == clients_.end() ? nullptr : *found;
}

void Match::remove_player(ClientSlot& remover) {
  for (ClientSlot* client : clients_) {
    const bool is_named = std::ranges::any_of(client->seats, [&](sim::SeatId seat) {
      return seating_.name_at(seat).view() == remover.request.text.view();
    });
    if (is_named && client != &remover) return dismiss(*client, protocol::Reason::Removed);
  }
  message_sender_.notify(remover, "That player is not connected.");
}

void Match::carry_out_request(ClientSlot& client) {
  client.request_waits = false;
  if (client.request.is_chat()) return message_sender_.relay_chat(client, clients_.span());
  if (!owned_ || &client != owner())
    return message_sender_.notify(client, "Only the room's owner can do that.");
  if (client.request.kind == Kind::Remove) return remove_player(client);
  remakes_.push({client.request.spec, client.players[0].token});
}

void Match::measure_connections(protocol::People& people) {
  if (world().tick() % sim::kTicksPerSecond != 0) return;
  // Every other second, starting with the first.
  const bool shows_pings = world().tick() % kPingTicks != 0;
  if (shows_pings) people.pings = {};
  for (ClientSlot* client : clients_) {
    const protocol::Replicator& link = client->replicator;
    client->mailbox.connection_stats().push(
        {link.round_trip(), link.settled_datagrams(), link.lost_datagrams()});
    if (!shows_pings) continue;
    for (const sim::SeatId seat : client->seats) people.pings[seat] = ping_of(*client);
  }
}

void Match::note_break() {
  const sim::Match& match = world().match;
  const sim::Phase phase = match.phase();
  const bool counts_down = phase == sim::Phase::Countdown;
  has_played_ = has_played_ || (!counts_down && phase != sim::Phase::WarmUp);
  const bool between_rounds = phase == sim::Phase::WarmUp || (counts_down && has_played_) ||
                              (sim::shows_results(phase) && match.phase_ticks() <= kBreakTicks);
  const bool carries_on = phase == sim::Phase::LevelCleared ||
                          (counts_down && world().mode().levels_in_order && match.level() > 0);
  // Each store is costly, and these seldom change.
  if (gauges_.between_rounds != between_rounds) gauges_.between_rounds = between_rounds;
  if (const bool afresh = between_rounds && !carries_on; gauges_.may_start_afresh != afresh)
    gauges_.may_start_afresh = afresh;
}

void Match::organise() {
  sim::count_down(owner_wait_ticks_);
  // A removal changes the list, so whoever it moves past the index has to wait for the next tick.
  for (std::size_t i = 0; i < clients_.size() && seating_.can_change(); ++i) {
    if (clients_[i]->request_waits) carry_out_request(*clients_[i]);
  }
  replay_links_.pop(
      [&](const protocol::ReplayLink& link) { message_sender_.set_replay_link(link); });
  announcements_.pop([&](const protocol::ChatText& text) {
    for (ClientSlot* client : clients_) message_sender_.notify(*client, text.view());
  });
  ClientSlot* const present_owner = owner();
  notices_to_owner_.pop([&](const protocol::ChatText& text) {
    if (present_owner != nullptr) message_sender_.notify(*present_owner, text.view());
  });

  protocol::People people{
      .owner = present_owner != nullptr ? present_owner->seats[0] : sim::kNoSeat,
      .free_seats = static_cast<std::uint8_t>(seating_.free_seats()),
      .pings = message_sender_.people().pings};
  // Those who come back first to a room that was set up anew must not start without its owner.
  if (owner_wait_ticks_ == 0)
    people.votes = carry_out_choices(world(), clients_.span(), present_owner, seating_);
  for (const ClientSlot* client : clients_) people.spectators += client->players.empty() ? 1 : 0;
  measure_connections(people);
  message_sender_.set_people(people);
}

}  // namespace kirkwood::server
