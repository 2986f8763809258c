#include "server/room/seating.hpp"

#include <algorithm>
#include <utility>

#include "protocol/autopilot/crew.hpp"

namespace kirkwood::server {

Seating::Seating(const sim::World& world, const RoomPlan& plan)
    : seats_(world.ships.capacity()), carry_over_(plan.carry_over), bots_(plan.bots) {
  carry_over_.resize(seats_.size());
  for (const sim::Slot seat : world.ships.live()) {
    const bool bot = world.ships.bot[seat] != 0;
    seats_[seat] = {bot ? Holder::Bot : Holder::Player, world.ships.token[seat]};
    ++(bot ? seated_bots_ : players_);
    if (!bot) hold(static_cast<sim::SeatId>(seat));
  }
  if (players_ + seated_bots_ > 0) bots_ = seated_bots_;
  // A match of bots alone must make room for someone to join it.
  bots_ = std::min<sim::Count>(bots_, seats_.size() - 1);
  if (!has_players()) update();
}

std::optional<sim::SeatId> Seating::seat_of(const sim::TokenHash& token) const {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    if (seats_[seat].holder == Holder::Player && seats_[seat].token == token)
      return static_cast<sim::SeatId>(seat);
  }
  return std::nullopt;
}

Link* Seating::rival_of(const Link& link) const {
  // A token's first player is in every join with it, so that one seat tells.
  const auto seat = link.players.empty() ? std::nullopt : seat_of(link.players[0].token);
  return seat ? seats_[*seat].link : nullptr;
}

bool Seating::can_change() const {
  // Taking over from a rival is a release and a seating.
  return commands_.size() + 2 * protocol::kMaxSeatsPerClient <= commands_.capacity();
}

void Seating::command(const sim::Command& command) {
  const bool pushed = commands_.push(command);
  KIRKWOOD_ASSERT(pushed);
}

bool Seating::seat(Link& link) {
  const auto newcomers = std::ranges::count_if(
      link.players, [&](const Applicant& player) { return !seat_of(player.token); });
  if (players_ + static_cast<std::size_t>(newcomers) + bots_ > seats_.size()) return false;
  for (const Applicant& player : link.players) {
    const std::optional<sim::SeatId> held = seat_of(player.token);
    const sim::SeatId seat =
        held.value_or(std::ranges::find(seats_, Holder::Nobody, &Seat::holder) - seats_.begin());
    if (held) {
      command({.kind = sim::CommandKind::Return, .seat = seat});
    } else {
      const CarryOver saved = std::exchange(carry_over_[seat], {});
      command({.seat = seat,
               .lives = saved.lives,
               .score = saved.score,
               .name = player.name,
               .token = player.token});
      ++players_;
    }
    seats_[seat] = {Holder::Player, player.token, &link};
    link.seats.push(seat);
  }
  return true;
}

void Seating::hold(sim::SeatId seat) {
  command({.kind = sim::CommandKind::Drop, .seat = seat});
  seats_[seat].link = nullptr;
  seats_[seat].hold_ticks = protocol::ticks_within(protocol::kSeatHold);
}

void Seating::vacate(sim::SeatId seat) {
  command({.kind = sim::CommandKind::Leave, .seat = seat});
  --(seats_[seat].holder == Holder::Bot ? seated_bots_ : players_);
  seats_[seat] = {};
}

void Seating::release(Link& link, bool keep) {
  for (const sim::SeatId seat : link.seats) keep ? hold(seat) : vacate(seat);
  link.seats.clear();
}

void Seating::update() {
  for (auto id = static_cast<sim::SeatId>(seats_.size()); id-- > 0 && !commands_.full();) {
    Seat& seat = seats_[id];
    if (seat.holder == Holder::Player && seat.link == nullptr) {
      sim::count_down(seat.hold_ticks);
      if (seat.hold_ticks == 0) vacate(id);
    } else if (seat.holder == Holder::Bot && !has_players()) {
      vacate(id);
    } else if (seat.holder == Holder::Nobody && has_players() && seated_bots_ < bots_) {
      seat.holder = Holder::Bot;
      command(protocol::Crew::join_command(id, ++seated_bots_));
    }
  }
}

}  // namespace kirkwood::server
