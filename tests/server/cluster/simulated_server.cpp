#include "tests/server/cluster/simulated_server.hpp"

namespace kirkwood::tests {

using protocol::Time;

SimulatedServer::SimulatedServer(const server::ServerSettings& settings, bool resumes,
                                 protocol::Transport& transport, server::Counters& counters,
                                 const Machine& machine, const LastingData& data, const Time& now)
    : machine_(machine),
      now_(now),
      host_due_(now),
      resumer_(counters, [&now] { return now; }),
      scheduler_(1, settings.most_matches_alive(), counters,
                 [this](std::size_t worker) { threads_[worker].due = now_; }),
      archive_([this] { archive_due_ = now_; }),
      host_(settings, {.transport = transport,
                       .scheduler = scheduler_,
                       .archive = archive_,
                       .counters = counters,
                       .builder = [this](auto job) { post(std::move(job)); },
                       .loader = [this](auto job) { post(std::move(job)); },
                       .free_memory = [&machine] { return machine.free_memory; },
                       .ban_on =
                           [&data, &now](const server::Suspect& suspect) {
                             const server::Ban* ban =
                                 longest_ban_on(suspect, data.bans, wall_time_at(now));
                             return ban != nullptr ? std::optional(ban->words()) : std::nullopt;
                           },
                       .store = data.database,
                       .wall_clock = [&now] { return wall_time_at(now); }}) {
  if (!resumes || !settings.record_folder) return;
  host_.await_saved_matches();
  post([this, matches = resumer_.find(*settings.record_folder, settings.room_limit())]() mutable {
    host_.resume(std::move(matches));
  });
}

void SimulatedServer::post(std::function<void()> job) {
  if (machine_.job_cost == Time(0) && jobs_.empty()) return job();
  jobs_.push_back({(jobs_.empty() ? now_ : jobs_.back().done) + machine_.job_cost, std::move(job)});
}

void SimulatedServer::receive(protocol::Bytes datagram, const protocol::Address& from) {
  host_.receive(datagram, {from}, now_);
  if (!host_.idle()) host_due_ = std::min(host_due_, now_ + server::Server::kHousekeeping);
}

Time SimulatedServer::cost_of_new_ticks() {
  Time cost{};
  for (const auto& [name, tick_cost] : machine_.tick_costs) {
    const server::Match* room = host_.match(name);
    if (room == nullptr) continue;
    const Progress now{room->world().tick(), room->world().match.round()};
    const Progress before = std::exchange(progress_.try_emplace(name, now).first->second, now);
    if (now.tick != before.tick) cost += tick_cost;
    if (now.round != before.round) cost += machine_.layout_cost;
  }
  return cost;
}

void SimulatedServer::run_worker(std::size_t index) {
  Thread& thread = threads_[index];
  thread.busy_until = now_;
  thread.due = scheduler_.run_due(index, [&] { return thread.busy_until += cost_of_new_ticks(); });
}

void SimulatedServer::run_due(bool disk_stalled) {
  for (std::size_t i = 0; i < threads_.size(); ++i) {
    if (threads_[i].next() <= now_) run_worker(i);
  }
  while (!jobs_.empty() && jobs_.front().done <= now_) {
    const Job job = std::move(jobs_.front());
    jobs_.pop_front();
    job.run();
  }
  if (host_due_ <= now_) host_due_ = host_.run_due(now_);
  if (archive_due_ <= now_) {
    archive_due_ = disk_stalled ? now_ + std::chrono::seconds(1) : archive_.run_due(now_);
  }
}

Time SimulatedServer::next_due() const {
  Time next =
      std::min({host_due_, archive_due_, jobs_.empty() ? protocol::kNever : jobs_.front().done});
  for (const Thread& thread : threads_) next = std::min(next, thread.next());
  return next;
}

void SimulatedServer::begin_shutdown() {
  host_.shut_down();
  wake();
}

void SimulatedServer::rescue(const std::string* room) {
  archive_.flush();
  resumer_.note_crash(room);
}

}  // namespace kirkwood::tests
