#include "sim/play/seats.hpp"

namespace kirkwood::sim {
namespace {

void join(const Context& context, const Command& command) {
  World& world = context.world;
  Ships& ships = world.ships;
  const Slot seat = command.seat;
  if (seat >= ships.capacity() || ships.is_live(seat)) return;
  ships.take(seat);
  ships.player_name[seat] = Name::from(command.name.view());
  ships.token[seat] = command.token;
  ships.bot[seat] = command.bot ? 1 : 0;
  ships.score[seat] = world.mode().rivals ? 0 : command.score;
  ships.lives[seat] =
      command.lives > 0 ? std::min(command.lives, kMaxLives) : world.tuning().campaign_lives;
  // A newcomer to the seat of a winner who has left did not win.
  if (world.match.winner() == seat) world.match.winner() = kNoSeat;
  context.report({.kind = EventKind::PlayerJoined, .seat = command.seat});
}

void leave(const Context& context, SeatId seat) {
  // Otherwise the seat's next player would be credited with these shots' hits.
  Shots& shots = context.world.shots;
  for (const Slot shot : shots.live()) {
    if (shots.owner[shot] == seat) shots.free(shot);
  }
  context.world.ships.free(seat);
  context.report({.kind = EventKind::PlayerLeft, .seat = seat});
}

}  // namespace

void apply_commands(const Context& context, std::span<const Command> commands) {
  Ships& ships = context.world.ships;
  for (const Command& command : commands) {
    const SeatId seat = command.seat;
    if (command.kind == CommandKind::Join) join(context, command);
    if (!ships.is_live(seat)) continue;
    if (command.kind == CommandKind::Leave) leave(context, seat);
    if (command.kind == CommandKind::Return) ships.away[seat] = 0;
    if (command.kind == CommandKind::Drop) {
      ships.away[seat] = 1;
      if (ships.is_flying(seat)) ships.status[seat] = ShipStatus::Parked;
    }
  }
}

void award(World& world, Slot seat, std::uint64_t points) {
  std::uint32_t& score = world.ships.score[seat];
  score = static_cast<std::uint32_t>(std::min<std::uint64_t>(score + points, 0xFFFF'FFFF));
}

}  // namespace kirkwood::sim
