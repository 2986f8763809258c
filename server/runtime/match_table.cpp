#include "server/runtime/match_table.hpp"

namespace kirkwood::server {

std::shared_ptr<HostedMatch> MatchTable::find(std::u32string_view room_key) const {
  for (auto [each, end] = open_.equal_range(room_key); each != end; ++each) {
    if (each->second->state() != HostedMatch::State::Closed) return each->second;
  }
  return nullptr;
}

std::shared_ptr<HostedMatch> MatchTable::add(const std::shared_ptr<Room>& room, MatchPlan plan,
                                             std::shared_ptr<SavedMatch> saved,
                                             HostedMatch::List follows) {
  const bool has_lobby = plan.has_lobby;
  rooms_.give_id(*room);
  auto hosted = std::make_shared<HostedMatch>(room, std::move(plan), std::move(saved),
                                              std::move(follows), settings_, facilities_);
  MatchMap added{{room->key(), hosted}};
  rooms_.put(room);
  open_.merge(added);
  room->begin_match(has_lobby);
  return hosted;
}

void MatchTable::replace(const std::shared_ptr<HostedMatch>& old, MatchPlan plan,
                         protocol::Time now) {
  HostedMatch& hosted = *add(old->shared_room(), std::move(plan), nullptr, {old});
  if (old->fate == HostedMatch::Fate::Closes) hosted.fate = old->fate;
  hosted.changes = old->changes;
  hosted.tenancy.take_over(old->tenancy, now);
  old->close(protocol::Reason::Remade);
}

bool MatchTable::is_turn_of(const HostedMatch& hosted) const {
  if (hosted.is_resumed()) return true;
  // Closed matches hold their memory and their place on a thread until they have stopped.
  if (hosted.waits_for_others()) return false;
  if (!closing_.empty() && size() > settings_.room_limit() + settings_.standing_rooms.size())
    return false;
  // Large ones come one at a time, so that each is judged by the load of the one before.
  return !is_large(hosted.capacities()) || std::ranges::none_of(open_, [](const auto& each) {
    return is_large(each.second->capacities()) && each.second->is_on_trial();
  });
}

void MatchTable::order_if_due(HostedMatch& hosted) noexcept {
  if (hosted.state() != HostedMatch::State::Queued || !is_turn_of(hosted)) return;
  try {
    const Placement placement = budget_.placement_for(hosted.capacities());
    // There was time for it when it was queued, but others may have taken that since.
    if (!hosted.is_assured() && !budget_.has_time_for(placement, hosted.room()))
      return hosted.close(Farewell::for_overload());
    // A closed match's recorder waits for the disk, so they would pile up while that is stalled.
    const bool disk_is_behind = facilities_.archive.size() >= settings_.max_rooms + open_.size();
    hosted.order(placement.thread.thread, placement.match_load,
                 hosted.is_resumed() ? kMemoryLeftByMain : budget_.memory_left_by(hosted.room()),
                 disk_is_behind);
  } catch (const std::bad_alloc&) {
    ++facilities_.counters.memory_shortages;  // The next `tidy` tries again.
  }
}

void MatchTable::tidy(protocol::Time now) noexcept {
  std::erase_if(closing_, [](const auto& each) { return each.second->destroy(); });
  for (auto next = open_.begin(); next != open_.end();) {
    const auto place = next++;
    HostedMatch& hosted = *place->second;
    if (hosted.is_resumed() || hosted.is_wanted(now)) order_if_due(hosted);
    hosted.follow(now);
    if (hosted.state() == HostedMatch::State::Running) hosted.watch(builder_, now);
    if (!hosted.is_wanted(now)) {
      hosted.close({settings_.shutdown_reason(), "", cause_of(protocol::Reason::Left)});
      closing_.insert(open_.extract(place));
    }
  }
}

void MatchTable::close_all(const Farewell& farewell) noexcept {
  for (const auto& [key, hosted] : open_) hosted->close(farewell);
}

}  // namespace kirkwood::server
