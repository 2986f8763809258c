#include "server/match/choices.hpp"

#include <algorithm>

#include "sim/play/match.hpp"

namespace kirkwood::server {
namespace {

using sim::CommandKind;
using Votes = decltype(protocol::People::votes);

bool has_said_ready(const ClientSlot* client) {
  return std::ranges::count(std::span(client->choices.ready).first(client->seats.size()), true) > 0;
}

void choose_for_seats(const sim::World& world, const ClientSlot& client, bool is_awaited,
                      Seating& seating) {
  const bool counts_as_ready = is_awaited && client.idle_ticks >= kReadyWhenIdleTicks;
  for (std::size_t i = 0; i < client.seats.size(); ++i) {
    const sim::SeatId seat = client.seats[i];
    const bool ready = counts_as_ready || client.choices.ready[i];
    if (world.match.phase() == sim::Phase::WarmUp && ready != (world.ships.ready[seat] != 0)) {
      seating.offer(
          {.kind = CommandKind::Ready, .seat = seat, .value = static_cast<std::uint8_t>(ready)});
    }
    const sim::Team team = client.choices.teams[i];
    if (world.rules.has_teams() && team != sim::Team::None && team != world.ships.team[seat]) {
      seating.offer({.kind = CommandKind::ChooseTeam,
                     .seat = seat,
                     .value = static_cast<std::uint8_t>(team)});
    }
  }
}

/// Each seat has a vote. A tie goes to the arena that comes soonest in the rotation.
Votes hold_vote(const sim::World& world, std::span<ClientSlot* const> clients, Seating& seating) {
  const std::size_t levels = world.rules.levels.size();
  Votes votes{};
  for (const ClientSlot* client : clients) {
    if (client->choices.next_level < levels)
      votes[client->choices.next_level] += client->seats.size();
  }
  std::size_t winner = (world.match.level() + 1U) % levels;
  for (std::size_t ahead = 2; ahead <= levels; ++ahead) {
    const std::size_t level = (world.match.level() + ahead) % levels;
    if (votes[level] > votes[winner]) winner = level;
  }
  if (winner != sim::next_level(world))
    seating.offer({.kind = CommandKind::ChooseLevel, .value = static_cast<std::uint8_t>(winner)});
  return votes;
}

}  // namespace

Votes carry_out_choices(const sim::World& world, std::span<ClientSlot* const> clients,
                        const ClientSlot* owner, Seating& seating) {
  if (!world.rules.has(sim::Feature::Lobby) || world.in_play()) return {};
  const bool anyone_waits = std::ranges::any_of(clients, has_said_ready);
  for (const ClientSlot* client : clients) choose_for_seats(world, *client, anyone_waits, seating);
  const sim::Match& match = world.match;
  if (owner != nullptr && owner->choices.start && match.phase() == sim::Phase::WarmUp &&
      match.phase_ticks() == 0) {
    seating.offer({.kind = CommandKind::Start});
  }
  return match.phase() == sim::Phase::RoundOver ? hold_vote(world, clients, seating) : Votes{};
}

}  // namespace kirkwood::server
