#include "server/room/seating.hpp"

#include <algorithm>

#include "protocol/autopilot/crew.hpp"

namespace kirkwood::server {

Seating::Seating(const sim::World& world, sim::Count bots)
    : seats_(world.ships.capacity() - bots), bots_(bots) {}

std::optional<sim::SeatId> Seating::seat_of(const sim::TokenHash& token) const {
  for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
    if (seats_[seat].taken && seats_[seat].token == token) return static_cast<sim::SeatId>(seat);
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
  if (players_ + static_cast<std::size_t>(newcomers) > seats_.size()) return false;
  for (const Applicant& player : link.players) {
    const std::optional<sim::SeatId> held = seat_of(player.token);
    const auto seat =
        held.value_or(std::ranges::find(seats_, false, &Seat::taken) - seats_.begin());
    if (held) {
      command({.kind = sim::CommandKind::Return, .seat = seat});
    } else {
      command({.seat = seat, .name = player.name, .token = player.token});
      ++players_;
    }
    seats_[seat] = {true, player.token, &link};
    link.seats.push(seat);
  }
  return true;
}

void Seating::vacate(sim::SeatId seat) {
  command({.kind = sim::CommandKind::Leave, .seat = seat});
  seats_[seat] = {};
  --players_;
}

void Seating::release(Link& link, bool hold) {
  for (const sim::SeatId seat : link.seats) {
    if (!hold) {
      vacate(seat);
      continue;
    }
    command({.kind = sim::CommandKind::Drop, .seat = seat});
    seats_[seat].link = nullptr;
    seats_[seat].hold_ticks = protocol::ticks_within(protocol::kSeatHold);
  }
  link.seats.clear();
}

void Seating::update() {
  for (std::size_t index = 0; index < seats_.size(); ++index) {
    Seat& seat = seats_[index];
    if (!seat.taken || seat.link != nullptr) continue;
    sim::count_down(seat.hold_ticks);
    if (seat.hold_ticks == 0 && !commands_.full()) vacate(static_cast<sim::SeatId>(index));
  }
  while (has_players() && seated_bots_ < bots_ && !commands_.full()) {
    const auto seat = static_cast<sim::SeatId>(seats_.size() + seated_bots_);
    command(protocol::Crew::join_command(seat, ++seated_bots_));
  }
  while (!has_players() && seated_bots_ > 0 && !commands_.full()) {
    command({.kind = sim::CommandKind::Leave,
             .seat = static_cast<sim::SeatId>(seats_.size() + --seated_bots_)});
  }
}

}  // namespace kirkwood::server
