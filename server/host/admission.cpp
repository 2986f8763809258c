#include "server/host/admission.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "server/match/memory.hpp"

namespace kirkwood::server {
namespace {

/// Enough to spread rooms over threads by their number, while nothing else is known.
constexpr float kUnknownLoad = 0.001F;

std::size_t active_clients(const RoomEntry& entry) {
  const Gauges& gauges = entry.room->gauges();
  // A visitor who is not among its clients yet is about to play.
  const std::size_t arriving =
      entry.visitors - std::min<std::size_t>(entry.visitors, gauges.clients);
  return gauges.active_clients + arriving;
}

bool has_no_guests(const RoomEntry& entry, protocol::Time now) {
  return entry.state == RoomEntry::State::Running && entry.charged_to != nullptr &&
         entry.guests == 0 && now >= entry.guest_expected_until;
}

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

}  // namespace

std::int64_t bytes_freed_by(const RoomEntry& entry) {
  return static_cast<std::int64_t>(room_bytes(entry.capacities, entry.room->recorder() != nullptr) +
                                   entry.visitors * client_bytes(entry.capacities)) /
         2;
}

Placement placement_for(const sim::Capacities& capacities, const RoomTable& rooms,
                        const Scheduler& scheduler) {
  return {least_loaded_thread(rooms, scheduler), estimate_load(rooms, capacities)};
}

std::vector<RoomTable::iterator> hoarded_rooms(RoomTable& rooms, Shortage shortage,
                                               const AddressLimits::Usage& newcomer,
                                               std::size_t max_rooms, protocol::Time now) {
  std::vector<RoomTable::iterator> chosen;
  std::map<const AddressLimits::Usage*, std::size_t> given_up;
  while (shortage.any()) {
    auto best = rooms.end();
    std::tuple<bool, std::size_t, protocol::Time> best_rank;
    for (auto each = rooms.begin(); each != rooms.end(); ++each) {
      const RoomEntry& entry = *each->second;
      const bool helps = shortage.place || shortage.bytes > 0 || entry.home == shortage.thread;
      if (!helps || !has_no_guests(entry, now)) continue;
      const std::size_t held = entry.charged_to->rooms - given_up[entry.charged_to];
      const std::size_t active = active_clients(entry);
      const bool greedy = held > std::max<std::size_t>(2, max_rooms / 4);
      if (held < newcomer.rooms + 2 || active > (greedy ? 1U : 0U)) continue;
      const std::tuple rank(active == 0, held, entry.running_since);
      if ((best != rooms.end() && rank <= best_rank) || std::ranges::count(chosen, each) > 0)
        continue;
      best = each;
      best_rank = rank;
    }
    if (best == rooms.end()) return {};
    const RoomEntry& entry = *best->second;
    chosen.push_back(best);
    ++given_up[entry.charged_to];
    shortage.place = false;
    shortage.load -= entry.home == shortage.thread ? entry.load() : 0;
    shortage.bytes -= bytes_freed_by(entry);
  }
  return chosen;
}

}  // namespace kirkwood::server
