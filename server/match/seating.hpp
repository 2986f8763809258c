#pragma once

// A match's record of who holds each seat. It never touches the world: each change becomes a
// command of the next step, so the recording has it too. A player is known by a token, which is how
// one who lost the connection gets the same seat back.

#include <utility>
#include <vector>

#include "server/match/client_slot.hpp"
#include "server/match/hoarding.hpp"
#include "server/match/plan.hpp"

namespace kirkwood::server {

/// Decides who sits where, and turns that into the commands of the next step. Players take the
/// lowest free seats and bots the highest. Only making it allocates.
class Seating {
 public:
  /// Seats are kept for the plan's bots, who play while any player is seated. Players who are
  /// already in the world, or whose seats the plan holds, are treated as having just dropped out.
  Seating(const sim::World& world, const MatchPlan& plan);

  const sim::Name& name_at(sim::SeatId seat) const { return seats_[seat].name; }
  /// The team that its player had before, once. One who joins during a round cannot have it at
  /// once.
  sim::Team take_old_team(sim::SeatId seat) {
    return std::exchange(seats_[seat].old_team, sim::Team::None);
  }
  /// How many there are while the room has a player.
  sim::Count bots() const { return bots_beside(players_); }
  bool may_have_bots() const { return bots_beside(1) > 0; }

  /// The other connection that holds a seat of one of these players, or null.
  ClientSlot* rival_of(const ClientSlot& client) const;

  /// If a newcomer lacks seats that others hoard, frees those. `evict` must `release` for good each
  /// such client that is still connected. Returns how many clients gave way.
  std::size_t make_way_for(const ClientSlot& client, sim::FunctionRef<void(ClientSlot&)> evict);
  /// Gives each of the client's players their old seat or a free one, and a name that nobody else
  /// has. False, with nothing changed, if there are too few. It must have no rival.
  [[nodiscard]] bool seat(ClientSlot& client);

  /// The client's players leave for good, or their seats are held for their return.
  void release(ClientSlot& client, bool keep);

  /// Frees the seat that is held for that token, if there is one.
  void free_held_seat(const sim::TokenHash& token);

  /// Frees seats that have been held too long, and lets the bots follow the players.
  void update();

  /// Held seats count.
  sim::Count players() const { return players_; }
  bool has_players() const { return players_ > 0; }
  sim::Count free_seats() const { return seats_.size() - players_ - bots_; }

  /// Whether the next step can take the commands of one more `seat` or `release`.
  bool can_change() const;
  /// Adds a command that changes no seat, if the next step has room to spare.
  void offer(const sim::Command& command) {
    if (can_change()) commands_.push(command);
  }
  std::span<const sim::Command> commands() const { return commands_.span(); }
  void clear_commands() { commands_.clear(); }

 private:
  enum class Holder : std::uint8_t { Nobody, Player, Bot };
  struct Seat {
    Holder holder = Holder::Nobody;
    sim::TokenHash token;
    ClientSlot* client = nullptr;  ///< Null while the seat is held.
    sim::Tick hold_ticks = 0;
    bool drop_is_due = false;  ///< The world has yet to be told that it is held.
    sim::Team old_team = sim::Team::None;
    sim::Name name;
    std::size_t name_hash = 0;
    /// Of the client that has or last had it. None in a resumed match, until that client is back.
    std::optional<protocol::Ip> origin;
    std::uint64_t client_number = 0;  ///< Of that same client.
  };

  std::optional<sim::SeatId> seat_of(const sim::TokenHash& token) const;
  std::optional<sim::SeatId> first_seat_of(const ClientSlot& client) const;

  void list_inactive_clients();
  sim::Name name_for(const sim::Name& wanted) const;
  void command(const sim::Command& command);
  sim::SeatId take_free_seat(const SeatRecord& player);
  void identify(sim::SeatId seat, const ClientSlot& client);
  void rename(sim::SeatId seat, const sim::Name& wanted);
  sim::Count bots_beside(sim::Count players) const;
  void seat_bot(sim::SeatId seat);
  /// Sends away the newest bots, until there are no more than would join that many players.
  void dismiss_bots(sim::Count players);
  void hold(sim::SeatId seat);
  void vacate(sim::SeatId seat);

  const bool has_teams_;
  const bool renames_;
  const bool identifies_;
  const sim::Count filled_;  ///< The ships that bots fill the room up to, or 0.
  std::vector<Seat> seats_;
  std::vector<CarryOver> carry_over_;
  std::uint64_t clients_seated_ = 0;
  sim::Count players_ = 0;
  sim::Count bots_;  ///< Those that have seats kept for them.
  sim::Count seated_bots_ = 0;
  std::vector<std::size_t> bot_name_hashes_;
  sim::BoundedList<InactiveClient> inactive_;
  sim::BoundedList<sim::Command> commands_{sim::kMaxCommandsPerTick};
};

}  // namespace kirkwood::server
