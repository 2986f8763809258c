#include "server/storage/database_thread.hpp"

#include <algorithm>

#include "server/log.hpp"

namespace kirkwood::server {
namespace {

constexpr std::chrono::milliseconds kRestBetweenWrites{50};
constexpr std::chrono::milliseconds kFirstBackOff{100};
constexpr std::chrono::seconds kLongestBackOff{5};
/// For a disk that has stalled. A large database on a busy machine must not take so long.
constexpr std::chrono::seconds kLoadPatience{10};
/// How often the visits that go on are written again, and so how well a crash's time is known.
constexpr std::chrono::minutes kOpenVisitsInterval{1};
/// For a time of day that has jumped, and for what another server has left to expire.
constexpr std::chrono::hours kLongestSleep{1};
constexpr const char* kStartsWithout =
    "the database has not been read; play starts without its players and rooms";

}  // namespace

void DatabaseThread::run() {
  std::unique_lock lock(mutex_);
  for (bool is_last = false; !is_last;) {
    const auto is_called = [this] { return is_stopping_ || !requests_.empty(); };
    has_work_.wait_until(lock, rest_until_, is_called);
    has_work_.wait_until(lock, due_, [&] { return is_called() || !changes_.empty(); });
    is_last = is_stopping_;
    std::shared_ptr<Request> request;
    if (!requests_.empty()) {
      request = std::move(requests_.front());
      requests_.pop_front();
    }

    lock.unlock();
    std::optional<std::string> failure;
    try {
      failure = work(request.get(), is_last);
    } catch (const std::bad_alloc&) {
      ++errors_;
      failure = "out of memory";  // Short enough to need none.
    }
    if (request) request->job = nullptr;  // Destroying what it holds may wait for the disk.
    lock.lock();

    schedule(failure.has_value());
    if (request) {
      request->failure = std::move(failure);
      request->is_done = true;
    }
    has_stopped_ = is_last;
    has_answer_.notify_all();
  }
}

std::optional<std::string> DatabaseThread::work(const Request* request, bool is_last) {
  const bool renews_visits = request != nullptr || is_last || Clock::now() >= open_visits_due_;
  bool kept_all = writer_.add(taken_);  // Any that were left when memory ran out.
  std::vector<VisitRecord> open_visits;
  {
    const std::lock_guard lock(mutex_);
    std::swap(taken_, changes_);
    if (renews_visits) {
      for (const auto& [key, visit] : open_visits_) open_visits.push_back(visit);
    }
  }
  kept_all &= writer_.add(taken_);
  if (!kept_all) {
    ++errors_;
    has_lost_changes_ = true;
  }

  DatabaseWriter::Outcome outcome;
  if (!is_loaded_) outcome = load();
  if (is_loaded_) outcome = writer_.write(open_visits, request ? request->job : nullptr);
  report(outcome);
  if (renews_visits && !outcome.failure) open_visits_due_ = Clock::now() + kOpenVisitsInterval;
  return outcome.failure;
}

DatabaseWriter::Outcome DatabaseThread::load() {
  Remembered remembered;
  DatabaseWriter::Outcome outcome = writer_.load(remembered);
  is_loaded_ = !outcome.failure;
  if (is_loaded_ && outcome.found_damage) ++errors_;
  const std::lock_guard lock(mutex_);
  if (is_remembered_taken_ || (remembered_ && !is_loaded_)) return outcome;
  if (!is_loaded_) log(LogLevel::Warn, kStartsWithout);
  remembered_ = std::move(remembered);
  return outcome;
}

void DatabaseThread::report(const DatabaseWriter::Outcome& outcome) {
  if (outcome.failure || outcome.found_damage) ++errors_;
  if (outcome.found_damage) ++losses_;
  const bool was_failing = std::exchange(is_failing_, outcome.failure.has_value());
  if (outcome.failure) {
    if (was_failing) return;
    log(LogLevel::Error, *outcome.failure + "; play goes on, and changes wait in memory");
  } else if (has_lost_changes_.exchange(false)) {
    log(LogLevel::Warn, "the database works again, but too many changes waited, and some are lost");
  } else if (was_failing) {
    log(LogLevel::Info, "the database works again");
  }
}

void DatabaseThread::schedule(bool has_failed) {
  const Clock::time_point now = Clock::now();
  if (has_failed) {
    back_off_ = std::clamp<Clock::duration>(2 * back_off_, kFirstBackOff, kLongestBackOff);
    due_ = rest_until_ = now + back_off_;
    return;
  }
  back_off_ = {};
  rest_until_ = now + kRestBetweenWrites;
  const WallTime today = wall_now();
  due_ = now + (std::min(writer_.next_expiry(), today + kLongestSleep) - today);
  if (!open_visits_.empty()) due_ = std::min(due_, open_visits_due_);
}

bool DatabaseThread::stop(Clock::duration patience) {
  std::unique_lock lock(mutex_);
  is_stopping_ = true;
  has_work_.notify_one();
  return has_answer_.wait_for(lock, patience, [this] { return has_stopped_; });
}

std::optional<Remembered> DatabaseThread::take_remembered() {
  const std::lock_guard lock(mutex_);
  if (!load_deadline_) load_deadline_ = Clock::now() + kLoadPatience;
  if (!remembered_ && !is_remembered_taken_) {
    if (Clock::now() < *load_deadline_) return std::nullopt;
    ++errors_;
    log(LogLevel::Warn, kStartsWithout);
  }
  is_remembered_taken_ = true;
  return std::exchange(remembered_, std::nullopt).value_or(Remembered());
}

void DatabaseThread::note_change(bool was_kept) {
  if (!was_kept) {
    ++errors_;
    has_lost_changes_ = true;
  }
  has_work_.notify_one();
}

void DatabaseThread::save(PlayerRecord player) {
  const std::lock_guard lock(mutex_);
  note_change(changes_.add(std::move(player)));
}

void DatabaseThread::save(const VisitRecord& visit) {
  const std::lock_guard lock(mutex_);
  if (visit.left) {
    open_visits_.erase(visit_key(visit));
  } else {
    open_visits_.insert_or_assign(visit_key(visit), visit);
  }
  note_change(changes_.add(visit));
}

void DatabaseThread::save(RoomRecord room) {
  const std::lock_guard lock(mutex_);
  note_change(changes_.add(std::move(room)));
}

void DatabaseThread::erase_room(std::string key) {
  const std::lock_guard lock(mutex_);
  note_change(changes_.erase_room(std::move(key)));
}

std::optional<sim::Error> DatabaseThread::ask(DatabaseWriter::Job job, Clock::duration patience) {
  const auto request = std::make_shared<Request>(Request{.job = std::move(job)});
  std::unique_lock lock(mutex_);
  requests_.push_back(request);
  has_work_.notify_one();
  if (!has_answer_.wait_for(lock, patience, [&] { return request->is_done; })) {
    std::erase(requests_, request);
    ++errors_;
    return sim::Error{"the database did not answer in time; its disk may have stalled"};
  }
  if (request->failure) return sim::Error{*request->failure};
  return std::nullopt;
}

void DatabaseThread::reopen(std::vector<VisitRecord>& visits) {
  const std::lock_guard lock(mutex_);
  for (VisitRecord& visit : visits) {
    if (open_visits_.contains(visit_key(visit))) visit.left.reset();
  }
}

void DatabaseThread::drop_open_visits(const PlayerId& player) {
  const std::lock_guard lock(mutex_);
  std::erase_if(open_visits_, [&](const auto& entry) { return entry.second.player == player; });
}

}  // namespace kirkwood::server
