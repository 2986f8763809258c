#include "sim/os/signals.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <thread>

#include "sim/os/threads.hpp"

namespace kirkwood::os {
namespace {

constexpr int kRescueMs = 3000;

// A handler may do next to nothing, so it only wakes the rescuer and waits for it.
int crashed = -1;
int rescued = -1;
const void* (*find_culprit)() = nullptr;
std::atomic<const void*> first_culprit{nullptr};

void await(int event, int timeout_ms) {
  pollfd readable{.fd = event, .events = POLLIN};
  while (poll(&readable, 1, timeout_ms) < 0) {
  }
}

void on_fatal_signal(int number) {
  const void* none = nullptr;
  first_culprit.compare_exchange_strong(none, find_culprit());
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

void guard_against_crashes(const void* (*culprit)(), std::function<void(const void*)> rescue) {
  find_culprit = culprit;
  crashed = eventfd(0, EFD_CLOEXEC);
  rescued = eventfd(0, EFD_CLOEXEC);
  std::thread rescuer([rescue = std::move(rescue)] {
    await(crashed, -1);
    rescue(first_culprit);
    eventfd_write(rescued, 1);
  });
  name_thread(rescuer, "kirkwood-rescue");
  rescuer.detach();
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGSYS, SIGTRAP})
    handle(number, on_fatal_signal);
}

std::span<const int> stop_signals() {
  static constexpr std::array kSignals = {SIGTERM, SIGINT, SIGQUIT};
  return kSignals;
}

std::optional<int> reload_signal() {
  return SIGHUP;
}

void ignore_file_size_signal() {
  std::signal(SIGXFSZ, SIG_IGN);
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

}  // namespace kirkwood::os
