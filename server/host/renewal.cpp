// Rooms that are set up anew or closed while people are in them: by their owner, by the operator,
// or at a break because the settings have changed or the server is draining.
//
// A match's rules never change, so other rules take another room. The clients are told to come
// back, and the new room is made once the old one has gone.

#include <algorithm>

#include "server/host/room_manager.hpp"
#include "server/host/room_plans.hpp"
#include "server/log.hpp"
#include "server/names.hpp"
#include "sim/rules/validation.hpp"

namespace kirkwood::server {
namespace {

using protocol::Reason;
using protocol::Time;
using sim::MatchSpec;
using Fate = RoomEntry::Fate;
using State = RoomEntry::State;

/// For the clients of a room that was set up anew to come back.
constexpr Time kRemakeWait = std::chrono::seconds(10);
constexpr const char* kClosedByOperator = "the operator closed the room";
constexpr const char* kStaysForMemory =
    "The room stays as it is: the server has too little memory.";

MatchSpec spec_like(const RoomTerms& terms) {
  return {.mode = terms.rules.mode, .bots = terms.bots, .options = terms.rules.options};
}

}  // namespace

sim::Result<MatchPlan> RoomManager::plan_for(const std::string& name, const MatchSpec& spec,
                                             replays::Privacy privacy,
                                             const std::optional<sim::TokenHash>& owner) const {
  const std::u32string key = name_key(name);
  const StandingRoom* standing = settings_.standing_room(key);
  sim::Result<MatchPlan> plan =
      standing != nullptr
          ? plan_standing_room(settings_, *standing)
          : plan_new_room(settings_, name, settings_.player_rooms ? spec : MatchSpec(), privacy,
                          owner);
  const auto chosen = chosen_levels_.find(key);
  if (!plan || chosen == chosen_levels_.end() || chosen->second.mode != plan->rules.mode)
    return plan;
  plan->rules.levels = chosen->second.levels;
  if (std::optional<sim::Error> error = sim::validate(plan->rules)) return *error;
  return plan;
}

/// What the room would be if it were made now.
sim::Result<MatchPlan> RoomManager::plan_again(const RoomEntry& entry) const {
  MatchSpec spec = entry.spec.value_or(spec_like(entry.terms));
  if (spec.bots) spec.bots = std::min<sim::Count>(*spec.bots, settings_.most_bots());
  return plan_for(entry.name, spec, entry.access.privacy, entry.maker);
}

bool RoomManager::is_outdated(const RoomEntry& entry) const {
  const sim::Result<MatchPlan> plan = plan_again(entry);
  if (!plan) return false;
  RoomTerms terms = RoomTerms::of(*plan);
  const StandingRoom* standing = settings_.standing_room(name_key(entry.name));
  const bool fixed_seed = standing != nullptr ? standing->fixed_seed : settings_.fixed_seed;
  if (!fixed_seed) terms.rules.seed = entry.terms.rules.seed;
  return terms != entry.terms || terms.privacy != entry.recorded_as;
}

void RoomManager::review(RoomEntry& entry) const {
  const StandingRoom* standing = settings_.standing_room(name_key(entry.name));
  // A standing room that takes the name of a player's private one must not open that to everyone.
  if (standing != nullptr && !entry.is_standing && !entry.access.privacy.is_public()) {
    entry.fate = Fate::Closes;
    return;
  }
  if (standing != nullptr) {
    entry.access.password = standing->password;
    entry.access.privacy = standing->privacy();
    entry.record_privately(standing->privacy());
    entry.is_standing = true;
    if (entry.charged_to != nullptr) --std::exchange(entry.charged_to, nullptr)->rooms;
  } else if (entry.is_main) {
    entry.is_standing = false;
    entry.access.password.clear();
    entry.access.privacy = {};
  } else if (entry.is_standing || !settings_.player_rooms) {
    entry.fate = Fate::Closes;
    return;
  }
  if (standing != nullptr || !settings_.player_rooms) entry.spec.emplace();
  entry.fate = entry.spec && is_outdated(entry) ? Fate::IsRenewed : Fate::Stays;
}

// A replay does not say which of its rules were a player's wishes. So a player's room follows the
// settings from now on only if it is just what they would give.
void RoomManager::review_resumed(RoomEntry& entry) const {
  entry.spec.emplace();
  if (!entry.is_main && !entry.is_standing && is_outdated(entry)) entry.spec.reset();
  review(entry);
}

std::vector<std::string> RoomManager::follow_settings() {
  chosen_levels_.clear();
  std::vector<std::string> waiting;
  for (const auto& [key, entry] : rooms_) {
    if (entry->state == State::Closed) continue;
    review(*entry);
    if (entry->fate != Fate::Stays) waiting.push_back(entry->name);
  }
  return waiting;
}

RoomTable::iterator RoomManager::place_of(const RoomEntry& entry) {
  return std::ranges::find_if(rooms_,
                              [&](const auto& each) { return each.second.get() == &entry; });
}

bool RoomManager::has_memory_for(const MatchPlan& plan, const RoomEntry* replaced) const {
  const std::uint64_t needed = opening_bytes(plan.rules, settings_.record_folder.has_value()) +
                               memory_left_by_room(name_key(plan.name) == kMainRoomKey);
  const bool runs = replaced != nullptr && replaced->state == State::Running;
  const std::uint64_t freed = runs ? bytes_freed_by(*replaced) : 0;
  if (needed - std::min(needed, freed) <= facilities_.free_memory()) return true;
  ++facilities_.counters.memory_shortages;
  return false;
}

RoomEntry& RoomManager::replace(RoomTable::iterator place, MatchPlan plan, Time now) {
  RoomEntry& old = *place->second;
  RoomAccess access = old.access;
  std::vector<std::shared_ptr<const RoomEntry>> replaced{place->second};
  RoomEntry& entry = *add(std::move(plan), nullptr)->second;
  entry.access = std::move(access);
  entry.evicted = std::move(replaced);
  entry.spec = old.spec;
  entry.is_standing = old.is_standing;
  if (old.fate == Fate::Closes) entry.fate = Fate::Closes;
  entry.remakes = old.remakes;
  entry.charged_to = std::exchange(old.charged_to, nullptr);
  entry.kept_until = entry.guest_expected_until = now + kRemakeWait;
  close(place, Reason::Remade);
  return entry;
}

bool RoomManager::remake_if_asked(RoomTable::iterator place, Time now) noexcept {
  RoomEntry& old = *place->second;
  std::optional<Remake> asked = old.room->take_remake();
  if (!asked) return false;
  if (old.is_standing || draining_ || !settings_.player_rooms) {
    old.room->notify_owner("The server's operator does not allow that now.");
    return false;
  }
  if (!old.remakes.try_take(now)) {
    old.room->notify_owner("The room has been changed too often. Try again in 10 seconds.");
    return false;
  }
  try {
    MatchSpec& spec = asked->spec;
    if (!spec.options) spec.options.emplace();
    spec.options->warm_up = true;
    chosen_levels_.erase(place->first);
    sim::Result<MatchPlan> plan = plan_for(old.name, spec, old.access.privacy, asked->owner);
    if (!plan) {
      old.room->notify_owner("The room stays as it is: " + plan.error().message + '.');
      return false;
    }
    if (!has_memory_for(*plan, &old)) {
      old.room->notify_owner(kStaysForMemory);
      return false;
    }
    replace(place, std::move(*plan), now).spec = spec;
    return true;
  } catch (const std::bad_alloc&) {
    ++facilities_.counters.memory_shortages;
    old.room->notify_owner(kStaysForMemory);
    return false;
  }
}

bool RoomManager::use_break(RoomTable::iterator place, Time now) noexcept {
  RoomEntry& entry = *place->second;
  const Match& room = *entry.room;
  // Without players a round never ends, but a resumed match may still be waiting for its first.
  const bool only_watched = !room.has_players() && room.gauges().clients > 0;
  if (draining_) {
    const bool has_rounds = sim::rules_of(entry.terms.rules.mode).goal != sim::Goal::None;
    if (has_rounds && room.has_players() && !room.gauges().between_rounds) return false;
    close(place, shutdown_reason(), "", Cause::Draining);
    return true;
  }
  if (entry.fate == Fate::Stays || (!room.gauges().may_start_afresh && !only_watched)) return false;
  if (entry.fate == Fate::Closes) {
    close(place, Reason::Other, kClosedByOperator, Cause::Closed);
    return true;
  }
  try {
    sim::Result<MatchPlan> plan = plan_again(entry);
    if (!plan) return false;
    if (!has_memory_for(*plan, &entry)) {
      entry.fate = Fate::Stays;
      log(LogLevel::Warn, about_room(entry.name) +
                              "keeps its settings until it empties, because there is too little "
                              "memory for the new ones; a reload tries again");
      return false;
    }
    replace(place, std::move(*plan), now);
    return true;
  } catch (const std::bad_alloc&) {
    ++facilities_.counters.memory_shortages;
    return false;
  }
}

std::optional<sim::Mode> RoomManager::mode_of(const std::string& name) const {
  const std::u32string key = name_key(name);
  if (const StandingRoom* standing = settings_.standing_room(key)) return standing->rules.mode;
  if (const std::shared_ptr<RoomEntry> entry = entry_named(name)) {
    const sim::Result<MatchPlan> plan = plan_again(*entry);
    return plan ? plan->rules.mode : entry->terms.rules.mode;
  }
  return key == kMainRoomKey ? std::optional(settings_.rules.mode) : std::nullopt;
}

std::optional<sim::Error> RoomManager::change_levels(const std::string& name,
                                                     std::vector<sim::Level> levels, Time now) {
  const std::optional<sim::Mode> mode = mode_of(name);
  if (!mode) return sim::Error{"the room has closed"};
  if (draining_) return sim::Error{"the server is draining"};
  const std::shared_ptr<RoomEntry> entry = entry_named(name);
  auto before = chosen_levels_.extract(name_key(name));
  const auto chosen =
      chosen_levels_.emplace(name_key(name), ChosenLevels{*mode, std::move(levels)}).first;
  sim::Result<MatchPlan> plan = entry ? plan_again(*entry) : plan_for(name, {}, {}, {});
  std::optional<sim::Error> error = plan ? std::nullopt : std::optional(plan.error());
  if (plan && !has_memory_for(*plan, entry.get())) {
    error = sim::Error{"the server has too little memory for that level"};
  }
  if (error) {
    chosen_levels_.erase(chosen);
    chosen_levels_.insert(std::move(before));
  } else if (entry) {
    replace(place_of(*entry), std::move(*plan), now);
  }
  return error;
}

bool RoomManager::close_room(const std::string& name) {
  const std::shared_ptr<RoomEntry> entry = entry_named(name);
  if (entry) close(place_of(*entry), Reason::Other, kClosedByOperator, Cause::Closed);
  return entry != nullptr;
}

}  // namespace kirkwood::server
