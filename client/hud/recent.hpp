#pragma once

#include <array>
#include <span>

#include "client/frame.hpp"

namespace kirkwood::client {

/// When something last happened, in game time.
class Moment {
 public:
  Moment() = default;
  explicit Moment(sim::Tick tick) : tick_(tick), happened_(true) {}

  /// Very large if it never has.
  float age_s(sim::Tick now, float fraction) const;

 private:
  sim::Tick tick_ = 0;
  bool happened_ = false;
};

/// What has lately happened to one seat.
struct SeatNews {
  Moment hit;        ///< Its shot struck something,
  Moment destroyed;  ///< and finished it.
  Moment hurt;
  float damage = 0;
  sim::SeatId attacker = sim::kNoSeat;
  Moment died;
  sim::SeatId killer = sim::kNoSeat;
  sim::Cause cause = sim::Cause::Other;
  Moment killed;
  sim::SeatId victim = sim::kNoSeat;
  Moment picked_up;
  sim::PickupKind pickup = sim::PickupKind::Shield;
};

/// A kill, an arrival or a departure, with the names as they were.
struct KillFeedLine {
  Moment when;
  sim::EventKind kind = sim::EventKind::ShipKilled;
  sim::SeatId seat = sim::kNoSeat;
  sim::SeatId victim = sim::kNoSeat;
  sim::Name name;
  sim::Name victim_name;
  sim::Cause cause = sim::Cause::Other;
};

/// The start of a wave, or of a phase of a boss.
struct Milestone {
  Moment when;
  sim::EventKind kind = sim::EventKind::WaveStarted;
  unsigned number = 0;
};

/// Remembers events for as long as the HUD shows them. Never allocates.
class RecentEvents {
 public:
  static constexpr std::size_t kKillFeedLines = 5;

  /// A new epoch forgets what came before. Seats that don't exist are ignored.
  void take(const Frame& frame, std::span<const sim::Event> events);

  /// `seat` is below `kMaxSeats`.
  const SeatNews& of(sim::SeatId seat) const { return seats_[seat]; }
  /// The newest first.
  std::span<const KillFeedLine> kill_feed() const { return kill_feed_; }
  Moment play_started() const { return play_started_; }
  const Milestone& milestone() const { return milestone_; }
  Moment station_hit() const { return station_hit_; }
  /// The most that the boss has been seen to have in this phase; at least 1.
  unsigned most_weak_points() const { return most_weak_points_; }
  /// Of the seat's player, or of its last one; empty if it has had none.
  std::string_view name(sim::SeatId seat) const;

 private:
  void note(const sim::Event& event, Moment now);
  void post(const sim::Event& event, Moment now);

  std::array<SeatNews, sim::kMaxSeats> seats_{};
  std::array<sim::Name, sim::kMaxSeats> names_{};
  std::array<KillFeedLine, kKillFeedLines> kill_feed_{};
  Moment play_started_;
  Milestone milestone_;
  Moment station_hit_;
  unsigned most_weak_points_ = 1;
  std::uint32_t epoch_ = 0;
};

}  // namespace kirkwood::client
