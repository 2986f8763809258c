#pragma once

// Client-side prediction. A player's input moves their ship at once, and is kept. When a snapshot
// says where the ship really was, the ship is put there and the later inputs are run again. Any
// difference is drawn away over a few frames.

#include <vector>

#include "protocol/net/limits.hpp"
#include "protocol/session/slot_index.hpp"
#include "protocol/view/view.hpp"

namespace kirkwood::protocol {

/// How far prediction may run ahead of the newest snapshot.
constexpr sim::Tick kMaxLeadTicks = 480;

using SeatInputs = std::array<sim::Input, kMaxSeatsPerClient>;

/// How far snapshots moved ships from where they had been drawn.
struct Corrections {
  std::uint64_t count = 0;
  std::uint64_t exact = 0;  ///< Those that moved nothing.
  double total_m = 0;
  float largest_m = 0;
};

/// Keeps a view's ships, drones and shots at the view's tick, which is ahead of the snapshots:
/// one's own by running one's inputs through the simulation's own functions, the others by
/// extrapolation. Only making it allocates.
class Prediction {
 public:
  /// Under rules that are newer than this release, everything just coasts.
  Prediction(View& view, std::span<const sim::SeatId> seats, sim::RulesVersion rules_version);

  /// Forgets every body.
  void clear();

  /// Moves the view on by one tick, with these inputs for one's own seats.
  void advance(const SeatInputs& inputs);
  /// Moves the view to any tick. Other ships go along, since their next update may be a while in
  /// coming. One's own ships and the drones wait for the next snapshot.
  void jump_to(sim::Tick tick);
  /// For ticks up to kMaxLeadTicks before the view's.
  const SeatInputs& inputs_of(sim::Tick tick) const { return history_[tick % history_.size()]; }

  // The server's word, as of a snapshot at `tick`, which is not after the view's.
  // There is a pair of these for each pool that is `predicted` in its row.
  void correct(ShipView ship, sim::Tick tick);
  void correct(DroneView drone, sim::Tick tick);
  void correct(const ShotView& shot, sim::Tick tick);
  void remove(sim::PoolTag<sim::PoolId::Ships>, sim::Slot seat);
  void remove(sim::PoolTag<sim::PoolId::Drones>, sim::Slot slot) {
    drone_index_.erase(view_.drones, slot);
  }
  void remove(sim::PoolTag<sim::PoolId::Shots>, sim::Slot slot) {
    shot_index_.erase(server_shots_, slot);
  }
  /// After a snapshot. `after_gap` if the one before it is missing.
  void settle(sim::Tick tick, bool after_gap);

  const Corrections& own_corrections() const { return own_corrections_; }
  const Corrections& other_corrections() const { return other_corrections_; }

 private:
  bool rules_known() const { return rules_version_ <= sim::kRulesVersion; }
  /// Its place among one's own seats, or none.
  std::optional<std::size_t> own_index(sim::SeatId seat) const;
  void move_ship(ShipView& ship, sim::Tick tick, bool launch);
  void move_drone(DroneView& drone, sim::Tick tick) const;
  void list_shots();

  View& view_;
  std::vector<sim::SeatId> seats_;
  sim::RulesVersion rules_version_;
  std::vector<SeatInputs> history_;
  std::array<sim::Tick, 256> heard_{};  ///< By seat: the tick of its last update.
  SlotIndex drone_index_;
  SlotIndex shot_index_;
  sim::BoundedList<ShotView> server_shots_;
  sim::BoundedList<ShotView> guessed_shots_;
  sim::Tick keep_guesses_until_ = 0;
  Corrections own_corrections_;
  Corrections other_corrections_;
};

}  // namespace kirkwood::protocol
