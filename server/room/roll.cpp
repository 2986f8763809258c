#include "server/room/roll.hpp"

#include "protocol/net/limits.hpp"

namespace kirkwood::server {
namespace {

bool is_held(const PlaceRecord& place) {
  return place.connection == 0;
}

bool has_seat(const PlaceRecord& place, const sim::TokenHash& token) {
  return std::ranges::count(place.seats, token, &SeatRecord::token) > 0;
}

template <class Item>
void reserve_one_more(std::vector<Item>& items) {
  if (items.size() == items.capacity()) items.reserve(2 * items.size() + 4);
}

}  // namespace

const MemberRecord* Roll::member(const Person& person) const {
  const auto found = std::ranges::find_if(
      record_.members, [&](const MemberRecord& each) { return person.is(each.player); });
  return found == record_.members.end() ? nullptr : &*found;
}

bool Roll::is_maker(const Person& person) const {
  return !record_.members.empty() && person.is(record_.members[0].player);
}

bool Roll::has_removed(const Person& person) const {
  return std::ranges::any_of(record_.removed, [&](const PlayerId& id) { return person.is(id); });
}

const PlaceRecord* Roll::place_of(const sim::TokenHash& token) const {
  const PlaceRecord* found = nullptr;
  for (const PlaceRecord& place : record_.places) {
    if (place.token == token && (found == nullptr || !place.seats.empty())) found = &place;
  }
  return found;
}

const PlaceRecord* Roll::place_named(std::string_view name) const {
  auto found = std::ranges::find_if(record_.places, [&](const PlaceRecord& place) {
    if (place.seats.empty()) return place.spectator_name.view() == name;
    return std::ranges::any_of(place.seats,
                               [&](const SeatRecord& seat) { return seat.name.view() == name; });
  });
  if (found == record_.places.end() && !name.empty())
    found = std::ranges::find(record_.places, sim::Name::from(name), &PlaceRecord::former_name);
  return found == record_.places.end() ? nullptr : &*found;
}

bool Roll::holds_seats() const {
  return std::ranges::any_of(record_.places, [](const PlaceRecord& place) {
    return is_held(place) && !place.seats.empty();
  });
}

const PlaceRecord* Roll::owner(bool held_counts) const {
  for (const MemberRecord& member : record_.members) {
    const PlaceRecord* found = nullptr;
    for (const PlaceRecord& place : record_.places) {
      if (place.player != member.player || place.seats.empty()) continue;
      if (!is_held(place)) return &place;
      if (held_counts) found = &place;
    }
    if (found != nullptr) return found;
  }
  return nullptr;
}

bool Roll::is_junior(const PlayerId& player, const PlayerId& other) const {
  const auto rank = [&](const PlayerId& id) {
    return std::ranges::find(record_.members, id, &MemberRecord::player);
  };
  return rank(player) > rank(other);
}

void Roll::reserve() {
  reserve_one_more(record_.members);
  reserve_one_more(record_.places);
}

void Roll::add_member(const Person& person) {
  std::vector<MemberRecord>& members = record_.members;
  ++revision_;
  if (const MemberRecord* known = member(person)) {
    const PlayerId before = std::exchange(members[known - members.data()].player, person.id);
    for (PlaceRecord& place : record_.places) {
      if (place.player == before) place.player = person.id;
    }
    return;
  }
  for (std::size_t i = members.size(); members.size() >= kMaxOnRoll && --i > 0;) {
    if (std::ranges::count(record_.places, members[i].player, &PlaceRecord::player) == 0)
      members.erase(members.begin() + static_cast<std::ptrdiff_t>(i));
  }
  members.push_back({person.id});
}

bool Roll::replaces(const PlaceRecord& place, const PlaceRecord& old) {
  return old.seats.empty() ? old.token == place.token && is_held(old) : has_seat(place, old.token);
}

void Roll::take_place(const Person& person, PlaceRecord place) {
  std::vector<PlaceRecord>& places = record_.places;
  const auto is_replaced = [&](const PlaceRecord& old) { return replaces(place, old); };
  // It keeps its turn, so that of a player's two tabs it is always the same that runs the room.
  auto turn = std::ranges::find_if(places, is_replaced);
  if (turn == places.end() && places.size() >= kMaxOnRoll)
    turn = std::ranges::find_if(places, is_held);
  if (turn == places.end()) {
    places.push_back(std::move(place));
  } else {
    places.erase(std::remove_if(turn + 1, places.end(), is_replaced), places.end());
    const auto name_in = [](const PlaceRecord& each) {
      return each.seats.empty() ? each.spectator_name : each.seats[0].name;
    };
    place.former_name = name_in(*turn) != name_in(place) ? name_in(*turn) : turn->former_name;
    *turn = std::move(place);
  }
  add_member(person);
}

void Roll::note_seat(std::uint32_t connection, std::size_t index, const sim::Name& name,
                     sim::Team team) {
  const auto place = std::ranges::find(record_.places, connection, &PlaceRecord::connection);
  if (place == record_.places.end()) return;
  ++revision_;
  place->seats[index].name = name;
  if (team == sim::Team::None) return;  // A match without teams leaves them for the next that has.
  place->seats[index].team = team;
  const auto member = std::ranges::find(record_.members, place->player, &MemberRecord::player);
  if (member != record_.members.end()) member->teams[index] = team;
}

void Roll::leave(std::uint32_t connection, bool hold, protocol::Time now) {
  const auto place = std::ranges::find(record_.places, connection, &PlaceRecord::connection);
  if (place == record_.places.end()) return;
  ++revision_;
  place->connection = 0;
  place->held_until = now + protocol::kSeatHold;
  if (!hold) record_.places.erase(place);
}

void Roll::withdraw_member(const PlayerId& player) {
  if (std::ranges::count(record_.places, player, &PlaceRecord::player) == 0) drop(player);
}

void Roll::hold_seats(std::span<const SeatRecord> seats) {
  ++revision_;
  for (const SeatRecord& seat : seats) {
    const auto is_its_place = [&](const PlaceRecord& place) { return has_seat(place, seat.token); };
    const auto place = std::ranges::find_if(record_.places, is_its_place);
    if (place != record_.places.end()) {
      // The database may have been behind.
      if (seat.team != sim::Team::None)
        std::ranges::find(place->seats, seat.token, &SeatRecord::token)->team = seat.team;
      continue;
    }
    const Person person{Person::id_of(seat.token), seat.token};
    add_member(person);
    record_.places.push_back({person.id, person.token, {seat}});
  }
}

void Roll::renew_holds() {
  for (PlaceRecord& place : record_.places) place.held_until = protocol::kNever;
}

void Roll::expire_holds(protocol::Time now) {
  for (PlaceRecord& place : record_.places) {
    if (is_held(place)) place.held_until = std::min(place.held_until, now + protocol::kSeatHold);
  }
  revision_ += std::erase_if(record_.places, [&](const PlaceRecord& place) {
    return is_held(place) && now >= place.held_until;
  });
}

void Roll::drop(const PlayerId& player) {
  const auto is_theirs = [&](const auto& each) { return each.player == player; };
  revision_ += std::erase_if(record_.members, is_theirs) + std::erase_if(record_.places, is_theirs);
}

void Roll::remove(const PlayerId& player) {
  record_.removed.push_back(player);
  if (record_.removed.size() > kMaxOnRoll) record_.removed.erase(record_.removed.begin());
  ++revision_;
  drop(record_.removed.back());
}

void Roll::forget(const PlayerId& player) {
  revision_ += std::erase(record_.removed, player);
  drop(player);
}

}  // namespace kirkwood::server
