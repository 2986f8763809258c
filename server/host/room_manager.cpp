#include "server/host/room_manager.hpp"

#include <algorithm>

#include "server/host/room_plans.hpp"
#include "server/log.hpp"
#include "server/names.hpp"
#include "sim/url/url.hpp"

namespace kirkwood::server {
namespace {

using protocol::Reason;
using protocol::Time;
using State = RoomEntry::State;

/// A room that lays out a level for longer than this tells its clients to wait.
constexpr Time kQuietLayout = std::chrono::seconds(1);

/// A large room that has ticked for about a second holds up no other, even if it is not measured.
constexpr std::uint64_t kLooksForMeasuring = 20;

void give_up(RoomEntry& entry, const Rejection& farewell) {
  entry.state = State::Closed;
  entry.farewell = farewell;
}

}  // namespace

RoomManager::RoomManager(const ServerSettings& settings, const Facilities& facilities,
                         AddressLimits& limits)
    : settings_(settings), facilities_(facilities), limits_(limits) {}

std::uint64_t RoomManager::memory_kept_for_main() const {
  if (!keeps_place_for_main() || rooms_.contains(kMainRoomKey)) return 0;
  const std::uint64_t bytes = opening_bytes(settings_.rules, settings_.record_folder.has_value());
  return bytes <= kMostMemoryKeptForMain ? bytes + kMemoryLeftByMain : 0;
}

std::uint64_t RoomManager::memory_left_by_room(bool is_main) const {
  return is_main ? kMemoryLeftByMain : kMemoryLeftByARoom + memory_kept_for_main();
}

std::uint64_t RoomManager::memory_left_by_client() const {
  return std::max(kMemoryLeftByAClient, memory_kept_for_main());
}

RoomTable::iterator RoomManager::add(MatchPlan plan, std::shared_ptr<SavedMatch> match) {
  std::u32string key = name_key(plan.name);
  const auto entry = std::make_shared<RoomEntry>();
  entry->name = plan.name;
  entry->capacities = sim::capacities_of(plan.rules);
  entry->access.privacy = plan.privacy;
  entry->recorded_as = match ? plan.privacy.with(match->privacy()) : plan.privacy;
  entry->terms = RoomTerms::of(plan);
  entry->maker = plan.owner;
  if (const StandingRoom* standing = settings_.standing_room(key)) {
    entry->is_standing = true;
    entry->access.password = standing->password;
  }
  entry->newest_replay = std::make_shared<NewestReplay>();
  plan.recording =
      recording_for(settings_, plan, match, entry->newest_replay, facilities_.counters);
  entry->order = std::make_shared<RoomOrder>();
  entry->order->plan = std::move(plan);
  entry->order->match = entry->match = std::move(match);
  entry->is_main = key == kMainRoomKey;
  entry->order->memory_to_leave =
      entry->match ? kMemoryLeftByMain : memory_left_by_room(entry->is_main);
  return rooms_.emplace(std::move(key), entry);
}

std::size_t RoomManager::rooms_apart_from_standing() const {
  return std::ranges::count_if(rooms_, [](const auto& each) { return !each.second->is_standing; });
}

void RoomManager::resume(std::vector<std::shared_ptr<SavedMatch>> matches, bool renews) noexcept {
  awaits_matches_ = false;
  // Smallest first, so that a large match takes neither the others' time nor their memory.
  std::ranges::sort(matches, {}, [](const std::shared_ptr<SavedMatch>& match) {
    return sim::capacities_of(match->rules()).asteroids;
  });
  for (const std::shared_ptr<SavedMatch>& match : matches) {
    const char* failure = "there are more matches than rooms";
    try {
      const std::u32string key = name_key(match->room());
      const std::size_t counted = rooms_apart_from_standing();
      const bool main_counts = settings_.standing_room(kMainRoomKey) == nullptr;
      const std::size_t others = counted - (main_counts ? rooms_.count(kMainRoomKey) : 0);
      if (settings_.standing_room(key) != nullptr ||
          (counted < settings_.room_limit() &&
           (key == kMainRoomKey || others < settings_.max_rooms))) {
        RoomEntry& entry = *add(plan_resumed_room(settings_, *match), match)->second;
        if (renews) review_resumed(entry);
        order(entry);
        continue;
      }
    } catch (const std::bad_alloc&) {
      failure = "memory ran out";
    }
    ++facilities_.counters.failed_resumptions;
    match->failed(failure);
  }
}

std::shared_ptr<RoomEntry> RoomManager::entry_named(const std::string& name) const {
  const auto [first, end] = rooms_.equal_range(name_key(name));
  std::shared_ptr<RoomEntry> found;
  for (auto each = first; each != end; ++each) {
    if (each->second->state == State::Closed) continue;
    if (found == nullptr || each->second->name == name) found = each->second;
  }
  return found;
}

Match* RoomManager::find(const std::string& name) const {
  for (const auto& [key, entry] : rooms_) {
    if (entry->name == name) return entry->room.get();
  }
  return nullptr;
}

bool RoomManager::has_time_for(const Placement& placement, bool is_main) const {
  return placement.fits() || (is_main && keeps_place_for_main());
}

Rejection RoomManager::too_busy() const {
  ++facilities_.counters.overload_refusals;
  return {Reason::Full, kTooBusy};
}

bool RoomManager::is_turn_of(const RoomEntry& entry) const {
  // Closed rooms hold their memory and their place on a thread until they have stopped.
  const auto holds_on = [](const auto& evicted) { return evicted->room != nullptr; };
  if (std::ranges::any_of(entry.evicted, holds_on)) return false;
  if (!closing_.empty() && size() > settings_.room_limit() + settings_.standing_rooms.size())
    return false;
  // Large rooms come one at a time, so that each is judged by the load of the one before.
  return !is_large(entry.capacities) || std::ranges::none_of(rooms_, [](const auto& each) {
    const RoomEntry& other = *each.second;
    const bool on_trial = other.state == State::Running && !other.is_measured() &&
                          other.looks_with_ticks < kLooksForMeasuring;
    return is_large(other.capacities) && (other.state == State::Making || on_trial);
  });
}

void RoomManager::order(RoomEntry& entry) noexcept {
  try {
    const Placement placement = placement_for(entry.capacities, rooms_, facilities_.scheduler);
    entry.home = placement.thread.thread;
    entry.estimated_load = placement.room_load;
    // `open` found time for a new room, but others may have taken that while it was queued. A
    // resumed room is never refused, nor is one that others have closed for.
    const bool assured = entry.match || !entry.evicted.empty();
    entry.evicted.clear();
    if (!assured && !has_time_for(placement, entry.is_main)) return give_up(entry, too_busy());

    // A closed room's recorder waits for the disk, so they would pile up while that is stalled.
    MatchPlan& plan = entry.order->plan;
    if (plan.recording && facilities_.archive.size() >= settings_.max_rooms + rooms_.size()) {
      plan.recording.reset();
      ++facilities_.counters.recording_errors;
      log(LogLevel::Error, about_room(entry.name) + "not recorded, because the disk is behind");
    }
    const Executor& executor = entry.match ? facilities_.loader : facilities_.builder;
    executor([order = entry.order, &facilities = facilities_] { order->fulfil(facilities); });
    entry.state = State::Making;
  } catch (const std::bad_alloc&) {
    ++facilities_.counters.memory_shortages;
    give_up(entry, Rejection::for_memory());
    if (!entry.match) return;
    ++facilities_.counters.failed_resumptions;
    entry.match->failed("memory ran out");
  }
}

void RoomManager::follow(RoomEntry& entry, Time now) noexcept {
  if (entry.state != State::Making || !entry.order->done) return;
  if (entry.order->room == nullptr) {
    return give_up(entry,
                   {Reason::Full, "it has too little memory or too few threads for that room"});
  }
  try {
    const std::shared_ptr<replays::Recorder>& recorder = entry.order->room->recorder();
    if (recorder) facilities_.archive.add(recorder);
  } catch (const std::bad_alloc&) {
    return;  // The next call tries again.
  }
  entry.room = std::move(entry.order->room);
  entry.order.reset();
  entry.record_privately(entry.access.privacy);  // It may have changed since the plan was made.
  entry.state = State::Running;
  entry.running_since = entry.last_tick_seen = now;
  log(LogLevel::Info, [&] {
    const sim::Rules& rules = entry.room->world().rules;
    return LogLine{entry.match ? "room_resumed" : "room_opened",
                   about_room(entry.name) + (entry.match ? "resumed" : "opened") + " for " +
                       std::string(sim::mode_name(rules.mode)) + " with seed " +
                       std::to_string(rules.seed),
                   entry.name};
  });
  facilities_.scheduler.add(*entry.room, entry.home);
}

void RoomManager::watch(RoomEntry& entry, Time now) {
  Match& room = *entry.room;
  facilities_.counters.evictions += room.take_evictions();
  const sim::Tick tick = room.gauges().tick;
  const bool ticked = std::exchange(entry.last_tick, tick) != tick;
  if (ticked) entry.last_tick_seen = now;
  entry.looks_with_ticks += ticked ? 1 : 0;
  entry.held_by_layout = !ticked && room.laying_out();
  if (entry.held_by_layout && now - entry.last_tick_seen >= kQuietLayout) {
    room.send_wait_notices(builder_);
    entry.last_tick_seen = now - kQuietLayout + kWaitNoticeInterval;
  }
}

void RoomManager::announce_replay(RoomEntry& entry) const noexcept {
  if (settings_.replay_site.empty() || !entry.recorded_as.is_public()) return;
  try {
    const std::string name = entry.newest_replay->take();
    if (name.empty()) return;
    entry.room->publish_replay_link(settings_.replay_site +
                                    "/watch?replay=" + sim::percent_encoded(name));
  } catch (const std::bad_alloc&) {
    ++facilities_.counters.memory_shortages;
  }
}

bool RoomManager::is_wanted(const RoomEntry& entry, Time now) const {
  if (now < entry.kept_until && entry.state != State::Closed) return true;
  switch (entry.state) {
    case State::Queued:
      return entry.visitors > 0;
    case State::Making:
      return true;
    case State::Running:
      // A resumed match waits for the server's first visitor, even if it has no seats to hold.
      return entry.visitors > 0 || entry.room->has_players() ||
             (entry.match && facilities_.counters.joins == 0 &&
              now - entry.running_since < protocol::kSeatHold);
    case State::Closed:
      break;
  }
  return false;
}

void RoomManager::close(RoomTable::iterator place, Reason reason, const char* detail,
                        std::optional<Cause> cause) noexcept {
  RoomEntry& entry = *place->second;
  const Rejection farewell(reason, detail, cause);
  if (entry.state == State::Running) {
    log(LogLevel::Info, [&] {
      const bool gives_way = farewell.cause() == cause_of(Reason::Other);
      return LogLine{.event = "room_closed",
                     .message = about_room(entry.name) + "closed" +
                                (gives_way ? ", to give way to another" : ""),
                     .room = entry.name,
                     .reason = name_of(farewell.cause())};
    });
    entry.room->close(reason, detail);
  }
  if (entry.order) entry.order->cancelled = true;
  if (entry.state != State::Closed) give_up(entry, farewell);
  if (reason != Reason::Remade) chosen_levels_.erase(place->first);
  if (entry.charged_to != nullptr) --std::exchange(entry.charged_to, nullptr)->rooms;
  closing_.insert(rooms_.extract(place));
}

/// False if its thread has not let go of it yet.
bool RoomManager::destroy(RoomEntry& entry) const noexcept {
  if (entry.room == nullptr) return true;
  if (!entry.room->released()) return false;
  try {
    facilities_.builder(
        [room = std::shared_ptr(std::move(entry.room))]() mutable { room.reset(); });
  } catch (const std::bad_alloc&) {
    entry.room.reset();  // Freeing it here is slow, but the memory is needed now.
  }
  return true;
}

void RoomManager::tidy(bool close_all, Time now) noexcept {
  if (close_all) awaits_matches_ = false;
  std::erase_if(closing_, [&](const auto& each) { return destroy(*each.second); });
  for (auto next = rooms_.begin(); next != rooms_.end();) {
    const auto place = next++;
    RoomEntry& entry = *place->second;
    if (entry.state == State::Queued && !close_all && is_wanted(entry, now) && is_turn_of(entry)) {
      order(entry);
    }
    follow(entry, now);
    if (entry.state == State::Running) {
      if (!close_all && (use_break(place, now) || remake_if_asked(place, now))) continue;
      watch(entry, now);
      announce_replay(entry);
    }
    if (close_all || !is_wanted(entry, now)) {
      close(place, shutdown_reason(), "", cause_of(close_all ? shutdown_reason() : Reason::Left));
    }
  }
}

}  // namespace kirkwood::server
