#include "server/runtime/budget.hpp"

#include "server/match/memory.hpp"

namespace kirkwood::server {
namespace {

/// Enough to spread matches over threads by their number, while nothing else is known.
constexpr float kUnknownLoad = 0.001F;

std::size_t active_clients(const HostedMatch& hosted) {
  const Gauges& gauges = hosted.match()->gauges();
  // A visitor who is not among its clients yet is about to play.
  const std::size_t visitors = hosted.tenancy.visitors();
  return gauges.active_clients + visitors - std::min<std::size_t>(visitors, gauges.clients);
}

/// The least that closing a running match frees. The stated sizes are up to twice the real ones.
std::int64_t bytes_freed_by(const HostedMatch& hosted) {
  const sim::Capacities& most = hosted.capacities();
  return static_cast<std::int64_t>(match_bytes(most, hosted.match()->recorder() != nullptr) +
                                   hosted.tenancy.visitors() * client_bytes(most)) /
         2;
}

ThreadLoad least_loaded_thread(const MatchMap& matches, const Scheduler& scheduler) {
  std::vector<ThreadLoad> threads(scheduler.homes());
  for (std::size_t i = 0; i < threads.size(); ++i) {
    threads[i] = {.thread = i, .starved = scheduler.worker(i).starved()};
  }
  for (const auto& [key, hosted] : matches) {
    const HostedMatch::State state = hosted->state();
    if (state == HostedMatch::State::Queued || state == HostedMatch::State::Closed) continue;
    ++threads[hosted->home()].matches;
    threads[hosted->home()].load += hosted->load();
  }
  return std::ranges::min(threads, {}, [](const ThreadLoad& each) {
    return std::pair(each.starved, each.load + kUnknownLoad * each.matches);
  });
}

float estimate_load(const MatchMap& matches, const sim::Capacities& capacities) {
  std::optional<float> least;
  for (const auto& [key, hosted] : matches) {
    const float ratio = static_cast<float>(capacities.asteroids) / hosted->capacities().asteroids;
    if (!hosted->is_measured() || ratio < 0.5F || ratio > 2) continue;
    const float scaled = hosted->load() * ratio;
    least = std::min(least.value_or(scaled), scaled);
  }
  return least.value_or(kUnknownLoad);
}

}  // namespace

Placement Budget::placement_for(const sim::Capacities& capacities) const {
  return {least_loaded_thread(matches_, facilities_.scheduler),
          estimate_load(matches_, capacities)};
}

bool Budget::has_time_for(const Placement& placement, const Room& room) const {
  return placement.fits() || (room.is_main() && keeps_place_for_main());
}

bool Budget::has_place_for(const Room& room) const {
  const std::size_t counted = std::ranges::count_if(matches_, [](const auto& each) {
    return !each.second->room().is_standing() && each.second->state() != HostedMatch::State::Closed;
  });
  return room.is_standing() ||
         counted < (room.is_main() ? settings_.room_limit() : settings_.max_rooms);
}

std::uint64_t Budget::memory_kept_for_main() const {
  if (!keeps_place_for_main() || matches_.contains(kMainRoomKey)) return 0;
  const std::uint64_t bytes = opening_bytes(settings_.rules, settings_.record_folder.has_value());
  return bytes <= kMostMemoryKeptForMain ? bytes + kMemoryLeftByMain : 0;
}

std::uint64_t Budget::memory_left_by(const Room& room) const {
  return room.is_main() ? kMemoryLeftByMain : kMemoryLeftByARoom + memory_kept_for_main();
}

std::int64_t Budget::bytes_lacking(const MatchPlan& plan, const Room& room,
                                   const HostedMatch* replaced) const {
  std::uint64_t needed =
      opening_bytes(plan.rules, settings_.record_folder.has_value()) + memory_left_by(room);
  if (replaced != nullptr && replaced->state() == HostedMatch::State::Running)
    needed -= std::min<std::uint64_t>(needed, bytes_freed_by(*replaced));
  return static_cast<std::int64_t>(needed - std::min(needed, facilities_.free_memory()));
}

bool Budget::has_memory_for_client(const sim::Capacities& capacities) const {
  return client_bytes(capacities) + std::max(kMemoryLeftByAClient, memory_kept_for_main()) <=
         facilities_.free_memory();
}

/// The most active clients that a match may have and still give way, if its address has that many.
std::size_t Budget::most_active_in_hoard(std::size_t held) const {
  if (held > std::max<std::size_t>(1, settings_.max_clients_per_address / 4)) return SIZE_MAX;
  return held > std::max<std::size_t>(2, settings_.max_rooms / 4) ? 1 : 0;
}

HostedMatch::List Budget::hoarded_matches(Shortage shortage, const AddressLimits::Usage& newcomer,
                                          protocol::Time now) const {
  if (!settings_.limits_addresses()) return {};
  HostedMatch::List chosen;
  std::map<const AddressLimits::Usage*, std::size_t> given_up;
  while (shortage.any()) {
    std::shared_ptr<HostedMatch> best;
    std::tuple<std::int64_t, std::size_t, protocol::Time> best_rank;
    for (const auto& [key, hosted] : matches_) {
      const Tenancy& tenancy = hosted->tenancy;
      const bool helps = shortage.place || shortage.bytes > 0 || hosted->home() == shortage.thread;
      if (!helps || hosted->state() != HostedMatch::State::Running || tenancy.payer() == nullptr ||
          tenancy.has_guests(now) || std::ranges::count(chosen, hosted) > 0)
        continue;
      const std::size_t held = tenancy.payer()->rooms - given_up[tenancy.payer()];
      const std::size_t active = active_clients(*hosted);
      if (held < newcomer.rooms + 2 || active > most_active_in_hoard(held)) continue;
      const std::tuple rank(-static_cast<std::int64_t>(active), held, hosted->running_since());
      if (best != nullptr && rank <= best_rank) continue;
      best = hosted;
      best_rank = rank;
    }
    if (best == nullptr) return {};
    chosen.push_back(best);
    ++given_up[best->tenancy.payer()];
    shortage.place = false;
    shortage.load -= best->home() == shortage.thread ? best->load() : 0;
    shortage.bytes -= bytes_freed_by(*best);
  }
  return chosen;
}

}  // namespace kirkwood::server
