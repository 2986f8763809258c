#include "replays/setup/second_thread.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <system_error>
#include <thread>

#include "sim/math/float_mode.hpp"

namespace kirkwood::replays {
namespace {

class SecondThread final : public sim::Partner {
 public:
  ~SecondThread() override {
    announce(State::Stopping);
    thread_.join();
  }

  void share(sim::FunctionRef<void(int)> work) override {
    work_ = &work;
    announce(State::Offered);
    work(0);
    if (claim(State::Idle)) return work(1);
    state_.wait(State::Taken);
  }

 private:
  enum class State : int { Idle, Offered, Taken, Stopping };

  void announce(State state) {
    state_ = state;
    state_.notify_all();
  }

  bool claim(State next) {
    State offered = State::Offered;
    return state_.compare_exchange_strong(offered, next);
  }

  void serve() {
    const sim::StandardFloatMode float_mode;
    while (state_ != State::Stopping) {
      state_.wait(State::Idle);
      if (!claim(State::Taken)) continue;
      (*work_)(1);
      announce(State::Idle);
    }
  }

  std::atomic<State> state_{State::Idle};
  const sim::FunctionRef<void(int)>* work_ = nullptr;
  std::thread thread_{[this] { serve(); }};
};

}  // namespace

std::unique_ptr<sim::Partner> start_second_thread() {
  return std::make_unique<SecondThread>();
}

std::unique_ptr<sim::Partner> partner_for(const sim::Rules& rules) {
  const bool large = std::ranges::all_of(rules.levels, [](const sim::Level& level) {
    return level.asteroid_count() >= kTwoThreadAsteroids;
  });
  try {
    return large && usable_cores() > 1 ? start_second_thread() : nullptr;
  } catch (const std::system_error&) {
    return nullptr;  // at a limit on threads
  }
}

unsigned usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace kirkwood::replays
