#include "server/runtime/startup.hpp"

#include "server/log.hpp"

namespace kirkwood::server {

void Startup::give_matches(std::vector<std::shared_ptr<SavedMatch>> matches,
                           bool follow_settings) noexcept {
  saved_ = std::move(matches);
  follow_settings_ = follow_settings;
  awaits_matches_ = false;
  // Smallest first, so that a large match takes neither the others' time nor their memory.
  std::ranges::sort(saved_, {}, [](const std::shared_ptr<SavedMatch>& match) {
    return sim::capacities_of(match->rules()).asteroids;
  });
  advance();
}

void Startup::restore() {
  try {
    std::optional<Remembered> remembered = facilities_.store->take_remembered();
    has_rooms_ = remembered.has_value();
    if (!remembered) return;
    rooms_.restore(std::move(remembered->rooms));
    players_.restore(std::move(remembered->players));
  } catch (const std::bad_alloc&) {
    ++facilities_.counters.memory_shortages;
    if (has_rooms_) log(LogLevel::Error, "memory ran out, so some rooms or players are forgotten");
  }
}

// If the disk was behind, the player's room of that name may be an earlier or a later one. An
// earlier one's password and members must not get into this match, so it gets a room of its own.
std::shared_ptr<Room> Startup::room_for(const SavedMatch& saved) {
  const std::uint64_t id = std::max<std::uint64_t>(saved.room_id(), 1);  // The earliest, if none.
  std::shared_ptr<Room> room = rooms_.find_as_stored(name_key(saved.room()));
  if (room == nullptr) room = rooms_.find(saved.room());
  if (room != nullptr && (room->is_operators() || room->record().id == id)) return room;
  if (room != nullptr && room->record().id > id && follow_settings_) return nullptr;
  return std::make_shared<Room>(
      RoomRecord{.name = saved.room(), .privacy = saved.privacy(), .id = id});
}

const char* Startup::resume(const std::shared_ptr<SavedMatch>& saved) {
  if (matches_.find(name_key(saved->room())) != nullptr)
    return "another match has that room's name";
  const std::shared_ptr<Room> room = room_for(*saved);
  if (room == nullptr) return "its room has closed, and a later one has the name";

  // It had its place before the stop, whether or not `main` had opened ahead of it.
  const std::size_t others = std::ranges::count_if(
      matches_.all(), [](const auto& each) { return !each.second->room().is_operators(); });
  const bool fits = room->is_operators() || settings_.room_limit() == settings_.max_rooms
                        ? matches_.budget().has_place_for(*room)
                        : others < settings_.max_rooms;
  if (!fits) return "there are more matches than rooms";

  HostedMatch& hosted =
      *matches_.add(room, plan_resumed_match(settings_, *room, *saved), saved, {});
  matches_.order_if_due(hosted);
  if (!follow_settings_) {
    room->set_spec(std::nullopt);
  } else if (!room->record().spec) {
    // A replay does not say which of its rules a player chose. So without its record, a player's
    // room follows the settings from now on only if it is just what they would give.
    room->set_spec(sim::MatchSpec());
    if (!room->is_operators() && renewal_.is_outdated(hosted)) room->set_spec(std::nullopt);
  }
  return nullptr;
}

void Startup::advance() noexcept {
  if (has_settled_) return;
  if (!has_rooms_) restore();
  if (!has_rooms_ || awaits_matches_) return;
  has_settled_ = true;
  for (const std::shared_ptr<SavedMatch>& saved : std::exchange(saved_, {})) {
    const std::size_t before = matches_.size();
    const char* failure = nullptr;
    try {
      failure = resume(saved);
    } catch (const std::bad_alloc&) {
      failure = "memory ran out";
      ++facilities_.counters.memory_shortages;
    }
    if (matches_.size() > before) continue;
    ++facilities_.counters.failed_resumptions;
    saved->failed(failure);
  }
  rooms_.follow_settings();
  if (!follow_settings_) return;
  for (const auto& [key, hosted] : matches_.all()) {
    try {
      if (hosted->state() != HostedMatch::State::Closed) renewal_.review(*hosted);
    } catch (const std::bad_alloc&) {
      ++facilities_.counters.memory_shortages;  // It keeps its rules until the next reload.
    }
  }
}

}  // namespace kirkwood::server
