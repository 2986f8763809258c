#include "sim/play/seats.hpp"

#include "sim/play/match.hpp"
#include "sim/play/scores.hpp"

namespace kirkwood::sim {
namespace {

/// How many more players blue has than orange.
int blue_lead(const Ships& ships) {
  int lead = 0;
  for (const Slot seat : ships.live()) {
    lead += static_cast<int>(ships.team[seat] == Team::Blue) -
            static_cast<int>(ships.team[seat] == Team::Orange);
  }
  return lead;
}

void join(const Context& context, const Command& command) {
  World& world = context.world;
  Ships& ships = world.ships;
  const Slot seat = command.seat;
  if (seat >= ships.capacity() || ships.is_live(seat)) return;
  ships.take(seat);
  ships.player_name[seat] = Name::from(command.name.view());
  ships.token[seat] = command.token;
  ships.bot[seat] = command.bot ? 1 : 0;
  if (world.rules.has_teams()) ships.team[seat] = blue_lead(ships) > 0 ? Team::Orange : Team::Blue;
  ships.score[seat] = world.mode().rivals ? 0 : command.score;
  ships.lives[seat] =
      command.lives > 0 ? std::min(command.lives, kMaxLives) : world.tuning().campaign_lives;
  // A newcomer to the seat of a winner who has left did not win.
  if (world.match.winner() == seat) world.match.winner() = kNoSeat;
  context.report({.kind = EventKind::PlayerJoined, .seat = command.seat});
}

void leave(const Context& context, SeatId seat) {
  // Otherwise the seat's next player would be credited with what this one set flying.
  Shots& shots = context.world.shots;
  for (const Slot shot : shots.live()) {
    if (shots.owner[shot] == seat) shots.free(shot);
  }
  Missiles& missiles = context.world.missiles;
  for (const Slot missile : missiles.live()) {
    if (missiles.owner[missile] == seat) missiles.free(missile);
  }
  Asteroids& asteroids = context.world.asteroids;
  if (context.world.tuning().asteroid_credit_kills) {
    std::replace(asteroids.pusher.data(), asteroids.pusher.data() + asteroids.extent(), seat,
                 kNoSeat);
  }
  withdraw_asteroid_points(context.world, seat);
  context.world.ships.free(seat);
  context.report({.kind = EventKind::PlayerLeft, .seat = seat});
}

void identify(World& world, const Command& command) {
  if (!world.rules.has(Feature::Identities)) return;
  world.ships.player[command.seat] = command.token;
  Pilot& pilot = world.ships.pilot[command.seat];
  pilot = std::max(pilot, std::min(static_cast<Pilot>(command.value), Pilot::Program));
}

void choose_team(World& world, Slot seat, Team team) {
  if (!world.rules.has_teams() || world.in_play() || team == Team::None || !is_known(team)) return;
  world.ships.team[seat] = team;
  balance_teams(world);
}

/// The commands of rules 2, which set a match up. It ignores those that change who is seated.
void apply_lobby_command(World& world, const Command& command) {
  const bool seated = world.ships.is_live(command.seat);
  switch (command.kind) {
    case CommandKind::Ready:
      if (seated && world.match.phase() == Phase::WarmUp)
        world.ships.ready[command.seat] = command.value != 0 ? 1 : 0;
      return;
    case CommandKind::ChooseTeam:
      if (seated) choose_team(world, command.seat, static_cast<Team>(command.value));
      return;
    case CommandKind::ChooseLevel:
      if (world.mode().goal == Goal::TopScore && command.value < world.rules.levels.size()) {
        world.match.next_level() = command.value;
      }
      return;
    case CommandKind::Start:
      return end_warm_up(world);
    case CommandKind::Join:
    case CommandKind::Leave:
    case CommandKind::Drop:
    case CommandKind::Return:
    case CommandKind::Rename:
    case CommandKind::Identify:
      return;
  }
}

}  // namespace

void apply_commands(const Context& context, std::span<const Command> commands) {
  Ships& ships = context.world.ships;
  for (const Command& command : commands) {
    const SeatId seat = command.seat;
    if (command.kind == CommandKind::Join) join(context, command);
    if (context.world.rules.has(Feature::Lobby)) apply_lobby_command(context.world, command);
    if (!ships.is_live(seat)) continue;
    if (command.kind == CommandKind::Leave) leave(context, seat);
    if (command.kind == CommandKind::Return) ships.away[seat] = 0;
    if (command.kind == CommandKind::Rename && context.world.rules.has(Feature::Renaming))
      ships.player_name[seat] = Name::from(command.name.view());
    if (command.kind == CommandKind::Identify) identify(context.world, command);
    if (command.kind == CommandKind::Drop) {
      ships.away[seat] = 1;
      if (ships.is_flying(seat)) ships.status[seat] = ShipStatus::Parked;
    }
  }
}

void balance_teams(World& world) {
  Ships& ships = world.ships;
  for (const Slot seat : ships.live()) {
    const int lead = blue_lead(ships);
    if (ships.bot[seat] == 0) continue;
    if (lead > 1 && ships.team[seat] == Team::Blue) ships.team[seat] = Team::Orange;
    if (lead < -1 && ships.team[seat] == Team::Orange) ships.team[seat] = Team::Blue;
  }
}

}  // namespace kirkwood::sim
