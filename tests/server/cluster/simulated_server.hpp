#pragma once

#include <deque>
#include <limits>
#include <map>

#include "server/gateway/ban.hpp"
#include "server/runtime/server.hpp"
#include "server/storage/resumer.hpp"
#include "tests/server/cluster/simulated_database.hpp"

namespace kirkwood::tests {

/// What the machine under a simulated server is like. A test may change it at any time.
struct Machine {
  /// What a tick of each room takes, by name. The others' take no time.
  std::map<std::string, protocol::Time> tick_costs;
  protocol::Time layout_cost{};  ///< On top, for a tick of one of those that lays out a level.
  /// Of making, resuming or destroying a room. With none, that happens within the host's call.
  protocol::Time job_cost{};
  double failing_allocations = 0;  ///< The share of the server's that throw.
  std::uint64_t free_memory = std::numeric_limits<std::uint64_t>::max();
};

/// What a server's lives share, besides their record folder.
struct LastingData {
  std::shared_ptr<SimulatedDatabase> database = std::make_shared<SimulatedDatabase>();
  std::vector<server::Ban> bans;
};

/// The time of day at that time of a cluster's clock.
inline server::WallTime wall_time_at(protocol::Time now) {
  using namespace std::chrono;
  return sys_days(2030y / January / 1) + floor<seconds>(now);
}

/// One life of a server's process: the real logic, with each of its threads played by a time at
/// which it next runs. Destroying it without a shutdown is a `kill -9`.
class SimulatedServer {
 public:
  /// `now` is the caller's clock. With `resumes`, it carries on the matches of its record folder.
  SimulatedServer(const server::ServerSettings& settings, bool resumes,
                  protocol::Transport& transport, server::Counters& counters,
                  const Machine& machine, const LastingData& data, const protocol::Time& now);

  void receive(protocol::Bytes datagram, const protocol::Address& from);
  void run_due(bool disk_stalled);
  protocol::Time next_due() const;

  void begin_shutdown();
  /// What the process does on a fatal signal. `room` is the one whose tick crashed, or null.
  void rescue(const std::string* room);
  /// After a call for the operator, the main thread looks at its work again.
  void wake() { host_due_ = now_; }
  /// As the process does last, once its matches are gone.
  void write_recordings() { archive_.flush(); }
  /// Keeps the thread of the scheduler's slow worker from running.
  void stall_slow_worker(protocol::Time duration) { threads_.back().busy_until = now_ + duration; }

  /// It acts as it would with hundreds of clients, which would take long to simulate.
  void pretend_to_be_busy() { scheduler_.worker(0).stay_busy(); }

  server::Server& host() { return host_; }

 private:
  struct Thread {
    protocol::Time due = protocol::kNever;
    protocol::Time busy_until{};
    protocol::Time next() const { return std::max(due, busy_until); }
  };
  struct Job {
    protocol::Time done;
    std::function<void()> run;
  };
  struct Progress {
    sim::Tick tick = 0;
    std::uint32_t round = 0;
  };

  void post(std::function<void()> job);
  void run_worker(std::size_t index);
  protocol::Time cost_of_new_ticks();

  const Machine& machine_;
  const protocol::Time& now_;
  std::vector<Thread> threads_{1 + server::Scheduler::kSideWorkers};
  protocol::Time archive_due_ = protocol::kNever;
  protocol::Time host_due_;
  std::map<std::string, Progress> progress_;
  server::Resumer resumer_;
  server::Scheduler scheduler_;
  server::Archive archive_;
  std::deque<Job> jobs_;
  server::Server host_;
};

}  // namespace kirkwood::tests
