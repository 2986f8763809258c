#pragma once

#include <vector>

#include "server/room/link.hpp"
#include "server/room/plan.hpp"

namespace kirkwood::server {

/// Decides who sits where, and turns that into the commands of the next step. Players take the
/// lowest free seats and bots the highest. Only making it allocates.
class Seating {
 public:
  /// Seats are kept for the plan's bots, who play while any player is seated. Players who are
  /// already in the world are treated as having just dropped out.
  Seating(const sim::World& world, const RoomPlan& plan);

  sim::Count bots() const { return bots_; }

  /// The other connection that holds a seat of one of these players, or null.
  Link* rival_of(const Link& link) const;

  /// Gives each of the link's players their old seat or a free one; false, with nothing changed,
  /// if there are too few. It must have no rival.
  [[nodiscard]] bool seat(Link& link);

  /// The link's players leave for good, or their seats are held for their return.
  void release(Link& link, bool keep);

  /// Frees seats that have been held too long, and lets the bots follow the players.
  void update();

  /// Held seats count.
  sim::Count players() const { return players_; }
  bool has_players() const { return players_ > 0; }

  /// Whether the next step can take the commands of one more `seat` or `release`.
  bool can_change() const;
  std::span<const sim::Command> commands() const { return commands_.span(); }
  void clear_commands() { commands_.clear(); }

 private:
  enum class Holder : std::uint8_t { Nobody, Player, Bot };
  struct Seat {
    Holder holder = Holder::Nobody;
    sim::TokenHash token;
    Link* link = nullptr;  ///< Null while the seat is held.
    sim::Tick hold_ticks = 0;
  };

  std::optional<sim::SeatId> seat_of(const sim::TokenHash& token) const;
  void command(const sim::Command& command);
  void hold(sim::SeatId seat);
  void vacate(sim::SeatId seat);

  std::vector<Seat> seats_;
  std::vector<CarryOver> carry_over_;
  sim::Count players_ = 0;
  sim::Count bots_;
  sim::Count seated_bots_ = 0;
  sim::BoundedList<sim::Command> commands_{sim::kMaxCommandsPerTick};
};

}  // namespace kirkwood::server
