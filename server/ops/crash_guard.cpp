#include "server/ops/crash_guard.hpp"

#include <poll.h>
#include <pthread.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "server/room/room.hpp"

namespace kirkwood::server {
namespace {

constexpr int kRescueMs = 3000;

// A handler may do next to nothing, so it only wakes the rescuer and waits for it.
int crashed = -1;
int rescued = -1;
std::atomic<const Room*> crashed_room{nullptr};

void await(int event, int timeout_ms) {
  pollfd readable{.fd = event, .events = POLLIN};
  while (poll(&readable, 1, timeout_ms) < 0) {
  }
}

void on_fatal_signal(int number) {
  const Room* none = nullptr;
  crashed_room.compare_exchange_strong(none, Room::ticking_here());
  eventfd_write(crashed, 1);
  await(rescued, kRescueMs);
  std::signal(number, SIG_DFL);
  raise(number);
  _exit(128 + number);  // Process 1 of a container cannot be killed by its own signal.
}

void handle(int number, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_NODEFER;
  sigaction(number, &action, nullptr);
}

}  // namespace

void guard_against_crashes(std::function<void(const Room*)> rescue) {
  crashed = eventfd(0, EFD_CLOEXEC);
  rescued = eventfd(0, EFD_CLOEXEC);
  std::thread rescuer([rescue = std::move(rescue)] {
    await(crashed, -1);
    rescue(crashed_room);
    eventfd_write(rescued, 1);
  });
  pthread_setname_np(rescuer.native_handle(), "kirkwood-rescue");
  rescuer.detach();
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGSYS, SIGTRAP})
    handle(number, on_fatal_signal);
}

void ignore_stray_signals() {
  for (const int number : {SIGHUP, SIGUSR1, SIGUSR2, SIGPIPE, SIGALRM, SIGSTKFLT, SIGXCPU, SIGXFSZ,
                           SIGVTALRM, SIGPROF, SIGIO, SIGPWR}) {
    std::signal(number, SIG_IGN);
  }
  for (int number = SIGRTMIN; number <= SIGRTMAX; ++number) std::signal(number, SIG_IGN);
}

void exit_within(unsigned seconds) {
  handle(SIGALRM, [](int /*number*/) { _exit(1); });
  alarm(seconds);
}

}  // namespace kirkwood::server
