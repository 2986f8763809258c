#include "server/match/choices.hpp"

#include <algorithm>

#include "sim/play/match.hpp"

namespace kirkwood::server {
namespace {

using sim::CommandKind;

bool has_said_ready(const ClientSlot* client) {
  return std::ranges::count(std::span(client->choices.ready).first(client->seats.size()), true) > 0;
}

void choose_readiness(const sim::World& world, const ClientSlot& client, bool is_awaited,
                      Seating& seating) {
  const bool counts_as_ready = is_awaited && client.idle_ticks >= kReadyWhenIdleTicks;
  for (std::size_t i = 0; i < client.seats.size(); ++i) {
    const sim::SeatId seat = client.seats[i];
    const bool ready = counts_as_ready || client.choices.ready[i];
    if (world.match.phase() == sim::Phase::WarmUp && ready != (world.ships.ready[seat] != 0)) {
      seating.offer(
          {.kind = CommandKind::Ready, .seat = seat, .value = static_cast<std::uint8_t>(ready)});
    }
  }
}

/// Returns the seat whose choice is overruled, if any.
sim::SeatId choose_teams(const sim::World& world, std::span<ClientSlot* const> clients,
                         Seating& seating) {
  std::array<std::optional<sim::Team>, sim::kMaxSeats> wanted{};  // None for a dropout.
  for (const ClientSlot* client : clients) {
    for (std::size_t i = 0; i < client->seats.size(); ++i)
      wanted[client->seats[i]] = client->choices.teams[i];
  }
  std::array<TeamChoice, sim::kMaxSeats> all;
  std::size_t count = 0;
  for (const sim::Slot seat : world.ships.live()) {
    if (world.ships.bot[seat] != 0) continue;
    const auto id = static_cast<sim::SeatId>(seat);
    TeamChoice& choice = all[count++] = {id, world.ships.team[seat], seating.take_old_team(id)};
    // A dropout counts as choosing to stay, so that nobody else's choice moves them.
    if (!wanted[seat]) choice.wanted = choice.outcome();
    if (wanted[seat].value_or(sim::Team::None) != sim::Team::None) choice.wanted = *wanted[seat];
  }
  const std::span<TeamChoice> choices(all.data(), count);

  sim::SeatId overruled = sim::kNoSeat;
  // Bots change sides by themselves.
  if (TeamChoice* needed = seating.bots() > 0 ? nullptr : needed_on_other_side(choices)) {
    if (needed->wanted != sim::Team::None) overruled = needed->seat;
    needed->wanted = needed->outcome() == sim::Team::Blue ? sim::Team::Orange : sim::Team::Blue;
  }
  for (const TeamChoice& choice : choices) {
    if (choice.outcome() == choice.current) continue;
    seating.offer({.kind = CommandKind::ChooseTeam,
                   .seat = choice.seat,
                   .value = static_cast<std::uint8_t>(choice.outcome())});
  }
  return overruled;
}

/// Each seat has a vote.
Votes hold_vote(const sim::World& world, std::span<ClientSlot* const> clients, Seating& seating) {
  const std::size_t levels = world.rules.levels.size();
  Votes votes{};
  for (const ClientSlot* client : clients) {
    if (client->choices.next_level < levels)
      votes[client->choices.next_level] += client->seats.size();
  }
  const std::size_t winner = winning_level(votes, world.match.level(), levels);
  if (winner != sim::next_level(world))
    seating.offer({.kind = CommandKind::ChooseLevel, .value = static_cast<std::uint8_t>(winner)});
  return votes;
}

}  // namespace

void withhold_readiness(const sim::World& world, Seating& seating) {
  if (world.match.phase() != sim::Phase::WarmUp) return;
  for (const sim::Slot seat : world.ships.live()) {
    if (world.ships.ready[seat] != 0)
      seating.offer({.kind = CommandKind::Ready, .seat = static_cast<sim::SeatId>(seat)});
  }
}

ChoicesOutcome carry_out_choices(const sim::World& world, std::span<ClientSlot* const> clients,
                                 const ClientSlot* owner, Seating& seating) {
  if (!world.rules.has(sim::Feature::Lobby) || world.in_play()) return {};
  ChoicesOutcome outcome;
  // Not while a join or a leave is on its way to the world, which would then be out of date.
  if (world.rules.has_teams() && seating.commands().empty())
    outcome.overruled = choose_teams(world, clients, seating);
  const bool anyone_waits = std::ranges::any_of(clients, has_said_ready);
  for (const ClientSlot* client : clients) choose_readiness(world, *client, anyone_waits, seating);
  const sim::Match& match = world.match;
  if (owner != nullptr && owner->choices.start && match.phase() == sim::Phase::WarmUp &&
      match.phase_ticks() == 0) {
    seating.offer({.kind = CommandKind::Start});
  }
  if (match.phase() == sim::Phase::RoundOver) outcome.votes = hold_vote(world, clients, seating);
  return outcome;
}

}  // namespace kirkwood::server
