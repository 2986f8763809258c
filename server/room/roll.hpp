#pragma once

// Who belongs to a room. Its *members* are all who have been in it, in the order in which they
// first came; that order decides who owns it. A *place* is one game's or tab's claim to be in it
// now: it is connected, or it has dropped out and is held for 45 s, across a new match or a
// restart.

#include <span>

#include "server/room/person.hpp"
#include "server/room/records.hpp"

namespace kirkwood::server {

/// Each of a room's members, places and removed players. Beyond it, a room forgets its newest
/// absent member, its oldest held place, or whom it removed first.
constexpr std::size_t kMaxOnRoll = 256;

/// Keeps the members, places and removals of a record. Only what says so allocates.
class Roll {
 public:
  explicit Roll(RoomRecord& record) : record_(record) {}

  /// Counts up with each change.
  std::uint64_t revision() const { return revision_; }

  /// Null if they are none.
  const MemberRecord* member(const Person& person) const;
  bool is_maker(const Person& person) const;
  bool has_removed(const Person& person) const;

  std::span<const PlaceRecord> places() const { return record_.places; }
  /// Null if there is none. One with seats comes before a spectator's.
  const PlaceRecord* place_of(const sim::TokenHash& token) const;
  /// The one whose player, guest or spectator has just that name.
  const PlaceRecord* place_named(std::string_view name) const;
  bool holds_seats() const;

  /// The place of the most senior member who has seats. It is a held one only if `held_counts`.
  const PlaceRecord* owner(bool held_counts) const;
  /// Whether `player` came later than `other`, or is no member.
  bool is_junior(const PlayerId& player, const PlayerId& other) const;

  /// Allocates, so that the next `take_place` need not.
  void reserve();
  /// Whether `old` is what the same game or tab had before.
  static bool replaces(const PlaceRecord& place, const PlaceRecord& old);
  /// For a new connection, instead of those that it `replaces`.
  void take_place(const Person& person, PlaceRecord place);
  /// How the match has seated that connection.
  void note_seat(std::uint32_t connection, std::size_t index, const sim::Name& name,
                 sim::Team team);
  void leave(std::uint32_t connection, bool hold, protocol::Time now);
  /// For a newcomer whom the match did not seat after all, unless another of their tabs has a
  /// place.
  void withdraw_member(const PlayerId& player);

  /// Allocates. Each of these seats that has no place gets one, and its player becomes a member.
  /// The others' places take their teams.
  void hold_seats(std::span<const SeatRecord> seats);
  /// The wait for every held place begins again.
  void renew_holds();
  void expire_holds(protocol::Time now);

  /// Allocates. Ends their membership and their places, and keeps them out.
  void remove(const PlayerId& player);
  /// Leaves no trace of them.
  void forget(const PlayerId& player);

 private:
  /// Unless they are one.
  void add_member(const Person& person);
  void drop(const PlayerId& player);

  RoomRecord& record_;
  std::uint64_t revision_ = 0;
};

}  // namespace kirkwood::server
