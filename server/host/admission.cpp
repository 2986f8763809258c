#include "server/host/admission.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

namespace kirkwood::server {
namespace {

/// Enough to spread rooms over threads by their number, while nothing else is known.
constexpr float kUnknownLoad = 0.001F;

}  // namespace

ThreadLoad least_loaded_thread(const RoomTable& rooms, const Scheduler& scheduler) {
  std::vector<ThreadLoad> threads(scheduler.homes());
  for (std::size_t i = 0; i < threads.size(); ++i) {
    threads[i] = {.thread = i, .starved = scheduler.worker(i).starved()};
  }
  for (const auto& [key, entry] : rooms) {
    if (entry->state == RoomEntry::State::Queued || entry->state == RoomEntry::State::Closed)
      continue;
    ++threads[entry->home].rooms;
    threads[entry->home].load += entry->load();
  }
  return std::ranges::min(threads, {}, [](const ThreadLoad& each) {
    return std::pair(each.starved, each.load + kUnknownLoad * each.rooms);
  });
}

float estimate_load(const RoomTable& rooms, const sim::Capacities& capacities) {
  std::optional<float> least;
  for (const auto& [key, entry] : rooms) {
    const float ratio = static_cast<float>(capacities.asteroids) / entry->capacities.asteroids;
    if (!entry->is_measured() || ratio < 0.5F || ratio > 2) continue;
    const float scaled = entry->load() * ratio;
    least = std::min(least.value_or(scaled), scaled);
  }
  return least.value_or(kUnknownLoad);
}

RoomTable::iterator hoarded_room(RoomTable& rooms, const AddressLimits::Usage& newcomer,
                                 std::size_t max_rooms, protocol::Time now) {
  auto chosen = rooms.end();
  std::tuple<bool, std::size_t, protocol::Time> chosen_rank;
  for (auto each = rooms.begin(); each != rooms.end(); ++each) {
    const RoomEntry& entry = *each->second;
    if (entry.state != RoomEntry::State::Running || entry.owner == nullptr ||
        entry.owner->rooms < newcomer.rooms + 2 || entry.guests > 0 ||
        now < entry.guest_expected_until) {
      continue;
    }
    const Gauges& gauges = entry.room->gauges();
    // A visitor who is not among its clients yet is about to play.
    const std::size_t arriving =
        entry.visitors - std::min<std::size_t>(entry.visitors, gauges.clients);
    const std::size_t active = gauges.active_clients + arriving;
    const bool greedy = entry.owner->rooms > std::max<std::size_t>(2, max_rooms / 4);
    if (active > (greedy ? 1U : 0U)) continue;
    const std::tuple rank(active == 0, entry.owner->rooms, entry.running_since);
    if (chosen != rooms.end() && rank <= chosen_rank) continue;
    chosen = each;
    chosen_rank = rank;
  }
  return chosen;
}

}  // namespace kirkwood::server
