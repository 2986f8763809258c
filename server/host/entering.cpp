// Whether a visitor may enter a room or open a new one, and which rooms are closed to let them.

#include <algorithm>

#include "server/host/room_manager.hpp"
#include "server/names.hpp"

namespace kirkwood::server {
namespace {

using protocol::Reason;
using protocol::Time;
using State = RoomEntry::State;

/// Rooms that give way to a newcomer's client leave the thread this much short of its limit.
constexpr float kReliefLoad = 0.05F;
constexpr Time kReliefTime = std::chrono::seconds(1);

}  // namespace

sim::Result<std::shared_ptr<RoomEntry>, Rejection> RoomManager::open(
    const protocol::JoinRequest& join, AddressLimits::Usage& from, Time now) {
  // Rooms that could not be made give up their places first.
  for (auto next = rooms_.begin(); next != rooms_.end();) {
    if (const auto place = next++; place->second->state == State::Closed)
      close(place, Reason::Full);
  }
  const bool is_main = name_key(join.room) == kMainRoomKey;
  const bool is_standing = settings_.standing_room(name_key(join.room)) != nullptr;
  std::string password = is_main ? "" : join.room_password;
  std::optional<sim::TokenHash> maker;
  if (!join.names.empty()) maker = protocol::token_hash(join.token, 0);
  sim::Result<MatchPlan> plan =
      plan_for(join.room, join.spec, {join.unlisted && !is_main, !password.empty()}, maker);
  if (!plan) return Rejection{Reason::BadRequest, plan.error().message};
  plan->carry_over = settings_.carry_over;
  const bool allowed = limits_.allow_room(from, !is_main && !is_standing, now);

  const Placement placement =
      placement_for(sim::capacities_of(plan->rules), rooms_, facilities_.scheduler);
  const std::uint64_t bytes = opening_bytes(plan->rules, settings_.record_folder.has_value()) +
                              memory_left_by_room(is_main);
  const Shortage shortage{
      .place = !is_standing && rooms_apart_from_standing() >=
                                   (is_main ? settings_.room_limit() : settings_.max_rooms),
      .thread = placement.thread.thread,
      .load = placement.excess_load(),
      .bytes = static_cast<std::int64_t>(bytes - std::min(bytes, facilities_.free_memory()))};
  const std::vector<RoomTable::iterator> hoarded = rooms_for(shortage, from, now);
  if (shortage.place && hoarded.empty())
    return Rejection{Reason::Full, "it can open no more rooms"};
  // Closing rooms does not help a thread whose time other programs take.
  const bool frees_time = !hoarded.empty() && !placement.thread.starved;
  if (!frees_time && !has_time_for(placement, is_main)) return too_busy();
  if (!allowed) return Rejection{Reason::TooManyAttempts, "it has made too many rooms"};

  std::vector<std::shared_ptr<const RoomEntry>> evicted(hoarded.size());
  std::ranges::transform(hoarded, evicted.begin(), [](auto place) { return place->second; });
  const std::shared_ptr<RoomEntry> entry = add(std::move(*plan), nullptr)->second;
  entry->evicted = std::move(evicted);
  entry->spec = is_standing || !settings_.player_rooms ? sim::MatchSpec() : join.spec;
  if (!is_standing) entry->access.password = std::move(password);
  if (!limits_.lifted()) from.new_rooms.spend(1, now);
  for (const auto place : hoarded) evict(place);
  if (is_turn_of(*entry)) order(*entry);
  return entry;
}

std::vector<RoomTable::iterator> RoomManager::rooms_for(const Shortage& shortage,
                                                        const AddressLimits::Usage& from,
                                                        Time now) {
  if (limits_.lifted()) return {};
  return hoarded_rooms(rooms_, shortage, from, settings_.max_rooms, now);
}

void RoomManager::evict(RoomTable::iterator place) noexcept {
  ++facilities_.counters.evictions;
  close(place, Reason::Other, "a newcomer needed a room, and your address was holding several");
}

/// For a newcomer to a running room whose thread is too busy.
void RoomManager::relieve(RoomEntry& entry, const AddressLimits::Usage& from, Time now) {
  const float load = facilities_.scheduler.worker(entry.home).load();
  if (load <= kMaxLoad || now < entry.relieved_until) return;
  const auto hoarded =
      rooms_for({.thread = entry.home, .load = load - kMaxLoad + kReliefLoad}, from, now);
  const auto is_this_one = [&](auto place) { return place->second.get() == &entry; };
  if (hoarded.empty() || std::ranges::any_of(hoarded, is_this_one)) return;
  for (const auto place : hoarded) evict(place);
  entry.relieved_until = now + kReliefTime;
}

sim::Result<std::shared_ptr<RoomEntry>, Rejection> RoomManager::enter(
    const protocol::JoinRequest& join, AddressLimits::Usage& from, Time now) {
  if (awaits_matches_) return std::shared_ptr<RoomEntry>();
  std::shared_ptr<RoomEntry> entry = entry_named(join.room);
  if (entry == nullptr && draining_)
    return Rejection{shutdown_reason(), kDraining, Cause::Draining};
  // `main` and standing rooms are always there to be entered, even while they are not open.
  const std::u32string key = name_key(join.room);
  const bool exists =
      entry != nullptr || key == kMainRoomKey || settings_.standing_room(key) != nullptr;
  if (!exists && !settings_.player_rooms) {
    return Rejection{Reason::BadRequest, "it has no room named " + sim::in_quotes(join.room) +
                                             ", and players cannot make one here"};
  }
  if (join.intent == (exists ? protocol::Intent::Make : protocol::Intent::Enter)) {
    return Rejection{Reason::BadRequest,
                     (exists ? "it already has a room named " : "it has no room named ") +
                         sim::in_quotes(join.room)};
  }
  if (entry == nullptr) {
    const auto opened = open(join, from, now);
    if (!opened) return opened.error();
    entry = *opened;
  } else if (entry->state == State::Running && entry->room->gauges().crowded) {
    relieve(*entry, from, now);
  }
  if (entry->charged_to == nullptr && !entry->is_main && !entry->is_standing) {
    entry->charged_to = &from;
    ++from.rooms;
  }
  ++entry->visitors;
  entry->guests += entry->charged_to != &from ? 1 : 0;
  return entry;
}

void RoomManager::leave(RoomEntry& entry, const AddressLimits::Usage& from, bool may_return,
                        Time now) {
  if (entry.state == State::Closed) return;
  --entry.visitors;
  if (entry.charged_to == &from) return;
  --entry.guests;
  if (may_return) entry.guest_expected_until = now + protocol::kSeatHold;
}

}  // namespace kirkwood::server
