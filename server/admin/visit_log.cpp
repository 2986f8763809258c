#include "server/admin/visit_log.hpp"

namespace kirkwood::server {

void VisitLog::save(const VisitRecord& visit) {
  database_->save(visit);
  if (watcher_) watcher_(visit);
  const std::lock_guard lock(mutex_);
  newest_.insert_or_assign({visit.joined, visit.id}, visit);
  if (newest_.size() > kMaxInMemory) newest_.erase(newest_.begin());
}

std::vector<VisitRecord> VisitLog::find_in_memory(const VisitFilter& filter) const {
  std::unique_lock lock(mutex_);
  const auto all = newest_;  // A search by name is too slow to keep `save` waiting for.
  lock.unlock();
  const WallTime now = wall_now();
  std::vector<VisitRecord> visits;
  for (auto each = all.rbegin(); each != all.rend() && visits.size() < filter.limit; ++each) {
    const VisitRecord& visit = each->second;
    if (now - visit.left.value_or(now) < kVisitLifetime && filter.matches(visit))
      visits.push_back(visit);
  }
  return visits;
}

VisitLog::Found VisitLog::find(const VisitFilter& filter) {
  sim::Result<std::vector<VisitRecord>> visits = database_->visits(filter);
  return visits ? Found{std::move(*visits)} : Found{find_in_memory(filter), visits.error()};
}

VisitLog::Found VisitLog::find_newest(VisitFilter filter) {
  filter.limit = 1;
  std::vector<VisitRecord> visits = find_in_memory(filter);
  return visits.empty() ? find(filter) : Found{std::move(visits)};
}

sim::Result<bool> VisitLog::forget(const PlayerId& player) {
  {
    const std::lock_guard lock(mutex_);
    std::erase_if(newest_, [&](const auto& each) { return each.second.player == player; });
  }
  return database_->forget(player);
}

}  // namespace kirkwood::server
