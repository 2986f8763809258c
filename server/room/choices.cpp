#include "server/room/choices.hpp"

#include <utility>

namespace kirkwood::server {
namespace {

using sim::CommandKind;

void choose_for_seats(const sim::World& world, const ClientSlot& client, Seating& seating) {
  for (std::size_t i = 0; i < client.seats.size(); ++i) {
    const sim::SeatId seat = client.seats[i];
    const bool ready = client.version < 2 || client.choices.ready[i];
    if (world.match.phase() == sim::Phase::WarmUp && ready != (world.ships.ready[seat] != 0)) {
      seating.offer(
          {.kind = CommandKind::Ready, .seat = seat, .value = static_cast<std::uint8_t>(ready)});
    }
    const sim::Team team = client.choices.teams[i];
    if (world.rules.has_teams() && !world.in_play() && team != sim::Team::None &&
        team != world.ships.team[seat]) {
      seating.offer({.kind = CommandKind::ChooseTeam,
                     .seat = seat,
                     .value = static_cast<std::uint8_t>(team)});
    }
  }
}

void choose_for_room(const sim::World& world, const protocol::Choices& choices, Seating& seating) {
  const sim::Match& match = world.match;
  const bool warming_up = match.phase() == sim::Phase::WarmUp;
  if (choices.start && warming_up && match.phase_ticks() == 0)
    seating.offer({.kind = CommandKind::Start});
  if (world.mode().goal == sim::Goal::TopScore && (warming_up || shows_results(match.phase())) &&
      choices.next_level < world.rules.levels.size() && choices.next_level != match.next_level()) {
    seating.offer({.kind = CommandKind::ChooseLevel, .value = choices.next_level});
  }
}

}  // namespace

void carry_out_choices(const sim::World& world, std::span<ClientSlot* const> clients,
                       Seating& seating) {
  if (!world.has_rules(2) || world.in_play()) return;
  bool is_owner = true;
  for (const ClientSlot* client : clients) {
    if (client->seats.empty()) continue;
    choose_for_seats(world, *client, seating);
    if (std::exchange(is_owner, false)) choose_for_room(world, client->choices, seating);
  }
}

}  // namespace kirkwood::server
